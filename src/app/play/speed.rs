//! How fast the round on the board is played.

use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::{Human, Interpolation, Round, RoundInfo, Source};
use crate::app::settings::{Pace, Settings};
use crate::app::waking::WAKING_SLACK;

/// The most time that one frame makes up for, unless a step is longer.
const CATCH_UP: Duration = Duration::from_millis(50);

pub fn plugin(app: &mut App) {
    app.add_systems(
        RunFixedMainLoop,
        set_timestep.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
    )
    .add_observer(set_pace)
    .add_observer(restore_own_speed);
}

/// Changes the speed of a replay, or of a round in which no human steers.
#[derive(Event)]
pub struct SetPace(pub Pace);

/// The speed in force. It is worked out, so that no copy of it can go stale.
#[derive(SystemParam)]
pub struct Speed<'w> {
    info: Res<'w, RoundInfo>,
    settings: Res<'w, Settings>,
}

impl Speed<'_> {
    pub fn pace(&self) -> Pace {
        if has_watch_speed(&self.info) {
            return self.settings.watch_step_ms;
        }
        self.info.pace_override.unwrap_or(Pace(self.info.step_ms))
    }
}

/// All free rounds of computers share one speed, which the settings remember.
fn has_watch_speed(info: &RoundInfo) -> bool {
    !info.has_human() && matches!(info.source, Source::Settings | Source::Editor)
}

fn set_pace(wanted: On<SetPace>, mut info: ResMut<RoundInfo>, mut settings: ResMut<Settings>) {
    if has_watch_speed(&info) {
        settings.watch_step_ms = wanted.0;
    } else {
        info.pace_override = Some(wanted.0);
    }
}

fn restore_own_speed(_: On<Add<Human>>, mut info: ResMut<RoundInfo>) {
    info.pace_override = None;
}

fn set_timestep(
    (speed, round): (Speed, Res<Round>),
    mut interpolation: ResMut<Interpolation>,
    mut fixed: ResMut<Time<Fixed>>,
    mut game_time: ResMut<Time<Virtual>>,
    mut last_interval: Local<Duration>,
) {
    let Some(interval) = speed.pace().interval() else { return };
    // After a stall, the game goes on from where it was, with no burst of unseen steps.
    let slack = if speed.settings.battery_saver { WAKING_SLACK } else { Duration::ZERO };
    game_time.set_max_delta(interval.max(CATCH_UP) + slack);
    if std::mem::replace(&mut *last_interval, interval) != interval {
        interpolation.hold();
    }
    // The twist `speed-up` changes it so little at a time that the snakes need not be held.
    fixed.set_timestep(interval.mul_f64(round.step_share()));
}
