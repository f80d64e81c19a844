//! What a race remembers: who takes part, where, and how fast.

use serde::{Deserialize, Serialize};

use super::{MAX_STEP_MS, Pace, within};
use crate::ai::PlayerKind;
use crate::race::Race;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RaceSetup {
    /// By lane.
    pub racers: Vec<PlayerKind>,
    /// A name, a path or a size.
    pub map: String,
    pub step_ms: Pace,
}

impl Default for RaceSetup {
    /// A board with a published record, and four methods that look quite different on it.
    fn default() -> Self {
        use PlayerKind::*;
        Self {
            racers: vec![Solver, Pathfinder, Zigzag, Greedy],
            map: "10x10".into(),
            step_ms: Pace(16),
        }
    }
}

impl RaceSetup {
    /// Puts a player in a lane, or in the first free one, or else empties the lane. One that is
    /// racing already changes places, since twins would play the very same round.
    pub fn set_racer(&mut self, lane: usize, wanted: Option<PlayerKind>) {
        let own_lane = self.racers.iter().position(|&kind| Some(kind) == wanted);
        match (wanted, own_lane, lane < self.racers.len()) {
            (Some(_), Some(own_lane), true) => self.racers.swap(lane, own_lane),
            (Some(kind), None, true) => self.racers[lane] = kind,
            (Some(kind), None, false) => self.racers.push(kind),
            (None, _, true) => _ = self.racers.remove(lane),
            (_, _, false) => {}
        }
    }

    pub(super) fn check(&self) -> Result<(), String> {
        if !Race::RACERS.contains(&self.racers.len()) {
            let (least, most) = Race::RACERS.into_inner();
            return Err(format!("expected {least} to {most} computer players"));
        }
        within(self.step_ms.0, 0..=MAX_STEP_MS)
    }
}
