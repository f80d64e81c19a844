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
    (mut screen, phase): (PendingState<Screen>, PendingState<Phase>),
    (round, info, choices): (Res<Round>, Res<RoundInfo>, Choices),
    mut commands: Commands,
) {
    let (on_welcome, phase) = (action.screen == Screen::Welcome, phase.get());
    let Some(action) = action.in_play() else { return };
    if on_welcome && !matches!(action, Action::Back | Action::Interrupt) {
        screen.set(Screen::Play);
    }
    let ask = |question| OpenDialog(Dialog::Ask(question));
    match (action, phase) {
        (Action::Steer(..), Phase::Ready) if info.has_human() && !on_welcome => {
            let is_solo_start = info.is_solo() && round.steps() == 0;
            commands.trigger(if is_solo_start {
                StartRound::AtOnce
            } else {
                StartRound::AfterCountdown
            });
        }
        (Action::Confirm | Action::StartOrPause | Action::Pause, Phase::Ready) if on_welcome => {
            commands.trigger(StartRound::UnlessSolo);
        }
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

        (Action::Restart, _) if is_being_steered(&round, phase) => {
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
