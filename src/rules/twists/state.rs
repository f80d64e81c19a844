//! What the twists keep in a round from step to step.

use super::{closing, goal, lives, poison, runaway, scissors, speed_up, timer, warp};
use crate::rules::Seat;

/// A part for each twist that needs one. It stays empty while its twist is off.
#[derive(Clone, Debug, Default)]
pub struct TwistState {
    pub(super) timers: timer::Timers,
    pub(super) longest: scissors::Longest,
    pub(super) toadstools: poison::Toadstools,
    pub(super) tempo: speed_up::Tempo,
    pub(super) rings: closing::Rings,
    pub(super) pairs: warp::Pairs,
    pub(super) drifts: runaway::Drifts,
    pub(super) lives: [lives::Life; Seat::MAX],
    pub(super) splits: [goal::Splits; Seat::MAX],
}
