//! How far the drawn snakes are between the last step's cells and this step's.

use std::time::Duration;

use bevy::prelude::*;

use super::timing::{Stepping, is_overdue};
use super::{RoundReplaced, Speed};
use crate::app::settings::{Pace, Settings};
use crate::app::state::Phase;
use crate::app::waking::KeepAwake;

pub fn plugin(app: &mut App) {
    app.init_resource::<Interpolation>()
        .add_systems(
            RunFixedMainLoop,
            interpolate
                .in_set(RunFixedMainLoopSystems::AfterFixedMainLoop)
                .after(Stepping)
                .run_if(not(is_overdue)),
        )
        .add_systems(OnExit(Phase::Running), |mut it: ResMut<Interpolation>| it.hold())
        .add_observer(|_: On<RoundReplaced>, mut it: ResMut<Interpolation>| it.hold_at(1.0));
}

#[derive(Resource)]
pub struct Interpolation {
    fraction: f32,
    /// Bevy's fixed time runs on through a pause, so it has to be set to `fraction` again.
    follows_fixed_time: bool,
    /// The battery saver shows each step whole at once.
    is_off: bool,
}

impl Default for Interpolation {
    fn default() -> Self {
        Self { fraction: 1.0, follows_fixed_time: false, is_off: false }
    }
}

impl Interpolation {
    /// How much of the latest step is shown, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        if self.is_off { 1.0 } else { self.fraction }
    }

    pub(super) fn follows_fixed_time(&self) -> bool {
        self.follows_fixed_time
    }

    /// Stops following the fixed time, until a frame of play goes on from here.
    pub(super) fn hold(&mut self) {
        self.follows_fixed_time = false;
    }

    pub(super) fn hold_at(&mut self, fraction: f32) {
        (self.fraction, self.follows_fixed_time) = (fraction, false);
    }
}

fn interpolate(
    mut interpolation: ResMut<Interpolation>,
    mut fixed: ResMut<Time<Fixed>>,
    (phase, time): (Res<State<Phase>>, Res<Time<Virtual>>),
    (speed, settings): (Speed, Res<Settings>),
    mut awake: ResMut<KeepAwake>,
) {
    let (interval, Interpolation { fraction, follows_fixed_time, is_off }) =
        (fixed.timestep(), &mut *interpolation);
    *is_off = settings.battery_saver;
    match **phase {
        Phase::Running if *follows_fixed_time => {
            *fraction = fixed.overstep_fraction();
            awake.expect_step(interval.saturating_sub(fixed.overstep()));
        }
        Phase::Running if speed.pace() != Pace::FLAT_OUT => {
            fixed.discard_overstep(Duration::MAX);
            // At a fraction of 1 the next step is due, so a round's first comes without delay.
            fixed.accumulate_overstep(interval.mul_f32(*fraction));
            *follows_fixed_time = true;
        }
        Phase::Over => *fraction = (*fraction + time.delta().div_duration_f32(interval)).min(1.0),
        _ => {}
    }
}
