//! What is kept of a round once it ends: its replay, and any high score.

mod record_file;
mod unfinished;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::disk::{Disk, Home, Shared};
use super::notices::Notices;
use super::play::{Recording, Round, RoundEnded, RoundReplaced, Terms};
use super::settings::Settings;
use crate::map::printable;
use crate::replay::Replay;
use crate::rules::{Ending, Seat};
use crate::store::{Folders, HighScore, Keep, PlayedRound, SaveReport, ScoreKey, Scores};
pub use record_file::RecordTo;

pub fn plugin(app: &mut App) {
    app.init_resource::<HighScores>()
        .init_resource::<Keepsake>()
        .add_plugins((record_file::plugin, unfinished::plugin))
        .add_systems(
            Startup,
            (unfinished::recover, load_scores).chain().run_if(resource_exists::<Home>),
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
    /// Whether the replay and the scores are stored, or on their way.
    pub is_saved: bool,
    pub placings: Vec<Placing>,
    played: Option<Shared<PlayedRound>>,
}

/// A score that made the top ten.
pub struct Placing {
    pub seat: Seat,
    /// 0 for a new record.
    pub rank: usize,
    /// The name in the text field, which may not be stored yet.
    pub name: String,
    stored_name: String,
}

/// What decides whether the round on the board has a high score.
#[derive(SystemParam)]
struct Standing<'w> {
    round: Res<'w, Round>,
    terms: Res<'w, Terms>,
    scores: Res<'w, HighScores>,
    settings: Res<'w, Settings>,
}

impl Standing<'_> {
    fn placings(&self) -> Vec<Placing> {
        let Self { round, terms, scores, settings } = self;
        let Some(key) = &terms.table else { return Vec::new() };
        let place = |seat: Seat| {
            let score = round.snake(seat).score();
            let earlier = scores.table(key).iter().filter(|old| old.score >= score).count();
            let better = terms.humans().filter(|&(other, _)| round.snake(other).score() > score);
            let (rank, name) = (earlier + better.count(), terms.name(seat, settings));
            let placing = Placing { seat, rank, stored_name: name.clone(), name };
            (score > 0 && rank < Scores::PLACES).then_some(placing)
        };
        terms.humans().filter_map(|(seat, _)| place(seat)).collect()
    }

    /// A line for the round's table from each placing, dated today.
    fn high_scores(&self, placings: &[Placing]) -> Vec<(ScoreKey, HighScore)> {
        let line = |placing: &Placing| {
            let (name, date) = (placing.name.clone(), jiff::Zoned::now().date());
            let score = self.round.snake(placing.seat).score();
            Some((
                self.terms.table.clone()?,
                HighScore { name, score, steps: None, date, replay: None },
            ))
        };
        placings.iter().filter_map(line).collect()
    }
}

pub fn load_scores(home: Res<Home>, disk: Res<Disk>) {
    let home = home.clone();
    let load = move || {
        let (scores, notices) = Scores::load(&home);
        SaveReport { scores: Some(scores), notices }
    };
    disk.run(load, |report, world| take_report(report, Notices::tell_once, world));
}

fn take_report(report: SaveReport, tell: fn(&mut Notices, String), world: &mut World) {
    let mut notices = world.resource_mut::<Notices>();
    report.notices.into_iter().for_each(|notice| tell(&mut notices, notice));
    if let Some(scores) = report.scores {
        world.insert_resource(HighScores(scores));
    }
}

fn keep_round(
    _: On<RoundEnded>,
    (standing, recording): (Standing, Option<Res<Recording>>),
    (home, disk): (Option<Res<Home>>, Res<Disk>),
    backup: Res<unfinished::Backup>,
    mut keepsake: ResMut<Keepsake>,
) {
    let Some(recording) = recording else { return };
    let (replay, placings) = (recording.lock().finish(&standing.round), standing.placings());
    let played = Shared::new(PlayedRound::new(replay.clone(), standing.high_scores(&placings)));
    // A round that was given up is worth its place among the latest only for its score.
    let finished = standing.round.outcome().is_some_and(|outcome| outcome.ending != Ending::Quit);
    let is_wanted = standing.terms.has_human() && (finished || !placings.is_empty());
    *keepsake = Keepsake { replay: Some(replay), is_saved: false, placings, played: Some(played) };
    unfinished::stop(&disk);
    if let Some(home) = home.filter(|_| is_wanted) {
        keepsake.save(Keep::AmongTheLatest, &home, &disk);
    }
    backup.remove(&disk);
}

impl Keepsake {
    fn save(&mut self, keep: Keep, folders: &Folders, disk: &Disk) {
        let Some(played) = self.played.clone() else { return };
        self.is_saved = true;
        let folders = folders.clone();
        let work = move || {
            let report = played.lock().save(&folders, keep);
            let is_saved = played.lock().is_saved();
            (report, is_saved, played)
        };
        disk.run(work, move |(report, is_saved, played), world| {
            // Whoever pressed the button is told each time that it fails.
            let tell = if keep == Keep::ForGood { Notices::tell } else { Notices::tell_once };
            take_report(report, tell, world);
            let mut keepsake = world.resource_mut::<Self>();
            if keepsake.played.as_ref().is_some_and(|shown| shown.is(&played)) {
                keepsake.is_saved = is_saved;
            }
        });
    }
}

/// Saves the ended round for good, or tries again to save what could not be.
pub fn save_replay(home: Option<Res<Home>>, disk: Res<Disk>, mut keepsake: ResMut<Keepsake>) {
    if let Some(home) = home {
        keepsake.save(Keep::ForGood, &home, &disk);
    }
}

/// Stores the names that were typed beside new high scores.
pub fn store_names(
    (home, disk): (Option<Res<Home>>, Res<Disk>),
    terms: Res<Terms>,
    mut keepsake: ResMut<Keepsake>,
    mut settings: ResMut<Settings>,
) {
    let (Some(home), Some(played)) = (home, keepsake.played.clone()) else { return };
    for (index, placing) in keepsake.placings.iter_mut().enumerate() {
        let name = printable(&placing.name).trim().to_owned();
        if name.is_empty() || name == placing.stored_name {
            continue;
        }
        if terms.humans().next().is_some_and(|(first, _)| first == placing.seat) {
            settings.name = name.clone();
        }
        placing.stored_name = name.clone();
        let (home, played) = (home.clone(), played.clone());
        disk.run(
            move || played.lock().rename(&home, index, name),
            |report, world| take_report(report, Notices::tell_once, world),
        );
    }
}
