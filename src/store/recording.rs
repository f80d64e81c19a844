//! The files that `--record` writes, which replace nothing but earlier replays.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::disk::is_stream;
use super::{StoreError, read_replay, write_atomically};
use crate::replay::{HUMAN, Replay};
use crate::rules::Seat;

/// The file that `coil --record` names.
#[derive(Clone, Debug)]
pub struct RecordFile(PathBuf);

impl RecordFile {
    /// Refuses a path that holds anything but a replay.
    pub fn new(path: PathBuf) -> Result<Self, StoreError> {
        check_holds_only_a_replay(&path)?;
        Ok(Self(path))
    }

    /// Looks again first, since the file may have changed during the round.
    pub fn write(&self, replay: &Replay) -> Result<(), StoreError> {
        check_holds_only_a_replay(&self.0)?;
        write_atomically(&self.0, &replay.to_json()).map_err(StoreError::writing(&self.0))
    }
}

fn check_holds_only_a_replay(path: &Path) -> Result<(), StoreError> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        Err(error) => Err(StoreError::Write { path: path.into(), error }),
        Ok(file) if file.is_dir() => {
            Err(StoreError::Write { path: path.into(), error: ErrorKind::IsADirectory.into() })
        }
        Ok(file) if file.len() == 0 || is_stream(path) || read_replay(path).is_ok() => Ok(()),
        Ok(_) => Err(StoreError::NotAReplay { path: path.into() }),
    }
}

/// What to do about the games of an earlier run in the folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EarlierRun {
    Refuse,
    Replace,
}

/// The folder that `coil arena --record` names, which holds one run at a time.
#[derive(Clone, Debug)]
pub struct RecordFolder {
    folder: PathBuf,
    /// Numbers are padded, so that the files list in the order of the games.
    digits: usize,
}

impl RecordFolder {
    /// Makes `folder` ready for that many games. If it is refused, nothing in it has changed.
    pub fn prepare(folder: &Path, games: u64, earlier: EarlierRun) -> Result<Self, StoreError> {
        fs::create_dir_all(folder).map_err(StoreError::writing(folder))?;
        let run = Self { folder: folder.into(), digits: games.saturating_sub(1).to_string().len() };
        let mut replaced = Vec::new();
        for entry in fs::read_dir(folder).map_err(StoreError::reading(folder))? {
            let path = entry.map_err(StoreError::reading(folder))?.path();
            let Some(game) = game_number(&path) else { continue };
            if is_arena_replay(&path) {
                if earlier == EarlierRun::Refuse {
                    return Err(StoreError::EarlierRun { folder: folder.into() });
                }
                replaced.push(path);
            } else if game < games
                && run.path(game).symlink_metadata().is_ok()
                && !is_arena_replay(&run.path(game))
            {
                return Err(StoreError::InTheWay { path: run.path(game) });
            }
        }
        for path in replaced {
            fs::remove_file(&path).map_err(StoreError::writing(&path))?;
        }
        Ok(run)
    }

    pub fn write(&self, game: u64, replay: &Replay) -> Result<(), StoreError> {
        let path = self.path(game);
        write_atomically(&path, &replay.to_json()).map_err(StoreError::writing(&path))
    }

    fn path(&self, game: u64) -> PathBuf {
        self.folder.join(format!("game-{game:0digits$}.json", digits = self.digits))
    }
}

/// The 7 of `game-07.json`, in any letter case, since some file systems ignore that.
fn game_number(path: &Path) -> Option<u64> {
    let name = path.file_name()?.to_str()?.to_ascii_lowercase();
    let digits = name.strip_circumfix("game-", ".json")?;
    digits.parse().ok().filter(|_| digits.bytes().all(|byte| byte.is_ascii_digit()))
}

/// No person plays in the arena, so a round with one came from elsewhere.
fn is_arena_replay(path: &Path) -> bool {
    let has_no_human = |replay: Replay| {
        let mut seats = Seat::all().take(replay.summary().scores.len());
        seats.all(|seat| replay.player_at(seat, 0) != HUMAN)
    };
    path.is_file() && read_replay(path).is_ok_and(has_no_human)
}
