//! The top ten for each map and set of rules.

use std::cmp::Reverse;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::locked_json::{self, Lock};
use super::{Folders, ScoreKey, StoreError};
use crate::map::one_line;
use crate::replay::LONGEST_NAME;
use crate::replay::document::{Document, format_for};

/// One line of a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HighScore {
    pub name: String,
    pub score: usize,
    /// How many steps it took to reach the round's goal, if there was one and it was reached.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub steps: Option<u64>,
    /// The same for each fifth of the goal that it passed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub splits: Vec<u64>,
    pub date: Date,
    /// The round's file in the [`ReplayFolder`](super::ReplayFolder).
    pub replay: Option<String>,
}

impl HighScore {
    /// What a table is sorted by: first the quickest to the goal, and then the highest score.
    pub fn order(score: usize, steps: Option<u64>) -> impl Ord {
        (steps.unwrap_or(u64::MAX), Reverse(score))
    }
}

/// The high scores of one map and set of rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScoreTable {
    #[serde(flatten)]
    key: ScoreKey,
    scores: Vec<HighScore>,
}

/// Every table, as the file held them when it was last read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scores {
    format: u64,
    /// The one that was last added to comes first.
    tables: Vec<ScoreTable>,
}

impl Scores {
    /// How many places a table has.
    pub const PLACES: usize = 10;

    /// Reads the scores, with notices for the player if that went wrong. It then gives none.
    pub fn load(folders: &Folders) -> (Self, Vec<String>) {
        let (mut scores, notices) = locked_json::load::<Self>(folders, &folders.scores());
        scores.sort_and_trim();
        (scores, notices)
    }

    /// The best first. Of equal scores, the earlier stands higher.
    pub fn table(&self, key: &ScoreKey) -> &[HighScore] {
        self.tables.iter().find(|table| table.key == *key).map_or(&[], ScoreTable::scores)
    }

    /// Every table, beginning with the one that was last added to.
    pub fn tables(&self) -> &[ScoreTable] {
        &self.tables
    }

    /// Enters a score in the file, if it earns a place. Gives the scores as they now stand,
    /// with those of other running copies, and notices for the player.
    pub fn add(
        folders: &Folders,
        key: &ScoreKey,
        score: HighScore,
    ) -> Result<(Self, Vec<String>), StoreError> {
        Self::change(folders, |tables| {
            let same = tables.extract_if(.., |table| table.key == *key);
            let scores = same.flat_map(|table| table.scores).chain([score]).collect();
            tables.insert(0, ScoreTable { key: key.clone(), scores });
        })
    }

    /// Puts `new` in the place of `old`, unless that has lost its place. Gives what
    /// [`Scores::add`] does.
    pub fn replace(
        folders: &Folders,
        key: &ScoreKey,
        old: &HighScore,
        new: HighScore,
    ) -> Result<(Self, Vec<String>), StoreError> {
        let stored = HighScore { name: one_line(&old.name, LONGEST_NAME), ..old.clone() };
        Self::change(folders, |tables| {
            let same = tables.iter_mut().filter(|table| table.key == *key);
            if let Some(score) = same.flat_map(|table| &mut table.scores).rfind(|it| **it == stored)
            {
                *score = new;
            }
        })
    }

    /// The replay files that stand behind a score.
    pub(super) fn replays(&self) -> impl Iterator<Item = &str> {
        self.tables.iter().flat_map(ScoreTable::scores).filter_map(|it| it.replay.as_deref())
    }

    /// The scores of the round in that replay file.
    pub(super) fn behind(&self, file: &str) -> impl Iterator<Item = &HighScore> {
        let all = self.tables.iter().flat_map(ScoreTable::scores);
        all.filter(move |it| it.replay.as_deref() == Some(file))
    }

    fn change(
        folders: &Folders,
        change: impl FnOnce(&mut Vec<ScoreTable>),
    ) -> Result<(Self, Vec<String>), StoreError> {
        let path = folders.scores();
        let lock = Lock::take(folders, &path)?;
        let (mut scores, notice) = lock.read_or_set_aside::<Self>(&path)?;
        scores.sort_and_trim();
        change(&mut scores.tables);
        scores.sort_and_trim();
        scores.format = format_for(scores.tables.iter().any(|table| table.key.has_twists()));
        lock.write(&path, &scores)?;
        Ok((scores, Vec::from_iter(notice)))
    }

    /// For what was just added, or was edited by hand.
    fn sort_and_trim(&mut self) {
        for ScoreTable { key, scores } in &mut self.tables {
            key.map = one_line(&key.map, 2 * LONGEST_NAME);
            scores.sort_by_key(|it| HighScore::order(it.score, it.steps));
            scores.truncate(Self::PLACES);
            scores.iter_mut().for_each(|it| it.name = one_line(&it.name, LONGEST_NAME));
        }
    }
}

impl Default for Scores {
    fn default() -> Self {
        Self { format: format_for(false), tables: Vec::new() }
    }
}

impl Document for Scores {
    const FORMAT: u64 = 2;

    fn format(&self) -> u64 {
        self.format
    }
}

impl ScoreTable {
    pub fn key(&self) -> &ScoreKey {
        &self.key
    }

    /// What the map was called when a score was last added.
    pub fn map_name(&self) -> &str {
        &self.key.map
    }

    /// The best first.
    pub fn scores(&self) -> &[HighScore] {
        &self.scores
    }
}
