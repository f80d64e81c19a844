//! The race that is on screen, as of the last steps that have come back from its task.

use std::sync::Arc;
use std::time::Instant;

use bevy::prelude::*;

use super::batch::{Batch, Snapshot};
use crate::ai::{Plan, PlayerKind};
use crate::map::Map;
use crate::race::{Race, Racer};

/// It exists while the screen is [`Screen::Race`](crate::app::state::Screen::Race).
#[derive(Resource)]
pub struct LiveRace {
    seed: u64,
    shown: Snapshot,
    /// How often `shown` has been replaced.
    revision: u64,
    /// `None` while the batch has it.
    race: Option<Race>,
    batch: Option<Batch>,
    /// Time since the latest step was played, in steps. From 1 on, the next is due.
    pub(super) progress: f32,
    /// The battery saver shows each step whole at once.
    pub(super) shows_whole_steps: bool,
    /// How many presses of the step key are yet to be played.
    pub(super) single_steps: u64,
}

impl LiveRace {
    pub(super) fn new(map: &Arc<Map>, racers: &[PlayerKind], seed: u64) -> Self {
        let race = Race::new(map.clone(), racers, seed);
        Self {
            seed,
            shown: Snapshot::of(&race, false),
            revision: 0,
            race: Some(race),
            batch: None,
            progress: 1.0,
            shows_whole_steps: false,
            single_steps: 0,
        }
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn map(&self) -> &Arc<Map> {
        self.racers()[0].round().map()
    }

    pub fn racers(&self) -> &[Racer] {
        &self.shown.racers
    }

    /// By lane, while the overlay is on.
    pub fn plans(&self) -> Option<&[Plan]> {
        self.shown.plans.as_deref()
    }

    /// It changes whenever the racers or their plans may have.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn steps(&self) -> u64 {
        self.racers().iter().map(Racer::steps).max().unwrap_or(0)
    }

    pub fn is_over(&self) -> bool {
        self.racers().iter().all(|racer| racer.finish().is_some())
    }

    /// How much of a racer's latest step is shown, from 0 to 1.
    pub fn fraction(&self, racer: &Racer) -> f32 {
        let is_moving = racer.steps() == self.steps() && !self.shows_whole_steps;
        if is_moving { self.progress.min(1.0) } else { 1.0 }
    }

    /// Whether it was made from these choices.
    pub fn is_between(&self, racers: &[PlayerKind], map: &Arc<Map>) -> bool {
        Arc::ptr_eq(self.map(), map) && self.racers().iter().map(Racer::kind).eq(racers.to_vec())
    }

    /// Whether a task is playing steps that are not shown yet.
    pub fn is_thinking(&self) -> bool {
        self.batch.is_some()
    }

    /// Has a task play up to that many steps, unless one is at work already.
    pub(super) fn start_batch(&mut self, steps: u64, wants_plans: bool) {
        if let Some(race) = self.race.take() {
            self.batch = Some(Batch::start(race, steps, wants_plans));
        }
    }

    pub(super) fn stop_batch(&self) {
        self.batch.iter().for_each(Batch::stop);
    }

    /// Shows what the task has played, if it is done by `deadline`.
    pub(super) fn collect_batch(&mut self, deadline: Instant) {
        let Some((race, shown)) = self.batch.as_mut().and_then(|it| it.finish_by(deadline)) else {
            return;
        };
        let steps_before = self.steps();
        (self.race, self.batch, self.shown) = (Some(race), None, shown);
        self.revision += 1;
        if self.steps() > steps_before {
            self.progress = self.progress.fract();
        }
    }
}
