//! What is kept of a round once it ends: its replay, and any high score.

use std::fmt::Display;
use std::path::PathBuf;

use bevy::prelude::*;

use super::disk::{Disk, Flush, Home};
use super::notices::Notices;
use super::play::{Recording, Round, RoundEnded, RoundReplaced, Terms, deal};
use super::settings::Settings;
use crate::map::printable;
use crate::replay::Replay;
use crate::rules::{Ending, Seat};
use crate::store::{HighScore, Scores, Shelf, write_atomically};

pub fn plugin(app: &mut App) {
    let stored = resource_exists::<Home>;
    let on_exit = (record_unplayed.after(deal::leave).before(Flush), report_failure.after(Flush));
    app.init_resource::<HighScores>()
        .init_resource::<Keepsake>()
        .add_systems(Startup, load_scores.run_if(stored))
        .add_systems(
            Last,
            on_exit.run_if(resource_exists::<RecordTo>.and_then(on_message::<AppExit>)),
        )
        .add_observer(keep_round)
        .add_observer(|_: On<RoundReplaced>, mut keepsake: ResMut<Keepsake>| *keepsake = default());
}

/// The score tables, as they were last read or written.
#[derive(Resource, Default, Deref)]
pub struct HighScores(Scores);

/// What came of the round on the board.
#[derive(Resource, Default)]
pub struct Keepsake {
    pub replay: Option<Replay>,
    /// Whether the replay has been sent to the replays folder.
    pub shelved: bool,
    pub placings: Vec<Placing>,
}

/// A score that made the top ten.
pub struct Placing {
    pub seat: Seat,
    /// 0 for a new record.
    pub rank: usize,
    /// The name in the text field, which may not be stored yet.
    pub name: String,
    stored: HighScore,
}

/// The file that `--record` names.
#[derive(Resource)]
pub struct RecordTo {
    file: PathBuf,
    written: bool,
    failed: bool,
}

impl RecordTo {
    pub fn new(file: PathBuf) -> Self {
        Self { file, written: false, failed: false }
    }

    fn write(&mut self, replay: Replay, disk: &mut Disk) {
        self.written = true;
        let file = self.file.clone();
        let write = move || {
            write_atomically(&file, &replay.to_json())
                .map_err(|error| format!("cannot write {}: {error}", file.display()))
        };
        disk.run(write, |result, world| {
            world.resource_mut::<Self>().failed = result.is_err();
            if let Err(message) = result {
                eprintln!("error: {message}");
                world.resource_mut::<Notices>().tell_once(message);
            }
        });
    }
}

pub fn load_scores(home: Res<Home>, mut disk: ResMut<Disk>) {
    let home = home.clone();
    disk.run(move || Ok::<_, String>(Scores::load(&home)), take_scores);
}

fn take_scores(result: Result<(Scores, Vec<String>), impl Display>, world: &mut World) {
    let (scores, remarks) = result.map_or_else(
        |error| (None, vec![error.to_string()]),
        |(scores, remarks)| (Some(scores), remarks),
    );
    remarks.iter().for_each(|remark| world.resource_mut::<Notices>().tell_once(remark));
    if let Some(scores) = scores {
        world.insert_resource(HighScores(scores));
    }
}

fn keep_round(
    _: On<RoundEnded>,
    (round, terms, recording): (Res<Round>, Res<Terms>, Option<Res<Recording>>),
    (scores, settings): (Res<HighScores>, Res<Settings>),
    (mut disk, record_to): (ResMut<Disk>, Option<ResMut<RecordTo>>),
    mut keepsake: ResMut<Keepsake>,
    mut commands: Commands,
) {
    let Some(recording) = recording else { return };
    let replay = recording.finish(&round);
    if let Some(mut record_to) = record_to {
        record_to.write(replay.clone(), &mut disk);
    }
    keepsake.placings = placings(&round, &terms, &scores, &settings);
    keepsake.replay = Some(replay);
    // A round that was given up is worth its place among the latest only for its score.
    let finished = round.outcome().is_some_and(|outcome| outcome.ending != Ending::Quit);
    if terms.has_human() && (finished || !keepsake.placings.is_empty()) {
        commands.run_system_cached_with(shelve, Keep::AmongTheLatest);
    }
}

fn placings(round: &Round, terms: &Terms, scores: &Scores, settings: &Settings) -> Vec<Placing> {
    let Some(key) = &terms.table else { return Vec::new() };
    let score = |seat| round.snake(seat).score();
    let place = |seat: Seat| {
        let earlier = scores.table(key).iter().filter(|old| old.score >= score(seat)).count();
        let rank =
            earlier + terms.humans().filter(|&(other, _)| score(other) > score(seat)).count();
        let name = terms.name(seat, settings);
        let stored = HighScore {
            name: name.clone(),
            score: score(seat),
            date: jiff::Zoned::now().date(),
            replay: None,
        };
        (score(seat) > 0 && rank < Scores::PLACES).then_some(Placing { seat, rank, name, stored })
    };
    terms.humans().filter_map(|(seat, _)| place(seat)).collect()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    AmongTheLatest,
    ForGood,
}

/// Writes the ended round's replay to the replays folder, and its scores to their table.
pub fn shelve(
    In(keep): In<Keep>,
    home: Option<Res<Home>>,
    terms: Res<Terms>,
    mut keepsake: ResMut<Keepsake>,
    mut disk: ResMut<Disk>,
) {
    let (Some(home), Some(replay)) = (home.as_deref().cloned(), keepsake.replay.clone()) else {
        return;
    };
    keepsake.shelved = true;
    let (table, entries) = (
        terms.table.clone(),
        keepsake.placings.iter().map(|placing| placing.stored.clone()).collect::<Vec<_>>(),
    );
    let work = move || {
        let shelf = Shelf::new(&home);
        let saved = shelf.save(&replay).map_err(|error| error.to_string());
        let file = saved.clone().ok();
        let add = |key, entry| Scores::add(&home, key, HighScore { replay: file.clone(), ..entry });
        let added: Vec<_> = table
            .iter()
            .flat_map(|key| entries.iter().cloned().map(move |entry| add(key, entry)))
            .collect();
        let tidied = saved.and_then(|file| {
            let kept = if keep == Keep::ForGood { shelf.keep(&file, true) } else { Ok(()) };
            kept.and_then(|()| shelf.prune()).map_err(|error| error.to_string())
        });
        (added, tidied)
    };
    disk.run(work, |(added, tidied), world| {
        added.into_iter().for_each(|result| take_scores(result, world));
        if let Err(error) = tidied {
            world.resource_mut::<Notices>().tell_once(error);
        }
    });
}

/// Stores the names that were typed beside new high scores.
pub fn store_names(
    home: Option<Res<Home>>,
    terms: Res<Terms>,
    mut keepsake: ResMut<Keepsake>,
    mut settings: ResMut<Settings>,
    mut disk: ResMut<Disk>,
) {
    let (Some(home), Some(key)) = (home, &terms.table) else { return };
    for placing in &mut keepsake.placings {
        let name = printable(&placing.name).trim().to_owned();
        if name.is_empty() || name == placing.stored.name {
            continue;
        }
        if terms.humans().next().is_some_and(|(first, _)| first == placing.seat) {
            settings.name = name.clone();
        }
        let (home, key, entry) = (home.clone(), key.clone(), placing.stored.clone());
        placing.stored.name = name.clone();
        let rename = move || {
            // The entry was given its replay's file name on the disk thread.
            let (scores, _) = Scores::load(&home);
            let same = |row: &&HighScore| {
                (&row.name, row.score, row.date) == (&entry.name, entry.score, entry.date)
            };
            let old = scores.table(&key).iter().rfind(same).unwrap_or(&entry);
            Scores::replace(&home, &key, old, HighScore { name, ..old.clone() })
        };
        disk.run(rename, take_scores);
    }
}

/// `--record` leaves a file even if the player quits before the first step.
fn record_unplayed(
    mut record_to: ResMut<RecordTo>,
    round: Res<Round>,
    recording: Option<Res<Recording>>,
    mut disk: ResMut<Disk>,
) {
    if let Some(recording) = recording.filter(|_| !record_to.written) {
        record_to.write(recording.finish(&round), &mut disk);
    }
}

fn report_failure(record_to: Res<RecordTo>, mut exits: MessageWriter<AppExit>) {
    if record_to.failed {
        exits.write(AppExit::error());
    }
}
