//! Watching a replay. It drives the same `Round` as play does, so the view needs nothing new.

use std::fmt::Display;
use std::path::PathBuf;

use bevy::prelude::*;

use super::actions::{Action, ScreenAction};
use super::disk::{Disk, UserFolders};
use super::notices::Notices;
use super::play::{
    LeaveConfirmed, LeaveRound, NewRound, PreparedRound, ReportStep, Round, RoundInfo,
    RoundReplaced, ScoreHistory, SetPace, Source, Speed, StartRound, Step,
};
use super::records::FinishedRound;
use super::records::wording::{describe_result, human_name};
use super::settings::{MAX_STEP_MS, Occupant, Pace, Settings};
use super::state::{Destination, Dialog, PendingState, Phase, Question, Screen};
use super::takeover::Takeover;
use crate::ai::PlayerKind;
use crate::grid::Direction;
use crate::map::printable_path;
use crate::replay::{Playback, Replay};
use crate::rules::{Seat, SeededFood};
use crate::store::{ReplayDetails, ReplayFolder, RoundNames, check_is_regular, read_replay};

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
pub struct Viewer {
    #[deref]
    playback: Playback,
    names: RoundNames,
    details: ReplayDetails,
}

impl Viewer {
    fn new(playback: Playback, names: RoundNames) -> Self {
        Self { details: ReplayDetails::of_playback(&playback), playback, names }
    }

    /// How the round came out, such as "Ann beat Bo, 12 to 7".
    pub fn result(&self) -> String {
        let summary = self.replay().summary();
        describe_result(&self.details, &self.names, &summary.scores, summary.ending)
    }

    /// A name for each human seat, also where none was recorded.
    fn human_names(&self) -> Vec<String> {
        (0..self.details.human_seats().count()).map(|it| human_name(&self.names, it)).collect()
    }
}

/// A replay and its first step to show, while the player is asked whether to leave their round.
#[derive(Resource, Default)]
pub struct PendingReplay(Option<(Viewer, u64)>);

impl PendingReplay {
    pub fn new(playback: Playback, first_step: u64) -> Self {
        Self(Some((Viewer::new(playback, default()), first_step)))
    }
}

/// Reads and checks a replay file, and then shows it.
#[derive(Event)]
pub struct OpenReplay(pub PathBuf);

/// Shows the round that has just ended.
#[derive(Event)]
pub struct WatchFinishedRound;

/// Jumps to a step, and pauses there.
#[derive(Event)]
pub struct Seek(pub u64);

/// Makes a practice round of the replay as it stands, or from shortly before a death.
#[derive(Event)]
pub struct PlayFromHere;

fn open_replay(open: On<OpenReplay>, folders: Option<Res<UserFolders>>, disk: Res<Disk>) {
    let (file, folder) = (open.0.clone(), folders.map(|folders| ReplayFolder::new(&folders)));
    let check = move || {
        let in_file = |error: &dyn Display| format!("{}: {error}", printable_path(&file));
        check_is_regular(&file).map_err(|error| in_file(&error))?;
        let replay = read_replay(&file).map_err(|error| error.to_string())?;
        let playback = Playback::new(replay).map_err(|error| in_file(&error))?;
        Ok(Viewer::new(playback, folder.map_or_default(|folder| folder.names_of(&file))))
    };
    disk.run(check, ask_for_board);
}

fn open_finished_round(_: On<WatchFinishedRound>, finished: Res<FinishedRound>, disk: Res<Disk>) {
    if let Some(replay) = finished.replay.clone() {
        let names = finished.names.clone();
        let check = move || {
            Ok(Viewer::new(Playback::new(replay).map_err(|error| error.to_string())?, names))
        };
        disk.run(check, ask_for_board);
    }
}

fn ask_for_board(viewer: Result<Viewer, String>, world: &mut World) {
    match viewer {
        Ok(viewer) => {
            world.insert_resource(PendingReplay(Some((viewer, 0))));
            world.trigger(LeaveRound(Destination::Replay));
        }
        Err(error) => world.resource_mut::<Notices>().tell(error),
    }
}

fn start_watching(
    leave: On<LeaveConfirmed>,
    (mut pending, settings): (ResMut<PendingReplay>, Res<Settings>),
    (mut screen, mut dialog): (PendingState<Screen>, PendingState<Dialog>),
    mut commands: Commands,
) {
    if leave.0 != Destination::Replay {
        return;
    }
    let Some((viewer, from)) = pending.0.take() else { return };
    let (replay, mut round) = (viewer.replay(), viewer.start());
    viewer.seek(&mut round, from);
    let seats = round.seats().map(|seat| occupant_of(replay, seat)).collect();
    let step_ms = replay.step_ms().min(MAX_STEP_MS);
    let info = RoundInfo::new(Source::Replay, seats, replay.seed(), step_ms)
        .with_names(viewer.human_names(), &settings);
    screen.set(Screen::Replay);
    dialog.set(Dialog::None);
    commands.queue(PreparedRound { round, info, play: None });
    commands.insert_resource(viewer);
    commands.trigger(ScreenAction { screen: Screen::Replay, action: Action::Confirm });
}

/// Whose seat it was. A player that this version does not know is taken for the usual opponent.
fn occupant_of(replay: &Replay, seat: Seat) -> Occupant {
    Occupant::named(replay.owner(seat)).unwrap_or(Occupant::Computer(PlayerKind::Regular))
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
    (shown, info, settings): (Res<Round>, Res<RoundInfo>, Res<Settings>),
    mut screen: PendingState<Screen>,
    mut commands: Commands,
) {
    let humans = info.humans().map(|(seat, _)| seat).collect();
    let Some(Takeover { round, humans }) = Takeover::find(&viewer, shown.steps(), humans) else {
        return;
    };
    let (step, mut seats) = (round.steps(), info.seats.clone());
    humans.for_each(|seat| seats[seat.index()] = Occupant::Human);
    // If nobody knows who played, it is now whoever is at the keys.
    let names = if viewer.names.humans.is_empty() { Vec::new() } else { viewer.human_names() };
    let play = Some((SeededFood::new(info.seed.wrapping_add(step)), viewer.recorder_at(step)));
    let info =
        RoundInfo::new(Source::Replay, seats, info.seed, info.step_ms).with_names(names, &settings);
    screen.set(Screen::Play);
    commands.remove_resource::<Viewer>();
    commands.queue(PreparedRound { round, info, play });
    commands.insert_resource(ScoreHistory::of_replay(&viewer, step));
}
