//! How long a snake may safely grow, under the twists that take its room away.

use super::meals;
use super::ring_forecast::RingForecast;
use super::virtual_snake::VirtualSnake;
use crate::rules::{Round, TwistKind};

/// The most of the last floor under `closing` that a snake grows to cover, in percent.
const CLOSING_COVER: usize = 80;
/// With at most this many rings to come before the clock runs out, it plans for the last floor.
/// Before that, or with no clock, it would rather score.
const RINGS_FORESEEN: u64 = 2;
/// The most of the floor that a patient snake grows to cover, in percent. Beyond that, one new item
/// in its only way out could kill it.
const PATIENT_COVER: [(TwistKind, usize); 5] = [
    (TwistKind::WARP, 40),
    (TwistKind::POISON, 50),
    (TwistKind::CLOSING, 60),
    (TwistKind::FLIP, 60),
    (TwistKind::GAPS, 40),
];

#[derive(Default)]
pub(super) struct GrowthLimit {
    /// Whether the player would sooner stall than take a risk.
    pub is_patient: bool,
    rings: RingForecast,
}

impl GrowthLimit {
    /// Whether `snake` has eaten on its way, and is now too long.
    #[inline]
    pub fn is_exceeded(&mut self, round: &Round, snake: &VirtualSnake) -> bool {
        snake.has_fed() && self.longest(round).is_some_and(|longest| snake.length > longest)
    }

    /// Whether one more meal would make `snake` too long.
    pub fn is_reached(&mut self, round: &Round, snake: &VirtualSnake) -> bool {
        self.longest(round).is_some_and(|longest| snake.length + meals::growth(round) > longest)
    }

    fn longest(&mut self, round: &Round) -> Option<usize> {
        let twists = round.rules().twists;
        let rings = if twists.has(TwistKind::CLOSING) { rings_to_come(round) } else { 0 };
        let percent = if self.is_patient {
            PATIENT_COVER
                .iter()
                .filter(|(kind, _)| twists.has(*kind))
                .map(|&(_, cover)| cover)
                .min()?
        } else {
            (1..=RINGS_FORESEEN).contains(&rings).then_some(CLOSING_COVER)?
        };
        self.rings.update(round);
        Some(self.rings.floor_after(round, rings) * percent / 100)
    }
}

/// How many rings are due before the clock runs out.
fn rings_to_come(round: &Round) -> u64 {
    let steps_left = round.rules().clock.unwrap_or(u64::MAX).saturating_sub(round.elapsed());
    let after_next = steps_left.checked_sub(round.steps_until_ring());
    after_next.map_or(0, |steps| 1 + steps / round.ring_interval())
}
