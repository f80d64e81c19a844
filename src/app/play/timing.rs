//! Decides when a [`Step`] is played.
//!
//! `FixedUpdate` sets the beat. A step that cannot be played on the beat is *owed*: the frames go
//! on, each tries it again, and the beat restarts from the frame that plays it.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::{Human, Round, RoundEnded, RoundReplaced, Seated, Step, ai};
use crate::app::settings::Pace;
use crate::app::state::Phase;
use crate::app::window::Awake;

/// How long a fatal step waits for a lone human's late key.
const GRACE: Duration = Duration::from_millis(80);
/// How much of a frame may go into steps.
const BUDGET: Duration = Duration::from_millis(12);
/// The most time that one frame makes up for, unless a step is longer.
const CATCH_UP: Duration = Duration::from_millis(50);

pub fn plugin(app: &mut App) {
    let after_the_beat = (off_the_beat, glide)
        .chain()
        .in_set(Stepping)
        .in_set(RunFixedMainLoopSystems::AfterFixedMainLoop);
    app.init_resource::<Clock>()
        .add_systems(
            RunFixedMainLoop,
            (begin_frame.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop), after_the_beat),
        )
        .add_systems(FixedUpdate, on_the_beat.run_if(in_state(Phase::Running)))
        .add_systems(OnExit(Phase::Running), |mut clock: ResMut<Clock>| {
            (clock.ticking, clock.owed_since) = (false, None)
        })
        .add_observer(|_: On<RoundReplaced>, mut clock: ResMut<Clock>| *clock = default());
}

/// After this, the frame's steps have all been played.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stepping;

#[derive(Resource)]
pub struct Clock {
    /// How much of the latest step has been shown, from 0 to 1.
    glide: f32,
    /// Whether Bevy's fixed time is in step with `glide`. It runs on through a pause.
    ticking: bool,
    owed_since: Option<Duration>,
    /// When this frame has to stop playing steps.
    deadline: Instant,
}

impl Default for Clock {
    fn default() -> Self {
        Self { glide: 1.0, ticking: false, owed_since: None, deadline: Instant::now() }
    }
}

impl Clock {
    /// How far the snakes have come from their last cells to their present ones, from 0 to 1.
    pub fn glide(&self) -> f32 {
        self.glide
    }
}

/// Plays one step of a paused round.
pub fn single_step(mut clock: ResMut<Clock>, time: Res<Time<Real>>) {
    clock.owed_since = Some(time.elapsed());
}

fn begin_frame(
    pace: Res<Pace>,
    mut clock: ResMut<Clock>,
    mut fixed: ResMut<Time<Fixed>>,
    mut game_time: ResMut<Time<Virtual>>,
) {
    clock.deadline = Instant::now() + BUDGET;
    if let Some(interval) = pace.interval().filter(|&interval| interval != fixed.timestep()) {
        fixed.set_timestep(interval);
        // After a stall, the game goes on from where it was, with no burst of unseen steps.
        game_time.set_max_delta(interval.max(CATCH_UP));
        clock.ticking = false;
    }
}

fn on_the_beat(world: &mut World) {
    let clock = world.resource::<Clock>();
    if clock.ticking && clock.owed_since.is_none() && !try_step(world, Duration::ZERO) {
        world.resource_mut::<Clock>().owed_since = Some(world.resource::<Time<Real>>().elapsed());
    }
}

fn off_the_beat(world: &mut World) {
    let running = *world.resource::<State<Phase>>() == Phase::Running;
    let now = world.resource::<Time<Real>>().elapsed();
    if running && *world.resource::<Pace>() == Pace::FLAT_OUT {
        while try_step(world, GRACE) {}
        *world.resource_mut::<Clock>() = default();
    } else if let Some(since) = world.resource::<Clock>().owed_since {
        world.resource_mut::<Clock>().deadline = Instant::now() + BUDGET;
        if try_step(world, now - since) {
            let glide = if running { 0.0 } else { 1.0 };
            *world.resource_mut::<Clock>() = Clock { glide, ..default() };
        }
        world.resource_mut::<Awake>().for_a_moment();
    }
}

fn glide(
    mut clock: ResMut<Clock>,
    mut fixed: ResMut<Time<Fixed>>,
    phase: Res<State<Phase>>,
    pace: Res<Pace>,
    time: Res<Time<Virtual>>,
) {
    let interval = fixed.timestep();
    match **phase {
        _ if clock.owed_since.is_some() => clock.glide = 1.0,
        Phase::Running if clock.ticking => clock.glide = fixed.overstep_fraction(),
        Phase::Running if *pace != Pace::FLAT_OUT => {
            fixed.discard_overstep(Duration::MAX);
            // At a glide of 1 the next step is due, so a round's first comes without delay.
            fixed.accumulate_overstep(interval.mul_f32(clock.glide));
            clock.ticking = true;
        }
        Phase::Over => {
            clock.glide = (clock.glide + time.delta().div_duration_f32(interval)).min(1.0)
        }
        _ => {}
    }
}

/// Plays a step, unless the round is over or there is a reason to wait.
fn try_step(world: &mut World, waited: Duration) -> bool {
    let (round, deadline) = (world.resource::<Round>(), world.resource::<Clock>().deadline);
    let slow = ai::may_be_slow(round);
    let wait = round.outcome().is_some()
        || Instant::now() > deadline
        || (waited < GRACE
            && round.has_living_human()
            && world.run_system_cached(lone_human_is_doomed).unwrap_or(false))
        || (slow && !world.run_system_cached_with(ai::think_aside, deadline).unwrap_or(true));
    if wait {
        return false;
    }
    world.run_schedule(Step);
    if world.resource::<Round>().outcome().is_some() {
        world.resource_mut::<NextState<Phase>>().set(Phase::Over);
        world.trigger(RoundEnded);
    }
    true
}

/// Among several humans, waiting for one would jolt the others.
fn lone_human_is_doomed(round: Res<Round>, humans: Query<(&Seated, &Human)>) -> bool {
    let mut living = humans.iter().filter(|(seat, _)| round.living().contains(seat.0));
    match (living.next(), living.next()) {
        (Some((&Seated(seat), human)), None) => {
            human.next_turn().is_none() && round.is_fatal(seat, round.snake(seat).heading())
        }
        _ => false,
    }
}
