//! The race on screen: its life cycle, and what the player can do to it.
//!
//! It has its own rounds and its own [`RacePhase`]. The round of free play stands ready behind it.

mod batch;
mod board_choice;
mod live;
mod timing;

use std::sync::Arc;

use bevy::prelude::*;

use super::actions::{Action, Answered, OpenDialog, ScreenAction};
use super::play::{FixedSeed, LeaveConfirmed, LeaveRound, PauseRound};
use super::settings::Settings;
use super::state::{Destination, Dialog, PendingState, Phase, Question, RacePhase, Screen};
use crate::ai::PlayerKind;
use crate::map::Map;
pub use board_choice::RaceMap;
pub use live::LiveRace;
pub use timing::{PlayRace, RacerFinished};

/// Random seeds are below this, so that they are easy to read and to type.
const SEEDS: u64 = 1_000_000;

pub fn plugin(app: &mut App) {
    app.init_resource::<WayBack>()
        .add_plugins((board_choice::plugin, timing::plugin))
        .add_systems(OnEnter(Screen::Race), enter)
        .add_systems(OnExit(Screen::Race), exit)
        .add_systems(Update, follow_choices.before(PlayRace).run_if(in_state(Screen::Race)))
        .add_systems(Update, note_way_back.run_if(state_changed::<Screen>))
        .add_observer(handle_action)
        .add_observer(handle_answer)
        .add_observer(new_race)
        .add_observer(pause)
        .add_observer(return_to_free_play);
}

/// Replaces the race with one from the player's choices.
#[derive(Event, Clone, Copy, PartialEq)]
pub enum NewRace {
    /// With the same seed, waiting to be started.
    Ready,
    /// These two start at once.
    SameSeed,
    NewSeed,
}

/// The screen holds another race than before.
#[derive(Event)]
pub struct RaceReplaced;

/// Where Back leads.
#[derive(Resource)]
struct WayBack(Destination);

impl Default for WayBack {
    fn default() -> Self {
        Self(Destination::Menu(Screen::Welcome))
    }
}

fn note_way_back(screen: Res<State<Screen>>, mut way_back: ResMut<WayBack>) {
    match **screen {
        Screen::Race => {}
        Screen::Play => way_back.0 = Destination::FreePlay,
        _ => *way_back = default(),
    }
}

fn return_to_free_play(leave: On<LeaveConfirmed>, mut screen: PendingState<Screen>) {
    if leave.0 == Destination::FreePlay {
        screen.set(Screen::Play);
    }
}

fn enter(
    (settings, map, fixed_seed): (Res<Settings>, Res<RaceMap>, Res<FixedSeed>),
    mut commands: Commands,
) {
    let seed = fixed_seed.0.unwrap_or_else(|| rand::random_range(0..SEEDS));
    commands.insert_resource(LiveRace::new(map.map(), &settings.race.racers, seed));
    commands.trigger(RaceReplaced);
}

fn exit(mut phase: PendingState<RacePhase>, mut commands: Commands) {
    phase.set(RacePhase(Phase::Ready));
    commands.remove_resource::<LiveRace>();
}

fn new_race(
    wanted: On<NewRace>,
    (settings, map, mut race): (Res<Settings>, Res<RaceMap>, If<ResMut<LiveRace>>),
    mut phase: PendingState<RacePhase>,
    mut commands: Commands,
) {
    let seed = match *wanted {
        NewRace::Ready | NewRace::SameSeed => race.seed(),
        NewRace::NewSeed => (race.seed() % SEEDS + rand::random_range(1..SEEDS)) % SEEDS,
    };
    **race = LiveRace::new(map.map(), &settings.race.racers, seed);
    phase.set(RacePhase(if *wanted == NewRace::Ready { Phase::Ready } else { Phase::Running }));
    commands.trigger(RaceReplaced);
}

fn handle_action(
    action: On<ScreenAction>,
    (mut race, way_back): (If<ResMut<LiveRace>>, Res<WayBack>),
    mut phase: PendingState<RacePhase>,
    mut commands: Commands,
) {
    let (Some(action), RacePhase(now)) = (action.on(Screen::Race), phase.get()) else { return };
    match (action, now) {
        (Action::Back, _) => commands.trigger(LeaveRound(way_back.0)),
        (Action::Restart, _) | (Action::Confirm | Action::StartOrPause, Phase::Over) => {
            commands.trigger(NewRace::NewSeed);
        }
        (_, Phase::Ready | Phase::Paused) if action.confirms() => {
            phase.set(RacePhase(Phase::Running));
        }
        (Action::Pause | Action::StartOrPause | Action::SingleStep, Phase::Running) => {
            phase.set(RacePhase(Phase::Paused));
        }
        (Action::SingleStep, Phase::Ready | Phase::Paused) => {
            race.single_steps += 1;
            phase.set(RacePhase(Phase::Paused));
        }
        _ => {}
    }
}

fn handle_answer(answer: On<Answered>, mut commands: Commands) {
    if let Answered::Yes(Question::ApplySetup) = *answer {
        commands.trigger(NewRace::Ready);
    }
}

/// A dialog or a hidden window pauses a race as it does a round.
fn pause(_: On<PauseRound>, mut phase: PendingState<RacePhase>) {
    if phase.get().0.is_live() {
        phase.set(RacePhase(Phase::Paused));
    }
}

/// Between races, a new choice shows at once. In mid-race the game asks, once for each change.
fn follow_choices(
    (settings, map, race): (Res<Settings>, Res<RaceMap>, Res<LiveRace>),
    phase: PendingState<RacePhase>,
    mut last_racers: Local<Vec<PlayerKind>>,
    mut last_map: Local<Option<Arc<Map>>>,
    mut commands: Commands,
) {
    let (map, racers) = (map.map(), &settings.race.racers);
    let is_same_map = last_map.replace(map.clone()).is_some_and(|last| Arc::ptr_eq(&last, map));
    let has_just_changed = !is_same_map || *last_racers != *racers;
    last_racers.clone_from(racers);
    if !has_just_changed || race.is_between(racers, map) {
        return;
    }
    if phase.get().0.is_mid_round() {
        commands.trigger(OpenDialog(Dialog::Ask(Question::ApplySetup)));
    } else {
        commands.trigger(NewRace::Ready);
    }
}
