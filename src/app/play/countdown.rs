//! The 3, 2, 1 before snakes move.

use std::time::Duration;

use bevy::prelude::*;

use super::Round;
use crate::app::state::{PendingState, Phase};

/// How long each number shows. At a round's start, players have to find their snakes first.
const AT_START: Duration = Duration::from_millis(700);
const ON_RESUMING: Duration = Duration::from_millis(400);
const FIRST_NUMBER: u32 = 3;

pub fn plugin(app: &mut App) {
    app.init_resource::<Countdown>()
        .add_systems(Update, count_down.run_if(in_state(Phase::Countdown)));
}

#[derive(Resource, Default)]
pub struct Countdown {
    left: Duration,
    per_number: Duration,
}

impl Countdown {
    pub(super) fn before(round: &Round) -> Self {
        let is_start = round.steps() == 0 && round.snakes().len() > 1;
        let per_number = if is_start { AT_START } else { ON_RESUMING };
        Self { left: per_number * FIRST_NUMBER, per_number }
    }

    /// The number to show: 3, 2, 1, and then 0.
    pub fn number(&self) -> u32 {
        self.left.div_duration_f64(self.per_number).ceil() as u32
    }
}

fn count_down(
    mut countdown: ResMut<Countdown>,
    time: Res<Time<Real>>,
    mut phase: PendingState<Phase>,
) {
    // One long frame, as when shaders are first compiled, must not use up the countdown.
    countdown.left = countdown.left.saturating_sub(time.delta().min(ON_RESUMING / 2));
    if phase.get() == Phase::Countdown && countdown.number() == 0 {
        phase.set(Phase::Running);
    }
}
