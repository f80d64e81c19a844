//! One round of a level: its stars, and where the player goes from it.

use bevy::prelude::*;

use super::progress::ChangeProgress;
use super::{Calendar, PlayLevel, PlayerProgress, ShownPack, Today};
use crate::app::actions::{Action, ScreenAction};
use crate::app::play::{
    ChosenLevel, Demonstrate, LeaveRound, NewRound, Round, RoundEnded, RoundInfo, RoundReplaced,
    StartRound,
};
use crate::app::state::{Destination, Dialog, PendingState, Phase, Screen};
use crate::level::Finish;
use crate::store::ProgressChange;
use crate::store::packs::Place;

pub fn plugin(app: &mut App) {
    app.init_resource::<LevelResult>()
        .add_observer(score_attempt)
        .add_observer(begin_attempt)
        .add_observer(handle_action)
        .add_observer(continue_level)
        .add_observer(leave_level)
        .add_observer(show_me);
}

/// What came of the level on the board.
#[derive(Resource, Default)]
pub struct LevelResult {
    /// What the round earned. `None` unless it was finished, and by the player alone.
    pub earned: Option<Finish>,
    /// The best before this round.
    pub earlier: Option<Finish>,
    /// The level to go on to.
    pub next: Option<Place>,
}

impl LevelResult {
    /// The best so far, this round included.
    pub fn best(&self) -> Option<Finish> {
        self.earlier.into_iter().chain(self.earned).reduce(Finish::best_of)
    }
}

/// Goes on from a result: to the next level, or to another try at this one.
#[derive(Event)]
pub struct ContinueLevel;

/// Goes back to the level's pack, or to the calendar.
#[derive(Event)]
pub struct LeaveLevel;

/// Has the computer play the level from its start, with its plan drawn.
#[derive(Event)]
pub struct ShowMe;

/// Finding a best goes through the whole pack, which is too much for every frame.
fn begin_attempt(
    _: On<RoundReplaced>,
    (info, progress): (Res<RoundInfo>, Res<PlayerProgress>),
    mut result: ResMut<LevelResult>,
) {
    let earlier = info.level().and_then(|level| progress.best(&level.place));
    *result = LevelResult { earlier, ..default() };
}

fn score_attempt(
    _: On<RoundEnded>,
    (round, info): (Res<Round>, Res<RoundInfo>),
    (progress, today): (Res<PlayerProgress>, Res<Today>),
    mut result: ResMut<LevelResult>,
    mut commands: Commands,
) {
    let (Some(ChosenLevel { place, .. }), Some(finish)) = (info.level(), info.earned(&round))
    else {
        return;
    };
    let change = ProgressChange::Finished { place: place.clone(), finish, date: today.0 };
    let next = match place {
        Place::InPack(pack, index) => {
            pack.playable_after(*index).map(|it| Place::InPack(pack.clone(), it))
        }
        Place::Day(_) => None,
    };
    *result = LevelResult { earned: Some(finish), earlier: progress.best(place), next };
    commands.trigger(ChangeProgress(change));
}

fn handle_action(
    action: On<ScreenAction>,
    (info, phase): (Res<RoundInfo>, PendingState<Phase>),
    mut commands: Commands,
) {
    let Some(action) = action.on(Screen::Play).filter(|_| info.level().is_some()) else { return };
    match (action, phase.get()) {
        (Action::Confirm | Action::StartOrPause, Phase::Over) => commands.trigger(ContinueLevel),
        // Whoever has seen enough of a demonstration takes their turn.
        (Action::Confirm, _) if info.is_demonstration() => commands.trigger(NewRound),
        (Action::Back, Phase::Ready | Phase::Over) => commands.trigger(LeaveLevel),
        _ => {}
    }
}

fn continue_level(_: On<ContinueLevel>, result: Res<LevelResult>, mut commands: Commands) {
    match (&result.next, result.earned) {
        (Some(next), _) => commands.trigger(PlayLevel(next.clone())),
        (None, Some(_)) => commands.trigger(LeaveLevel),
        (None, None) => commands.trigger(NewRound),
    }
}

fn leave_level(
    _: On<LeaveLevel>,
    (info, result): (Res<RoundInfo>, Res<LevelResult>),
    mut commands: Commands,
) {
    let Some(level) = info.level() else { return };
    let screen = match result.next.clone().unwrap_or(level.place.clone()) {
        Place::InPack(pack, selected) => {
            commands.insert_resource(ShownPack { pack, selected });
            Screen::Pack
        }
        Place::Day(date) => {
            commands.insert_resource(Calendar::at(date));
            Screen::Calendar
        }
    };
    commands.trigger(LeaveRound(Destination::Menu(screen)));
}

fn show_me(_: On<ShowMe>, mut dialog: PendingState<Dialog>, mut commands: Commands) {
    dialog.set(Dialog::None);
    commands.trigger(Demonstrate);
    commands.trigger(StartRound::AtOnce);
}
