//! Starting, pausing, restarting and ending a round. Each is an event that changes the [`Phase`].
//!
//! ```text
//! NewRound → Ready ─StartRound→ Countdown → Running ─the rules→ Over, with RoundEnded
//!                                   ↑          │
//!                               StartRound  PauseRound
//!                                   └─ Paused ←┘
//! ```

use bevy::prelude::*;

use super::{Countdown, NewRound, Round, RoundInfo};
use crate::app::actions::OpenDialog;
use crate::app::state::{PendingState, Phase};
use crate::level::Level;

pub fn plugin(app: &mut App) {
    app.add_observer(start_round)
        .add_observer(pause_round)
        .add_observer(restart_round)
        .add_observer(|_: On<OpenDialog>, mut commands: Commands| commands.trigger(PauseRound));
}

/// Sets a ready or paused round moving.
#[derive(Event, Clone, Copy, PartialEq)]
pub enum StartRound {
    /// There is a countdown only if a human is steering.
    AfterCountdown,
    /// The same, but a lone human's round stays ready until their first direction key.
    UnlessSolo,
    AtOnce,
}

/// Pauses the round, if it is moving or about to.
#[derive(Event)]
pub struct PauseRound;

/// A new round with the same choices, under way as soon as it can be.
#[derive(Event)]
pub struct RestartRound;

/// The round has ended, or is being left.
#[derive(Event)]
pub struct RoundEnded;

fn start_round(
    start: On<StartRound>,
    (round, info): (Res<Round>, Res<RoundInfo>),
    mut countdown: ResMut<Countdown>,
    mut phase: PendingState<Phase>,
) {
    if phase.get() == Phase::Over || (*start == StartRound::UnlessSolo && info.starts_on_steering())
    {
        return;
    }
    if *start != StartRound::AtOnce && round.has_playing_human() {
        *countdown = Countdown::before(&round);
        phase.set(Phase::Countdown);
    } else {
        phase.set(Phase::Running);
    }
}

fn pause_round(_: On<PauseRound>, mut phase: PendingState<Phase>) {
    if phase.get().is_live() {
        phase.set(Phase::Paused);
    }
}

fn restart_round(_: On<RestartRound>, mut commands: Commands) {
    commands.trigger(NewRound);
    commands.trigger(StartRound::UnlessSolo);
}

/// The last system of a step.
pub fn end_round_if_over(
    (mut round, info): (ResMut<Round>, Res<RoundInfo>),
    mut phase: PendingState<Phase>,
    mut commands: Commands,
) {
    // Nobody should have to watch the computers finish before trying again.
    if info.level().is_some() && Level::is_lost(&round) {
        round.quit();
    }
    if round.outcome().is_some() {
        phase.set(Phase::Over);
        commands.trigger(RoundEnded);
    }
}
