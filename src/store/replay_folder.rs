//! The folder of saved replays.
//!
//! An index beside the folder describes each file, so that listing opens none of them. It also
//! holds a hash of each file that the game wrote, and only a file with that hash is ever deleted.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};
use xxhash_rust::xxh3::xxh3_64;

use super::disk::{read_up_to, set_aside_from};
use super::folders::file_in;
use super::locked_json::{self, Lock};
use super::replay_index::Index;
use super::{Folders, ListedReplay, RoundNames, Scores, StoreError, write_atomically};
use crate::replay::{MAX_BYTES, Replay};

/// The replays in the player's folder. Every call goes to the disk, and may wait for it.
#[derive(Clone, Debug)]
pub struct ReplayFolder {
    folders: Folders,
}

/// Reads a replay file. One past the size limit is refused unread.
pub fn read_replay(path: &Path) -> Result<Replay, StoreError> {
    let bytes = read_up_to(path, MAX_BYTES).map_err(StoreError::reading(path))?;
    Replay::from_json(&bytes).map_err(|error| StoreError::Replay { path: path.into(), error })
}

impl ReplayFolder {
    /// How many of the latest replays [`ReplayFolder::prune`] leaves.
    pub const RECENT: usize = 50;

    pub fn new(folders: &Folders) -> Self {
        Self { folders: folders.clone() }
    }

    /// Where the replay of that name is. No name leads out of the folder.
    pub fn path(&self, file: &str) -> PathBuf {
        file_in(&self.folders.replays(), file)
    }

    /// Saves `replay` under a new name, and gives that.
    pub fn save(&self, replay: &Replay, names: &RoundNames) -> Result<String, StoreError> {
        let (json, folder) = (replay.to_json(), self.folders.replays());
        let now = ZonedDateTime::now().datetime();
        // This plays the replay through, which other copies of the game should not wait for.
        let listed = ListedReplay::new(String::new(), now, replay, Some(hash(&json)));
        let lock = Lock::take(&self.folders, &folder)?;
        let file = self.unused_name(now);
        write_atomically(&self.path(&file), &json).map_err(StoreError::writing(&folder))?;
        // The replay is safe. If the index cannot say so, it counts as found, and is never deleted.
        let _ = self.change(&lock, |replays| {
            replays.retain(|listed| listed.file != file);
            replays.push(ListedReplay { file: file.clone(), names: names.clone(), ..listed });
        });
        Ok(file)
    }

    /// Sets a damaged index aside. Gives notices for the player if it is damaged or unusable.
    pub fn check_index(&self) -> Vec<String> {
        locked_json::load::<Index>(&self.folders, &self.folders.replay_index()).1
    }

    /// The replays in the folder, newest first. Those that the game did not save count as kept.
    pub fn list(&self) -> Vec<ListedReplay> {
        let index: Index = locked_json::read(&self.folders.replay_index()).unwrap_or_default();
        let mut unlisted = self.files();
        let mut replays = index.replays;
        replays.retain(|listed| unlisted.remove(&listed.file));
        replays.iter_mut().for_each(ListedReplay::tidy);
        let lacking = replays.iter().filter(|it| it.details.is_none()).map(|it| it.file.clone());
        let mut read: Vec<_> = lacking.chain(unlisted).filter_map(|it| self.describe(it)).collect();
        if !read.is_empty() {
            self.name_from_scores(&mut read);
            // This only spares the next listing from reading them again.
            let _ = self.lock_and_change(|replays| merge(replays, &read));
            merge(&mut replays, &read);
            replays.iter_mut().for_each(ListedReplay::tidy);
        }
        replays.reverse();
        replays.sort_by_key(|listed| Reverse(listed.date));
        replays
    }

    /// The names that go with the replay at `path`. One outside the folder has none.
    pub fn names_of(&self, path: &Path) -> RoundNames {
        let is_inside = |file: &str| {
            fs::canonicalize(path)
                .is_ok_and(|it| fs::canonicalize(self.path(file)).ok() == Some(it))
        };
        let Some(file) = path.file_name().and_then(OsStr::to_str).filter(|it| is_inside(it)) else {
            return RoundNames::default();
        };
        self.list().into_iter().find(|it| it.file == file).map_or_default(|it| it.names)
    }

    /// Changes the names that go with a replay.
    pub fn rename(&self, file: &str, names: &RoundNames) -> Result<(), StoreError> {
        self.lock_and_change(|replays| {
            replays.iter_mut().filter(|it| it.file == file).for_each(|it| it.names = names.clone());
        })
    }

    /// Marks a replay to stay however old it gets, or takes the mark off.
    pub fn keep(&self, file: &str, kept: bool) -> Result<(), StoreError> {
        self.lock_and_change(|replays| {
            let own = replays.iter_mut().filter(|it| it.file == file && it.hash.is_some());
            own.for_each(|listed| listed.kept = kept);
        })
    }

    /// Deletes the game's own replays, except the latest [`ReplayFolder::RECENT`], those behind a high
    /// score and those kept. While the scores cannot be read, it deletes none.
    pub fn prune(&self) -> Result<(), StoreError> {
        let lock = Lock::take(&self.folders, &self.folders.replays())?;
        let (Ok(scores), Some(lost)) =
            (locked_json::read::<Scores>(&self.folders.scores()), LostScores::find(&self.folders))
        else {
            return Ok(());
        };
        let scored: HashSet<_> = scores.replays().collect();
        self.change(&lock, |replays| {
            // A folder that cannot be seen just now has not lost its files.
            if self.folders.replays().is_dir() {
                replays.retain(|it| !matches!(self.path(&it.file).try_exists(), Ok(false)));
            }
            let own = replays.iter().filter(|listed| listed.hash.is_some()).count();
            let mut old = own.saturating_sub(Self::RECENT);
            replays.retain_mut(|listed| {
                if listed.hash.is_none() || old == 0 {
                    return true;
                }
                old -= 1;
                let path = self.path(&listed.file);
                let wanted = listed.kept
                    || scored.contains(listed.file.as_str())
                    || lost.may_name(&listed.file, &path);
                wanted || !listed.delete(&path)
            });
        })
    }

    fn unused_name(&self, now: DateTime) -> String {
        let stem = now.strftime("%Y-%m-%d-%H%M%S");
        let (mut file, mut number) = (format!("{stem}.json"), 1);
        while self.path(&file).symlink_metadata().is_ok() {
            number += 1;
            file = format!("{stem}-{number}.json");
        }
        file
    }

    /// The names of the JSON files in the folder.
    fn files(&self) -> HashSet<String> {
        let is_json = |extension: &OsStr| extension.eq_ignore_ascii_case("json");
        let entries = fs::read_dir(self.folders.replays()).into_iter().flatten().flatten();
        let paths = entries.map(|entry| entry.path());
        paths
            .filter(|path| path.extension().is_some_and(is_json) && path.is_file())
            .filter_map(|path| Some(path.file_name()?.to_str()?.into()))
            .collect()
    }

    fn describe(&self, file: String) -> Option<ListedReplay> {
        let path = self.path(&file);
        let date = TimeZone::system().to_datetime(Timestamp::try_from(modified(&path)?).ok()?);
        Some(ListedReplay::new(file, date, &read_replay(&path).ok()?, None))
    }

    /// Where the index has no names, a high score that points to the replay still has one.
    fn name_from_scores(&self, replays: &mut [ListedReplay]) {
        let scores: Scores = locked_json::read(&self.folders.scores()).unwrap_or_default();
        for ListedReplay { file, scores: points, names, details, .. } in replays {
            let mut lines: Vec<_> = scores.behind(file).collect();
            let name = |seat: usize| {
                let line = lines.iter().position(|line| points.get(seat) == Some(&line.score));
                line.map_or_default(|index| lines.remove(index).name.clone())
            };
            let humans: Vec<_> = details.iter().flat_map(|it| it.human_seats()).map(name).collect();
            if humans.iter().any(|name| !name.is_empty()) {
                names.humans = humans;
            }
        }
    }

    fn lock_and_change(
        &self,
        change: impl FnOnce(&mut Vec<ListedReplay>),
    ) -> Result<(), StoreError> {
        self.change(&Lock::take(&self.folders, &self.folders.replay_index())?, change)
    }

    fn change(
        &self,
        lock: &Lock,
        change: impl FnOnce(&mut Vec<ListedReplay>),
    ) -> Result<(), StoreError> {
        let path = self.folders.replay_index();
        // `check_index` tells of a damaged index. Its replays are found again, and count as kept.
        let (before, _) = lock.read_or_set_aside::<Index>(&path)?;
        let mut index = before.clone();
        change(&mut index.replays);
        index.update_format();
        if index == before { Ok(()) } else { lock.write(&path, &index) }
    }
}

/// Brings `replays` up to date with what was `read` from the files.
fn merge(replays: &mut Vec<ListedReplay>, read: &[ListedReplay]) {
    let places: HashMap<_, _> = replays.iter().map(|it| it.file.clone()).zip(0..).collect();
    for new in read {
        match places.get(&new.file).map(|&place| &mut replays[place]) {
            Some(old) => {
                old.take_contents(new.clone());
                if old.names.is_empty() {
                    old.names = new.names.clone();
                }
            }
            None => replays.push(new.clone()),
        }
    }
}

impl ListedReplay {
    /// Deletes the file if it is as the game wrote it, and says whether it did.
    fn delete(&mut self, path: &Path) -> bool {
        let Ok(json) = read_up_to(path, MAX_BYTES) else { return false };
        if self.hash != Some(hash(&json)) {
            (self.hash, self.kept) = (None, true);
            return false;
        }
        fs::remove_file(path).is_ok()
    }
}

/// The score files that were set aside. Someone may yet mend one, and want its replays.
#[derive(Default)]
struct LostScores {
    text: String,
    last_written: Option<SystemTime>,
}

impl LostScores {
    fn find(folders: &Folders) -> Option<Self> {
        let mut lost = Self::default();
        for path in set_aside_from(&folders.scores()).ok()? {
            lost.text +=
                &encoding_rs::UTF_8.decode(&read_up_to(&path, locked_json::MAX_BYTES).ok()?).0;
            lost.last_written = lost.last_written.max(Some(modified(&path)?));
        }
        Some(lost)
    }

    /// The damage may have hit the very name, so every replay that is old enough counts.
    fn may_name(&self, file: &str, path: &Path) -> bool {
        modified(path) <= self.last_written || self.text.contains(file)
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|file| file.modified()).ok()
}

fn hash(json: &[u8]) -> String {
    format!("{:016x}", xxh3_64(json))
}
