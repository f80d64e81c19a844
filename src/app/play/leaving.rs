//! Asks before a round or a race in progress gives way to the editor, a replay, a level or a menu.

use bevy::prelude::*;

use crate::app::actions::{Answered, OpenDialog};
use crate::app::state::{Destination, Dialog, PendingState, Phase, Question, RacePhase, Screen};

pub fn plugin(app: &mut App) {
    app.add_observer(leave_or_ask).add_observer(leave_if_confirmed);
}

/// Asks for the board. [`LeaveConfirmed`] follows at once between rounds, and in the middle of
/// one if the player agrees.
#[derive(Event)]
pub struct LeaveRound(pub Destination);

#[derive(Event)]
pub struct LeaveConfirmed(pub Destination);

fn leave_or_ask(
    leave: On<LeaveRound>,
    (screen, phase): (PendingState<Screen>, PendingState<Phase>),
    race_phase: PendingState<RacePhase>,
    mut commands: Commands,
) {
    let is_in_progress = match screen.get() {
        Screen::Play => phase.get().is_mid_round(),
        Screen::Race => race_phase.get().0.is_mid_round(),
        _ => false,
    };
    if is_in_progress {
        commands.trigger(OpenDialog(Dialog::Ask(Question::Leave(leave.0))));
    } else {
        commands.trigger(LeaveConfirmed(leave.0));
    }
}

fn leave_if_confirmed(answer: On<Answered>, mut commands: Commands) {
    if let Answered::Yes(Question::Leave(destination)) = *answer {
        commands.trigger(LeaveConfirmed(destination));
    }
}
