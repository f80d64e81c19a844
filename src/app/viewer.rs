//! Watching a replay. It drives the same `Round` as play does, so the view needs nothing new.

use std::fmt::Display;
use std::path::PathBuf;

use bevy::prelude::*;

use super::controls::Action;
use super::disk::Disk;
use super::notices::Notices;
use super::play::deal::{self, Table};
use super::play::leaving::{self, Departure};
use super::play::{Round, RoundReplaced, Stage, Step, Terms, flow};
use super::settings::{MAX_STEP_MS, Occupant, Pace};
use super::state::{Destination, Dialog, Phase, Screen, Switch};
use crate::ai::PlayerKind;
use crate::grid::Direction;
use crate::map::printable_path;
use crate::replay::{Playback, Replay};
use crate::rules::{Seat, SeededFood};
use crate::store::{check_is_regular, read_replay};

pub fn plugin(app: &mut App) {
    let is_watching = in_state(Screen::Replay).and_then(resource_exists::<Viewer>);
    app.add_systems(Step, play_back.before(Stage::Report).after(Stage::Rules).run_if(is_watching))
        .add_systems(OnExit(Screen::Replay), |mut commands: Commands| {
            commands.remove_resource::<Viewer>()
        });
}

#[derive(Resource, Deref)]
pub struct Viewer(Playback);

/// Reads and verifies a replay file away from the frames, then shows it.
pub fn open(In(file): In<PathBuf>, disk: Res<Disk>) {
    let verify = move || {
        let in_file = |error: &dyn Display| format!("{}: {error}", printable_path(&file));
        check_is_regular(&file).map_err(|error| in_file(&error))?;
        let replay = read_replay(&file).map_err(|error| error.to_string())?;
        Playback::new(replay).map_err(|error| in_file(&error))
    };
    disk.run(verify, show);
}

/// As [`open`], for a replay that is already in memory.
pub fn rewind(In(replay): In<Replay>, disk: Res<Disk>) {
    disk.run(move || Playback::new(replay).map_err(|error| error.to_string()), show);
}

fn show(playback: Result<Playback, String>, world: &mut World) {
    match playback {
        Ok(playback) => {
            let go =
                |commands: &mut Commands| commands.run_system_cached_with(watch, (playback, 0));
            let departure = Departure::new(Destination::Replay, go);
            world.commands().run_system_cached_with(leaving::request, departure);
        }
        Err(error) => world.resource_mut::<Notices>().tell(error),
    }
}

/// Plays a replay from a step.
pub fn watch(
    In((playback, from)): In<(Playback, u64)>,
    mut screen: Switch<Screen>,
    mut dialog: Switch<Dialog>,
    mut commands: Commands,
) {
    let (replay, mut round) = (playback.replay(), playback.start());
    playback.seek(&mut round, from.min(replay.steps()));
    let seats = round.seats().map(|seat| occupant_of(replay, seat)).collect();
    let terms = Terms {
        seats,
        seed: replay.seed(),
        step_ms: replay.step_ms().clamp(1, MAX_STEP_MS),
        table: None,
        order: None,
    };
    let pace = Pace(terms.step_ms);
    screen.set(Screen::Replay);
    dialog.set(Dialog::None);
    commands.run_system_cached(deal::leave);
    commands.run_system_cached_with(deal::put_on_board, Table { round, terms, play: None });
    commands.insert_resource(pace);
    commands.insert_resource(Viewer(playback));
    commands.run_system_cached_with(obey, Action::Pause);
}

/// Whose seat it was. A player that this version does not know is taken for the usual opponent.
fn occupant_of(replay: &Replay, seat: Seat) -> Occupant {
    Occupant::named(replay.player_at(seat, 0)).unwrap_or(Occupant::Computer(PlayerKind::Regular))
}

fn play_back(viewer: Res<Viewer>, mut round: ResMut<Round>) {
    let next = round.steps() + 1;
    viewer.seek(&mut round, next);
}

pub fn obey(
    In(action): In<Action>,
    round: Res<Round>,
    mut phase: Switch<Phase>,
    mut pace: ResMut<Pace>,
    mut commands: Commands,
) {
    match action {
        Action::Pause | Action::StartOrPause | Action::Confirm => match phase.get() {
            Phase::Running => phase.set(Phase::Paused),
            Phase::Over => commands.trigger(Action::Restart),
            _ => phase.set(Phase::Running),
        },
        Action::Restart => {
            commands.run_system_cached_with(seek, 0);
            commands.run_system_cached(|mut phase: Switch<Phase>| {
                if phase.get() == Phase::Paused {
                    phase.set(Phase::Running);
                }
            });
        }
        Action::Steer(_, Direction::Left) => {
            commands.run_system_cached_with(seek, round.steps().saturating_sub(1))
        }
        Action::Steer(_, Direction::Right) | Action::SingleStep => {
            commands.run_system_cached_with(seek, round.steps() + 1)
        }
        Action::Steer(_, Direction::Up) => pace.0 /= 2,
        Action::Steer(_, Direction::Down) => pace.0 = (pace.0 * 2).clamp(1, pace.0.max(1000)),
        Action::Back | Action::Rearrange => commands.run_system_cached(flow::rearrange),
        Action::Quit => commands.run_system_cached_with(flow::obey, action),
        _ => {}
    }
}

/// Jumps to a step, and pauses there.
pub fn seek(
    In(step): In<u64>,
    viewer: Res<Viewer>,
    mut round: ResMut<Round>,
    mut phase: Switch<Phase>,
    mut commands: Commands,
) {
    viewer.seek(&mut round, step.min(viewer.replay().steps()));
    phase.set(if round.outcome().is_some() { Phase::Over } else { Phase::Paused });
    commands.trigger(RoundReplaced);
}

/// Makes a practice round of the replay as it stands. From its end, that is one step earlier.
pub fn play_from_here(
    viewer: Res<Viewer>,
    shown: Res<Round>,
    terms: Res<Terms>,
    mut screen: Switch<Screen>,
    mut commands: Commands,
) {
    let step = shown.steps().min(viewer.replay().steps().saturating_sub(1));
    let mut round = viewer.start();
    viewer.seek(&mut round, step);
    let Some(first) = round.living().next().filter(|_| round.outcome().is_none()) else { return };
    let mut seats = terms.seats.clone();
    if round.living().all(|seat| seats[seat.index()] != Occupant::Human) {
        seats[first.index()] = Occupant::Human;
    }
    let mut recorder = viewer.recorder_at(step);
    for seat in round.living() {
        let name = seats[seat.index()].name();
        if viewer.replay().player_at(seat, step) != name {
            recorder.hand_over(&round, seat, name);
        }
    }
    let play = Some((SeededFood::new(terms.seed.wrapping_add(step)), recorder));
    let terms = Terms { seats, table: None, order: None, ..*terms };
    screen.set(Screen::Play);
    commands.remove_resource::<Viewer>();
    commands.run_system_cached_with(deal::put_on_board, Table { round, terms, play });
}
