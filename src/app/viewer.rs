//! Watching a replay. It drives the same `Round` as play does, so the view needs nothing new.

use std::fmt::Display;
use std::path::PathBuf;

use bevy::prelude::*;

use super::actions::{Action, ScreenAction};
use super::disk::Disk;
use super::notices::Notices;
use super::play::{
    LeaveConfirmed, LeaveRound, NewRound, PreparedRound, ReportStep, Round, RoundInfo,
    RoundReplaced, SetPace, Source, Speed, StartRound, Step,
};
use super::records::FinishedRound;
use super::settings::{MAX_STEP_MS, Occupant, Pace};
use super::state::{Destination, Dialog, PendingState, Phase, Question, Screen};
use crate::ai::PlayerKind;
use crate::grid::Direction;
use crate::map::printable_path;
use crate::replay::{Playback, Replay};
use crate::rules::{Seat, SeededFood};
use crate::store::{check_is_regular, read_replay};

pub fn plugin(app: &mut App) {
    let question = Dialog::Ask(Question::Leave(Destination::Replay));
    app.init_resource::<PendingReplay>()
        .add_observer(open_replay)
        .add_observer(open_finished_round)
        .add_systems(OnExit(question), |mut pending: ResMut<PendingReplay>| pending.0 = None)
        .add_observer(start_watching)
        .add_systems(Step, play_back.before(ReportStep).run_if(in_state(Screen::Replay)))
        .add_observer(handle_action)
        .add_observer(seek)
        .add_observer(play_from_here)
        .add_systems(OnExit(Screen::Replay), |mut commands: Commands| {
            commands.remove_resource::<Viewer>();
        });
}

/// The replay that is being watched.
#[derive(Resource, Deref)]
pub struct Viewer(Playback);

/// A replay and its first step to show, while the player is asked whether to leave their round.
#[derive(Resource, Default)]
pub struct PendingReplay(pub Option<(Playback, u64)>);

/// Reads and checks a replay file, and then shows it.
#[derive(Event)]
pub struct OpenReplay(pub PathBuf);

/// Shows the round that has just ended.
#[derive(Event)]
pub struct WatchFinishedRound;

/// Jumps to a step, and pauses there.
#[derive(Event)]
pub struct Seek(pub u64);

/// Makes a practice round of the replay as it stands. From its end, that is one step earlier.
#[derive(Event)]
pub struct PlayFromHere;

fn open_replay(open: On<OpenReplay>, disk: Res<Disk>) {
    let file = open.0.clone();
    let check = move || {
        let in_file = |error: &dyn Display| format!("{}: {error}", printable_path(&file));
        check_is_regular(&file).map_err(|error| in_file(&error))?;
        let replay = read_replay(&file).map_err(|error| error.to_string())?;
        Playback::new(replay).map_err(|error| in_file(&error))
    };
    disk.run(check, ask_for_board);
}

fn open_finished_round(_: On<WatchFinishedRound>, finished: Res<FinishedRound>, disk: Res<Disk>) {
    if let Some(replay) = finished.replay.clone() {
        disk.run(move || Playback::new(replay).map_err(|error| error.to_string()), ask_for_board);
    }
}

fn ask_for_board(playback: Result<Playback, String>, world: &mut World) {
    match playback {
        Ok(playback) => {
            world.insert_resource(PendingReplay(Some((playback, 0))));
            world.trigger(LeaveRound(Destination::Replay));
        }
        Err(error) => world.resource_mut::<Notices>().tell(error),
    }
}

fn start_watching(
    leave: On<LeaveConfirmed>,
    mut pending: ResMut<PendingReplay>,
    (mut screen, mut dialog): (PendingState<Screen>, PendingState<Dialog>),
    mut commands: Commands,
) {
    if leave.0 != Destination::Replay {
        return;
    }
    let Some((playback, from)) = pending.0.take() else { return };
    let (replay, mut round) = (playback.replay(), playback.start());
    playback.seek(&mut round, from);
    let seats = round.seats().map(|seat| occupant_of(replay, seat)).collect();
    let step_ms = replay.step_ms().min(MAX_STEP_MS);
    let info = RoundInfo::new(Source::Replay, seats, replay.seed(), step_ms);
    screen.set(Screen::Replay);
    dialog.set(Dialog::None);
    commands.queue(PreparedRound { round, info, play: None });
    commands.insert_resource(Viewer(playback));
    commands.trigger(ScreenAction { screen: Screen::Replay, action: Action::Confirm });
}

/// Whose seat it was. A player that this version does not know is taken for the usual opponent.
fn occupant_of(replay: &Replay, seat: Seat) -> Occupant {
    Occupant::named(replay.player_at(seat, 0)).unwrap_or(Occupant::Computer(PlayerKind::Regular))
}

fn play_back(viewer: If<Res<Viewer>>, mut round: ResMut<Round>) {
    let next = round.steps() + 1;
    viewer.seek(&mut round, next);
}

fn handle_action(
    action: On<ScreenAction>,
    (round, speed): (Res<Round>, Speed),
    (mut screen, mut phase): (PendingState<Screen>, PendingState<Phase>),
    mut commands: Commands,
) {
    let Some(action) = action.on(Screen::Replay) else { return };
    let Pace(step_ms) = speed.pace();
    match (action, phase.get()) {
        (Action::Restart, _)
        | (Action::Pause | Action::StartOrPause | Action::Confirm, Phase::Over) => {
            commands.trigger(Seek(0));
            commands.trigger(StartRound::AtOnce);
        }
        (Action::Pause | Action::StartOrPause | Action::Confirm, now) => {
            phase.set(if now == Phase::Running { Phase::Paused } else { Phase::Running });
        }
        (Action::Steer(_, Direction::Left), _) => {
            commands.trigger(Seek(round.steps().saturating_sub(1)));
        }
        (Action::Steer(_, Direction::Right) | Action::SingleStep, _) => {
            commands.trigger(Seek(round.steps() + 1));
        }
        (Action::Steer(_, Direction::Up), _) => commands.trigger(SetPace(Pace(step_ms / 2))),
        (Action::Steer(_, Direction::Down), _) => {
            commands.trigger(SetPace(Pace((step_ms * 2).clamp(1, step_ms.max(1000)))));
        }
        (Action::Back | Action::ApplySetup, _) => {
            screen.set(Screen::Play);
            commands.trigger(NewRound);
        }
        _ => {}
    }
}

fn seek(
    step: On<Seek>,
    viewer: If<Res<Viewer>>,
    mut round: ResMut<Round>,
    mut phase: PendingState<Phase>,
    mut commands: Commands,
) {
    viewer.seek(&mut round, step.0);
    phase.set(if round.outcome().is_some() { Phase::Over } else { Phase::Paused });
    commands.trigger(RoundReplaced);
}

fn play_from_here(
    _: On<PlayFromHere>,
    viewer: If<Res<Viewer>>,
    (shown, info): (Res<Round>, Res<RoundInfo>),
    mut screen: PendingState<Screen>,
    mut commands: Commands,
) {
    let step = shown.steps().min(viewer.replay().steps().saturating_sub(1));
    let mut round = viewer.start();
    viewer.seek(&mut round, step);
    let Some(first) = round.playing().next().filter(|_| round.outcome().is_none()) else { return };
    let mut seats = info.seats.clone();
    if round.playing().all(|seat| seats[seat.index()] != Occupant::Human) {
        seats[first.index()] = Occupant::Human;
    }
    let play = Some((SeededFood::new(info.seed.wrapping_add(step)), viewer.recorder_at(step)));
    let info = RoundInfo::new(Source::Replay, seats, info.seed, info.step_ms);
    screen.set(Screen::Play);
    commands.remove_resource::<Viewer>();
    commands.queue(PreparedRound { round, info, play });
}
