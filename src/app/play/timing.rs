//! Decides when a [`Step`] is played.
//!
//! `FixedUpdate` plays one on each tick. A step that has to wait is *overdue*: the frames go on,
//! each tries it again, and the ticks start afresh from the frame that plays it.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::{Interpolation, Round, RoundReplaced, Speed, Step};
use crate::app::actions::{Action, ScreenAction};
use crate::app::settings::Pace;
use crate::app::state::{PendingState, Phase, Screen};
use crate::app::waking::KeepAwake;

/// How much of a frame may go into steps.
const BUDGET: Duration = Duration::from_millis(12);

pub fn plugin(app: &mut App) {
    let is_running = || in_state(Phase::Running);
    app.init_resource::<StepTiming>()
        .add_systems(
            RunFixedMainLoop,
            start_budget.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
        )
        .add_systems(FixedUpdate, step_on_fixed_tick.run_if(is_running()))
        .add_systems(
            RunFixedMainLoop,
            (step_flat_out.run_if(is_running().and_then(is_flat_out)), retry_overdue_step)
                .chain()
                .in_set(Stepping)
                .in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
        )
        .add_systems(OnExit(Phase::Running), |mut timing: ResMut<StepTiming>| *timing = default())
        .add_observer(|_: On<RoundReplaced>, mut timing: ResMut<StepTiming>| *timing = default())
        .add_observer(request_single_step);
}

/// After this, the frame's steps have all been played.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stepping;

#[derive(Resource)]
pub struct StepTiming {
    /// When this frame has to stop playing steps.
    pub deadline: Instant,
    /// For how long the step that is being tried has been overdue.
    pub delay: Duration,
    /// A system of the [`Step`] sets this to have it tried again later.
    pub postponed: bool,
    overdue_since: Option<Duration>,
}

impl Default for StepTiming {
    fn default() -> Self {
        Self { deadline: Instant::now(), delay: default(), postponed: false, overdue_since: None }
    }
}

pub fn is_postponed(timing: Res<StepTiming>) -> bool {
    timing.postponed
}

pub fn is_overdue(timing: Res<StepTiming>) -> bool {
    timing.overdue_since.is_some()
}

fn is_flat_out(speed: Speed) -> bool {
    speed.pace() == Pace::FLAT_OUT
}

fn start_budget(mut timing: ResMut<StepTiming>) {
    timing.deadline = Instant::now() + BUDGET;
}

fn step_on_fixed_tick(world: &mut World) {
    let is_due = world.resource::<Interpolation>().follows_fixed_time()
        && world.resource::<StepTiming>().overdue_since.is_none();
    if is_due && !try_step(world, Duration::ZERO) {
        let now = world.resource::<Time<Real>>().elapsed();
        world.resource_mut::<StepTiming>().overdue_since = Some(now);
    }
}

fn step_flat_out(world: &mut World) {
    // No step waits for a late key at this speed.
    while try_step(world, Duration::MAX) {}
    world.resource_mut::<StepTiming>().overdue_since = None;
    world.resource_mut::<Interpolation>().hold_at(1.0);
}

fn retry_overdue_step(world: &mut World) {
    let Some(since) = world.resource::<StepTiming>().overdue_since else { return };
    world.resource_mut::<StepTiming>().deadline = Instant::now() + BUDGET;
    let is_running = *world.resource::<State<Phase>>() == Phase::Running;
    let delay = world.resource::<Time<Real>>().elapsed() - since;
    let is_played = try_step(world, delay);
    if is_played {
        world.resource_mut::<StepTiming>().overdue_since = None;
    }
    // A single step of a paused round is shown whole at once.
    world.resource_mut::<Interpolation>().hold_at(if is_played && is_running { 0.0 } else { 1.0 });
    world.resource_mut::<KeepAwake>().for_a_moment();
}

/// Plays a step, unless the round is over, the frame has no time left or the step is postponed.
fn try_step(world: &mut World, delay: Duration) -> bool {
    let is_over = world.resource::<Round>().outcome().is_some();
    let mut timing = world.resource_mut::<StepTiming>();
    if is_over || Instant::now() > timing.deadline {
        return false;
    }
    (timing.delay, timing.postponed) = (delay, false);
    world.run_schedule(Step);
    !world.resource::<StepTiming>().postponed
}

/// The step key pauses a round of computers, and each further press plays one step.
fn request_single_step(
    action: On<ScreenAction>,
    (round, time): (Res<Round>, Res<Time<Real>>),
    mut phase: PendingState<Phase>,
    mut timing: ResMut<StepTiming>,
) {
    let is_allowed = phase.get() != Phase::Over && !round.has_playing_human();
    if action.on(Screen::Play) == Some(Action::SingleStep) && is_allowed {
        if phase.get() != Phase::Running {
            timing.overdue_since = Some(time.elapsed());
        }
        phase.set(Phase::Paused);
    }
}
