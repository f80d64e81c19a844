//! Plays some steps of a race on another thread, so that no frame waits for a player to think.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use bevy::tasks::{AsyncComputeTaskPool, Task};

use crate::ai::Plan;
use crate::app::tasks::block_until;
use crate::race::{Race, Racer};

/// A copy of what is shown, for the frames in which a task has the race.
pub struct Snapshot {
    pub racers: Vec<Racer>,
    pub plans: Option<Vec<Plan>>,
}

impl Snapshot {
    pub fn of(race: &Race, wants_plans: bool) -> Self {
        Self { racers: race.racers().to_vec(), plans: wants_plans.then(|| race.plans()) }
    }
}

pub struct Batch {
    task: Task<(Race, Snapshot)>,
    should_stop: Arc<AtomicBool>,
}

impl Batch {
    pub fn start(mut race: Race, steps: u64, wants_plans: bool) -> Self {
        let should_stop = Arc::new(AtomicBool::new(false));
        let is_stopped = should_stop.clone();
        let task = AsyncComputeTaskPool::get().spawn(async move {
            for _ in 0..steps {
                race.step();
                if race.is_over() || is_stopped.load(Ordering::Relaxed) {
                    break;
                }
            }
            let shown = Snapshot::of(&race, wants_plans);
            (race, shown)
        });
        Self { task, should_stop }
    }

    /// Makes the step that is being played the last.
    pub fn stop(&self) {
        self.should_stop.store(true, Ordering::Relaxed);
    }

    pub fn finish_by(&mut self, deadline: Instant) -> Option<(Race, Snapshot)> {
        block_until(&mut self.task, deadline)
    }
}

/// Dropping a task does not interrupt its loop.
impl Drop for Batch {
    fn drop(&mut self) {
        self.stop();
    }
}
