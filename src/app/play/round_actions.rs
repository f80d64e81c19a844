//! Which action starts, pauses or restarts the round in which phase, and when to ask first.

use bevy::prelude::*;

use super::{Choices, NewRound, PauseRound, RestartRound, Round, RoundInfo, SetPace, StartRound};
use crate::app::actions::{Action, Answered, OpenDialog, QuitRequested, ScreenAction};
use crate::app::settings::Pace;
use crate::app::state::{Dialog, PendingState, Phase, Question, Screen};

pub fn plugin(app: &mut App) {
    app.add_observer(handle_action).add_observer(handle_answer).add_observer(ask_before_quitting);
}

fn handle_action(
    action: On<ScreenAction>,
    phase: PendingState<Phase>,
    (round, info, choices): (Res<Round>, Res<RoundInfo>, Choices),
    mut commands: Commands,
) {
    let (Some(action), phase) = (action.on(Screen::Play), phase.get()) else { return };
    let ask = |question| OpenDialog(Dialog::Ask(question));
    match (action, phase) {
        (Action::Steer(..), Phase::Ready) if info.has_human() => {
            let is_at_once = info.starts_on_steering() && round.steps() == 0;
            commands.trigger(if is_at_once {
                StartRound::AtOnce
            } else {
                StartRound::AfterCountdown
            });
        }
        // The campaign says where these lead.
        (Action::Confirm, _) if info.is_demonstration() => {}
        (Action::Confirm | Action::StartOrPause, Phase::Over) if info.level().is_some() => {}

        (Action::Confirm | Action::StartOrPause | Action::Pause, Phase::Ready | Phase::Paused)
        | (Action::Back, Phase::Paused) => commands.trigger(StartRound::AfterCountdown),

        (Action::Pause | Action::StartOrPause | Action::Back, _) if phase.is_live() => {
            commands.trigger(PauseRound);
        }
        (Action::Interrupt, _) if round.has_playing_human() => commands.trigger(PauseRound),

        // Once every human is out, they can skip to the result.
        (Action::Confirm, Phase::Running)
            if info.has_human() && !info.has_playing_owner(&round) =>
        {
            commands.trigger(SetPace(Pace::FLAT_OUT));
        }

        // A level is short, and is often tried again.
        (Action::Restart, _) if is_being_steered(&round, phase) && info.level().is_none() => {
            commands.trigger(ask(Question::Restart));
        }
        (Action::Restart, _) | (Action::Confirm | Action::StartOrPause, Phase::Over) => {
            commands.trigger(RestartRound);
        }

        (Action::ApplySetup, _) if phase.is_mid_round() => {
            commands.trigger(ask(Question::ApplySetup));
        }
        // A map that is still being read gets its round when it arrives.
        (Action::ApplySetup, _) if !choices.are_loading() => commands.trigger(NewRound),
        _ => {}
    }
}

fn handle_answer(answer: On<Answered>, mut commands: Commands) {
    match *answer {
        Answered::Yes(Question::Restart) => commands.trigger(RestartRound),
        Answered::Yes(Question::ApplySetup) => commands.trigger(NewRound),
        _ => {}
    }
}

fn ask_before_quitting(
    mut request: On<QuitRequested>,
    (screen, phase): (PendingState<Screen>, PendingState<Phase>),
    round: Res<Round>,
) {
    if screen.get() == Screen::Play && is_being_steered(&round, phase.get()) {
        request.question.get_or_insert(Question::Quit);
    }
}

/// R and Q lie next to WASD, so they ask first while a hand is on those keys.
fn is_being_steered(round: &Round, phase: Phase) -> bool {
    phase.is_live() && round.has_playing_human()
}
