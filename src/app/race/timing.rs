//! Decides how many steps of the race each frame asks for.
//!
//! At a set speed, a frame waits briefly for the steps that are due. Flat out, the task plays on
//! while the frame is drawn, and the next frame stops it and shows how far it has come.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::LiveRace;
use crate::app::settings::Settings;
use crate::app::state::{PendingState, Phase, RacePhase, Screen};
use crate::app::waking::{KeepAwake, WAKING_SLACK};
use crate::race::{Finish, Racer};

/// How long a frame may wait for the task.
const PATIENCE: Duration = Duration::from_millis(5);
/// The most time that one frame makes up for.
const CATCH_UP: Duration = Duration::from_millis(100);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, play_steps.in_set(PlayRace).run_if(in_state(Screen::Race)));
}

/// After this, the frame's steps are in the [`LiveRace`].
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct PlayRace;

#[derive(Event)]
pub struct RacerFinished(pub Finish);

fn play_steps(
    mut race: ResMut<LiveRace>,
    (settings, time): (Res<Settings>, Res<Time<Real>>),
    (mut phase, mut awake): (PendingState<RacePhase>, ResMut<KeepAwake>),
    mut commands: Commands,
) {
    let (deadline, now) = (Instant::now() + PATIENCE, phase.get().0);
    let steps_before = race.steps();
    let finishes_before: Vec<_> = race.racers().iter().map(Racer::finish).collect();
    race.stop_batch();
    race.collect_batch(deadline);

    let interval = settings.race.step_ms.interval();
    if let (Some(interval), Phase::Running | Phase::Over) = (interval, now) {
        let sleep = if settings.battery_saver { interval + WAKING_SLACK } else { Duration::ZERO };
        race.progress += time.delta().min(CATCH_UP.max(sleep)).div_duration_f32(interval);
    }
    race.shows_whole_steps = settings.battery_saver;
    let is_flat_out = now == Phase::Running && interval.is_none();
    if !race.is_thinking() {
        let due = match now {
            _ if race.is_over() => 0,
            _ if is_flat_out => u64::MAX,
            Phase::Running => race.progress as u64,
            _ => race.single_steps.min(1),
        };
        race.single_steps = race.single_steps.saturating_sub(1);
        if due > 0 || settings.overlay != race.plans().is_some() {
            race.start_batch(due, settings.overlay);
        }
    }
    if !is_flat_out {
        race.collect_batch(deadline);
    }
    // Only at a set speed is a step shown part by part.
    if interval.is_none() || (now == Phase::Paused && race.steps() > steps_before) {
        race.progress = 1.0;
    }
    if let (Some(interval), Phase::Running, false) = (interval, now, race.is_thinking()) {
        awake.expect_step(interval.mul_f32((1.0 - race.progress).max(0.0)));
    }

    for (racer, before) in race.racers().iter().zip(finishes_before) {
        if let (None, Some(finish)) = (before, racer.finish()) {
            commands.trigger(RacerFinished(finish));
        }
    }
    if race.is_over() {
        phase.set(RacePhase(Phase::Over));
    }
    let shows_last_step = now == Phase::Over && race.progress < 1.0;
    if now.is_live() || shows_last_step || race.is_thinking() || race.single_steps > 0 {
        awake.for_a_moment();
    }
}
