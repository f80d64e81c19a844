//! The stars and bests of every pack and every day.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::locked_json::{self, Lock};
use super::packs::{LevelKey, Pack, Place};
use super::{Folders, PackProgress, StoreError};
use crate::level::{Finish, Stars};
use crate::replay::document::Document;

/// The progress file, as it was last read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Progress {
    format: u64,
    /// By each pack's id. A level that has left its pack keeps its line, in case it comes back.
    packs: BTreeMap<String, Vec<LevelRecord>>,
    days: BTreeMap<Date, DayRecord>,
    /// The packs outside the player's folder that are listed with their own.
    folders: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct LevelRecord {
    #[serde(flatten)]
    key: LevelKey,
    best: Best,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct DayRecord {
    best: Best,
    /// Whether it was finished on its own date. Only such days make a streak.
    on_the_day: bool,
}

/// A [`Finish`] as it is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Best {
    stars: u8,
    ms: u64,
    score: usize,
}

impl From<Best> for Finish {
    fn from(Best { stars, ms, score }: Best) -> Self {
        Self { stars: stars.clamp(1, Stars::MOST), time: Duration::from_millis(ms), score }
    }
}

impl Best {
    fn of(finish: Finish, earlier: Option<Self>) -> Self {
        let Finish { stars, time, score } = earlier.map_or(finish, |it| finish.best_of(it.into()));
        Self { stars, ms: time.as_millis() as u64, score }
    }
}

/// Something to add to the progress. Adding it twice is the same as once.
#[derive(Clone, Debug)]
pub enum ProgressChange {
    /// A level was finished, in a round that began on that date.
    Finished { place: Place, finish: Finish, date: Date },
    /// A pack's files have changed. Its records take their present keys, so that an edit now and a
    /// new order later do not add up to a level that nothing identifies.
    Revised(Arc<Pack>),
    /// A pack outside the player's folder is to be listed, or no longer. Its stars stay.
    Listed { folder: PathBuf, is_listed: bool },
}

impl Progress {
    /// Reads the progress, with notices for the player if that went wrong. It is then empty.
    pub fn load(folders: &Folders) -> (Self, Vec<String>) {
        locked_json::load(folders, &folders.progress())
    }

    /// Makes these changes to the file. Gives the progress as it now stands, with that of other
    /// running copies, and notices for the player.
    pub fn store(
        folders: &Folders,
        changes: &[ProgressChange],
    ) -> Result<(Self, Vec<String>), StoreError> {
        let path = folders.progress();
        let lock = Lock::take(folders, &path)?;
        let (mut progress, notice) = lock.read_or_set_aside::<Self>(&path)?;
        changes.iter().for_each(|change| progress.apply(change));
        lock.write(&path, &progress)?;
        Ok((progress, Vec::from_iter(notice)))
    }

    /// Makes a change in memory alone.
    pub fn apply(&mut self, change: &ProgressChange) {
        match *change {
            ProgressChange::Finished { place: Place::Day(day), finish, date } => {
                let earlier = self.days.get(&day);
                let on_the_day = day == date || earlier.is_some_and(|it| it.on_the_day);
                let best = Best::of(finish, earlier.map(|it| it.best));
                self.days.insert(day, DayRecord { best, on_the_day });
            }
            ProgressChange::Finished { place: Place::InPack(ref pack, index), finish, .. } => {
                self.add_finish(pack, index, finish);
            }
            ProgressChange::Revised(ref pack) => drop(self.update_keys(pack)),
            ProgressChange::Listed { ref folder, is_listed } => {
                let folder = folder.to_string_lossy();
                self.folders.retain(|other| *other != folder);
                self.folders.extend(is_listed.then(|| folder.into()));
            }
        }
    }

    /// Gives the pack's records, and for each level the index of its own.
    fn update_keys(&mut self, pack: &Pack) -> (&mut Vec<LevelRecord>, Vec<Option<usize>>) {
        let records = self.packs.entry(pack.id.clone()).or_default();
        let matches = match_records(pack, records);
        for (entry, &record) in pack.entries.iter().zip(&matches) {
            // A broken level has lost its name for now.
            if let Some(record) = record.filter(|_| entry.summary.is_ok()) {
                records[record].key = entry.key.clone();
            }
        }
        (records, matches)
    }

    /// Whether a level with stars has changed since it was last seen.
    pub fn is_behind(&self, pack: &Pack) -> bool {
        let records = self.records(pack);
        pack.entries.iter().zip(match_records(pack, records)).any(|(entry, record)| {
            entry.summary.is_ok() && record.is_some_and(|record| records[record].key != entry.key)
        })
    }

    fn records(&self, pack: &Pack) -> &[LevelRecord] {
        self.packs.get(&pack.id).map_or(&[], Vec::as_slice)
    }

    fn add_finish(&mut self, pack: &Pack, index: usize, finish: Finish) {
        let (records, matches) = self.update_keys(pack);
        match matches[index] {
            Some(record) => records[record].best = Best::of(finish, Some(records[record].best)),
            None => {
                let key = pack.entries[index].key.clone();
                records.push(LevelRecord { key, best: Best::of(finish, None) });
            }
        }
    }

    pub fn of(&self, pack: &Pack) -> PackProgress {
        let records = self.records(pack);
        let bests = match_records(pack, records).into_iter();
        PackProgress::new(pack, bests.map(|record| Some(records[record?].best.into())).collect())
    }

    pub fn best(&self, place: &Place) -> Option<Finish> {
        match place {
            Place::InPack(pack, index) => self.of(pack).best(*index),
            Place::Day(day) => self.days.get(day).map(|record| record.best.into()),
        }
    }

    /// All the stars that were earned in the pack with that id, without reading its levels.
    pub fn stars_in(&self, pack_id: &str) -> usize {
        let records = self.packs.get(pack_id).into_iter().flatten();
        records.map(|record| usize::from(Finish::from(record.best).stars)).sum()
    }

    pub fn listed_folders(&self) -> Vec<PathBuf> {
        self.folders.iter().map(PathBuf::from).collect()
    }

    /// Whether the challenge of `day` was finished on that day.
    pub fn is_in_a_streak(&self, day: Date) -> bool {
        self.days.get(&day).is_some_and(|record| record.on_the_day)
    }

    /// How many days in a row have been finished on the day. Today's may be still to come.
    pub fn streak(&self, today: Date) -> usize {
        let days = std::iter::successors(Some(today), |day| day.yesterday().ok());
        let days = days.skip(usize::from(!self.is_in_a_streak(today)));
        days.take_while(|&day| self.is_in_a_streak(day)).count()
    }
}

/// For each level of `pack`, the index of its record. The surest likeness counts first, and no
/// record serves two levels.
fn match_records(pack: &Pack, records: &[LevelRecord]) -> Vec<Option<usize>> {
    let likenesses: [fn(&LevelKey) -> [&str; 2]; 5] = [
        |key| [&key.fingerprint, &key.id],
        |key| [&key.fingerprint, ""],
        |key| [&key.name, &key.id],
        |key| [&key.name, ""],
        |key| [&key.id, ""],
    ];
    let mut matches = vec![None; pack.entries.len()];
    let mut is_taken = vec![false; records.len()];
    for likeness in likenesses {
        let mut free: HashMap<_, Vec<usize>> = HashMap::new();
        for (index, record) in records.iter().enumerate().rev().filter(|it| !is_taken[it.0]) {
            free.entry(likeness(&record.key)).or_default().push(index);
        }
        for (entry, found) in pack.entries.iter().zip(&mut matches).filter(|it| it.1.is_none()) {
            *found = free.get_mut(&likeness(&entry.key)).and_then(Vec::pop);
            found.iter().for_each(|&index| is_taken[index] = true);
        }
    }
    matches
}

impl Default for Progress {
    fn default() -> Self {
        let (packs, days) = (BTreeMap::new(), BTreeMap::new());
        Self { format: Self::FORMAT, packs, days, folders: Vec::new() }
    }
}

impl Document for Progress {
    const FORMAT: u64 = 1;

    fn format(&self) -> u64 {
        self.format
    }
}
