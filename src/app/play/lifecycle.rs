//! Starting, pausing, restarting and quitting: what each action does in each phase of a round.

use std::time::Duration;

use bevy::prelude::*;

use super::{Round, Terms, clock, deal, handover, input};
use crate::app::controls::Action;
use crate::app::settings::Pace;
use crate::app::state::{AfterSave, Dialog, Phase, Question, Screen, Switch};
use crate::app::ui::editor::Editor;

/// A countdown's three beats: slower at the start, when players have to find their snakes.
const FIRST_BEAT: Duration = Duration::from_millis(700);
const RESUMING_BEAT: Duration = Duration::from_millis(400);
const BEATS: u32 = 3;

pub fn plugin(app: &mut App) {
    app.init_resource::<Countdown>()
        .add_systems(Update, count_down.run_if(in_state(Phase::Countdown)));
}

#[derive(Resource, Default)]
pub struct Countdown {
    left: Duration,
    beat: Duration,
}

impl Countdown {
    /// The number to show: 3, 2, 1, and then 0.
    pub fn beats_left(&self) -> u32 {
        self.left.div_duration_f64(self.beat).ceil() as u32
    }
}

pub fn obey(
    In(action): In<Action>,
    (mut screen, phase, mut dialog): (Switch<Screen>, Switch<Phase>, Switch<Dialog>),
    (round, terms): (Res<Round>, Res<Terms>),
    editor: Option<Res<Editor>>,
    mut commands: Commands,
) {
    let phase = phase.get();
    let at_stake = phase.is_mid_round() && round.has_living_human();
    let unsaved = editor.is_some_and(|editor| !editor.draft.is_saved());
    let mut ask = |question| {
        dialog.set(Dialog::Ask(question));
        commands.run_system_cached(pause);
    };
    match action {
        Action::Quit if unsaved => return ask(Question::SaveMap(AfterSave::Quit)),
        // R and Q lie next to WASD, so a slip of the finger must not end a round.
        Action::Quit if at_stake && phase.is_live() => return ask(Question::Quit),
        Action::Restart if at_stake && phase.is_live() => return ask(Question::Restart),
        Action::Rearrange if phase.is_mid_round() => return ask(Question::Rearrange),
        Action::Quit => return commands.trigger(Action::QuitAtOnce),
        Action::Back | Action::Interrupt if screen.get() == Screen::Welcome => return,
        _ => {}
    }
    let welcomed = screen.get() == Screen::Welcome;
    if welcomed {
        screen.set(Screen::Play);
    }
    match (action, phase) {
        (Action::Steer(human, direction), Phase::Ready | Phase::Countdown | Phase::Running) => {
            commands.run_system_cached_with(input::queue_turn, (human, direction));
            if phase == Phase::Ready && terms.is_solo() && round.steps() == 0 && !welcomed {
                commands.run_system_cached(start_at_once);
            } else if phase == Phase::Ready && terms.has_human() && !welcomed {
                commands.run_system_cached(go);
            }
        }
        (Action::Confirm | Action::StartOrPause | Action::Pause, Phase::Ready) if welcomed => {
            commands.run_system_cached(go_unless_solo)
        }
        (Action::Confirm | Action::StartOrPause | Action::Pause, Phase::Ready | Phase::Paused)
        | (Action::Back, Phase::Paused) => {
            commands.run_system_cached(go);
        }
        (Action::Confirm, Phase::Running)
            if terms.has_human() && !terms.has_living_owner(&round) =>
        {
            commands.insert_resource(Pace::FLAT_OUT)
        }
        (Action::Pause | Action::StartOrPause | Action::Back, _) if phase.is_live() => {
            commands.run_system_cached(pause)
        }
        (Action::Interrupt, _) if at_stake => commands.run_system_cached(pause),
        (Action::Restart, _) | (Action::Confirm | Action::StartOrPause, Phase::Over) => {
            commands.run_system_cached(restart)
        }
        (Action::Rearrange, _) => commands.run_system_cached(rearrange),
        (Action::HandOver(seat), _) if phase != Phase::Over => {
            commands.run_system_cached_with(handover::toggle, seat)
        }
        (Action::SingleStep, _) if phase != Phase::Over && !round.has_living_human() => {
            commands.run_system_cached(single_step)
        }
        _ => {}
    }
}

/// Sets a ready or paused round moving, after a countdown if a human is steering.
pub fn go(round: Res<Round>, mut countdown: ResMut<Countdown>, mut phase: Switch<Phase>) {
    let beat =
        if round.steps() == 0 && round.snakes().len() > 1 { FIRST_BEAT } else { RESUMING_BEAT };
    *countdown = Countdown { left: beat * BEATS, beat };
    if phase.get() != Phase::Over {
        phase.set(if round.has_living_human() { Phase::Countdown } else { Phase::Running });
    }
}

/// A lone human's round starts on their first direction key.
pub fn go_unless_solo(terms: Res<Terms>, mut commands: Commands) {
    if !terms.is_solo() {
        commands.run_system_cached(go);
    }
}

pub fn start_at_once(mut screen: Switch<Screen>, mut phase: Switch<Phase>) {
    screen.set(Screen::Play);
    if phase.get() == Phase::Ready {
        phase.set(Phase::Running);
    }
}

pub fn pause(mut phase: Switch<Phase>, mut commands: Commands) {
    if phase.get().is_live() {
        phase.set(Phase::Paused);
        commands.run_system_cached(input::forget_turns);
    }
}

/// A new round with the same choices, under way as soon as it can be.
pub fn restart(mut commands: Commands) {
    commands.run_system_cached(deal::deal);
    commands.run_system_cached(go_unless_solo);
}

/// A new round that waits to be started, on the play screen.
pub fn rearrange(mut screen: Switch<Screen>, mut commands: Commands) {
    screen.set(Screen::Play);
    commands.run_system_cached(deal::deal);
}

pub fn single_step(mut phase: Switch<Phase>, mut commands: Commands) {
    if phase.get() != Phase::Running {
        commands.run_system_cached(clock::single_step);
    }
    phase.set(Phase::Paused);
}

fn count_down(mut countdown: ResMut<Countdown>, time: Res<Time<Real>>, mut phase: Switch<Phase>) {
    // A stall, as when shaders are first compiled, must not swallow the countdown.
    countdown.left = countdown.left.saturating_sub(time.delta().min(RESUMING_BEAT / 2));
    if phase.get() == Phase::Countdown && countdown.beats_left() == 0 {
        phase.set(Phase::Running);
    }
}
