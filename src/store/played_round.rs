//! Saving one round: its replay, and the high scores that point to it.

use serde::{Deserialize, Serialize};

use super::recovery::{Recoverable, RecoveryFile};
use super::{Folders, HighScore, ReplayFolder, RoundNames, ScoreKey, Scores, StoreError};
use crate::replay::Replay;
use crate::replay::document::Document;

/// How long a saved replay stays in the folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    AmongTheLatest,
    ForGood,
}

/// A round's replay and high scores. It knows which of them are stored, so a save that failed in
/// part can be tried again and stores nothing twice.
#[derive(Debug)]
pub struct PlayedRound {
    replay: Replay,
    names: RoundNames,
    /// The replay's name in the folder, once it is there.
    file: Option<String>,
    entries: Vec<Entry>,
}

#[derive(Debug)]
struct Entry {
    table: ScoreKey,
    score: HighScore,
    /// As the scores file has it.
    stored: Option<HighScore>,
}

/// What came of a save.
#[derive(Debug, Default)]
pub struct SaveReport {
    /// Every table as it now stands, if a score was stored.
    pub scores: Option<Scores>,
    /// What the player should be told.
    pub notices: Vec<String>,
}

impl PlayedRound {
    pub fn new(
        replay: Replay,
        names: RoundNames,
        scores: impl IntoIterator<Item = (ScoreKey, HighScore)>,
    ) -> Self {
        let entries = scores.into_iter().map(|(table, score)| Entry { table, score, stored: None });
        Self { replay, names, file: None, entries: entries.collect() }
    }

    /// Stores whatever is not stored yet.
    pub fn save(&mut self, folders: &Folders, keep: Keep) -> SaveReport {
        let folder = ReplayFolder::new(folders);
        let mut notices = folder.check_index();
        let saved = self.file.take().map_or_else(|| folder.save(&self.replay, &self.names), Ok);
        self.file = saved.as_ref().ok().cloned();
        let mut report = self.store_scores(folders);
        let tidied = saved.and_then(|file| match keep {
            Keep::ForGood => folder.keep(&file, true).and_then(|()| folder.prune()),
            Keep::AmongTheLatest => folder.prune(),
        });
        notices.extend(tidied.err().map(|error| error.to_string()));
        notices.dedup();
        report.notices.extend(notices);
        report
    }

    /// Whether the replay and every score are stored.
    pub fn is_saved(&self) -> bool {
        self.file.is_some() && self.entries.iter().all(|entry| entry.stored.is_some())
    }

    /// Puts `name` on the round's `score`th high score and its `human`th human, and stores that.
    pub fn rename(
        &mut self,
        folders: &Folders,
        score: usize,
        human: usize,
        name: String,
    ) -> SaveReport {
        self.entries[score].score.name.clone_from(&name);
        self.names.humans[human] = name;
        let mut report = self.store_scores(folders);
        if let Some(file) = &self.file
            && let Err(error) = ReplayFolder::new(folders).rename(file, &self.names)
        {
            report.notices.push(error.to_string());
        }
        report
    }

    fn store_scores(&mut self, folders: &Folders) -> SaveReport {
        let mut report = SaveReport::default();
        for Entry { table, score, stored } in &mut self.entries {
            score.replay.clone_from(&self.file);
            let result = match stored {
                Some(old) if old == score => continue,
                Some(old) => Scores::replace(folders, table, old, score.clone()),
                None => Scores::add(folders, table, score.clone()),
            };
            match result {
                Ok((scores, notices)) => {
                    (*stored, report.scores) = (Some(score.clone()), Some(scores));
                    report.notices.extend(notices);
                }
                Err(error) => report.notices.push(error.to_string()),
            }
        }
        report
    }

    /// Saves the rounds that were cut short by a kill or a power cut, as of their last backup.
    pub fn recover(folders: &Folders) -> Vec<String> {
        let mut notices = Vec::new();
        for (file, backup) in RecoveryFile::abandoned::<BackupContents>(folders) {
            if let Ok(replay) = Replay::from_json(backup.replay.as_bytes()) {
                let mut round = Self::new(replay, backup.names, backup.scores);
                notices.extend(round.save(folders, Keep::AmongTheLatest).notices);
                file.remove();
            }
        }
        notices
    }
}

/// A copy on disk of the round in progress, which [`PlayedRound::recover`] finds after a kill.
#[derive(Debug, Default)]
pub struct RoundBackup(Option<RecoveryFile>);

impl RoundBackup {
    pub fn write(&mut self, folders: &Folders, round: &PlayedRound) -> Result<(), StoreError> {
        let contents = BackupContents {
            format: BackupContents::FORMAT,
            replay: String::from_utf8_lossy(&round.replay.to_json()).into(),
            names: round.names.clone(),
            scores: round.entries.iter().map(|it| (it.table.clone(), it.score.clone())).collect(),
        };
        RecoveryFile::write(&mut self.0, folders, &contents)
    }

    pub fn remove(&mut self) {
        if let Some(file) = self.0.take() {
            file.remove();
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct BackupContents {
    format: u64,
    replay: String,
    /// Format 2 adds these.
    #[serde(default)]
    names: RoundNames,
    scores: Vec<(ScoreKey, HighScore)>,
}

impl Document for BackupContents {
    const FORMAT: u64 = 2;

    fn format(&self) -> u64 {
        self.format
    }
}

impl Recoverable for BackupContents {
    const PREFIX: &str = "round-";
}
