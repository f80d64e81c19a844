//! `speed-up`: each of the leader's apples shortens the step.

use super::{Hooks, Twist};
use crate::rules::{Event, Item, Round, Seat};

/// The length of a step before any speeding up. Whole numbers keep every machine in agreement.
const WHOLE_STEP: u64 = 10_000;
const PERCENT_AN_APPLE: u64 = 2;

#[derive(Clone, Debug, Default)]
pub struct Tempo {
    apples: [u64; Seat::MAX],
    /// How much shorter than a whole one the next step is.
    shortening: u64,
    /// The same, summed over the steps so far.
    time_saved: u64,
}

pub struct SpeedUp;

impl Hooks for SpeedUp {
    fn name(&self) -> &'static str {
        "speed-up"
    }

    fn describe(&self, _: Twist) -> String {
        "The leader's apples quicken the game".into()
    }

    fn needs_apples(&self) -> bool {
        true
    }

    fn before_moving(&self, round: &mut Round) {
        let tempo = &mut round.twist_state.tempo;
        tempo.time_saved += tempo.shortening;
    }

    fn after_eating(&self, round: &mut Round, seat: Seat, item: &Item) {
        if !item.is_food() {
            return;
        }
        let Tempo { apples, shortening, .. } = &mut round.twist_state.tempo;
        let leads = apples.iter().all(|&other| other <= apples[seat.index()]);
        apples[seat.index()] += 1;
        if leads && *shortening < WHOLE_STEP / 2 {
            let step = (WHOLE_STEP - *shortening) * (100 - PERCENT_AN_APPLE) / 100;
            *shortening = WHOLE_STEP - step.max(WHOLE_STEP / 2);
            round.events.push(Event::SpedUp);
        }
    }
}

impl Round {
    /// How long the next step takes, as a share of the first: from 1 down to 0.5.
    pub fn step_share(&self) -> f64 {
        (WHOLE_STEP - self.twist_state.tempo.shortening) as f64 / WHOLE_STEP as f64
    }

    /// The time played, in whole steps as long as the first. The clock counts these.
    #[inline]
    pub fn elapsed(&self) -> u64 {
        self.steps - self.twist_state.tempo.time_saved.div_ceil(WHOLE_STEP)
    }
}
