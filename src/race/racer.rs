//! How one player is doing in a race.

use super::LengthCurve;
use crate::ai::PlayerKind;
use crate::grid::Direction;
use crate::rules::{Cause, Ending, Round, Seat, SeededFood, Snake};

/// One player's round, and its length so far.
#[derive(Clone, Debug)]
pub struct Racer {
    kind: PlayerKind,
    round: Round,
    curve: LengthCurve,
    remark: Option<&'static str>,
}

/// Why a racer has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    Cleared,
    Died(Cause),
    Stalled,
    /// The player has panicked.
    Failed,
}

impl Racer {
    pub(super) fn new(kind: PlayerKind, round: Round) -> Self {
        let curve = LengthCurve::new(round.snake(Seat::FIRST).length());
        Self { kind, round, curve, remark: None }
    }

    pub(super) fn step(
        &mut self,
        direction: Direction,
        food: &mut SeededFood,
        remark: Option<&'static str>,
    ) {
        self.round.step(&[direction], food);
        self.curve.push(self.length());
        self.remark = remark;
    }

    pub(super) fn fail(&mut self) {
        self.round.quit();
    }

    pub fn kind(&self) -> PlayerKind {
        self.kind
    }

    pub fn round(&self) -> &Round {
        &self.round
    }

    pub fn snake(&self) -> &Snake {
        self.round.snake(Seat::FIRST)
    }

    pub fn length(&self) -> usize {
        self.snake().length()
    }

    pub fn steps(&self) -> u64 {
        self.round.steps()
    }

    pub fn curve(&self) -> &LengthCurve {
        &self.curve
    }

    /// The player's latest [remark](crate::ai::Player::remark).
    pub fn remark(&self) -> Option<&'static str> {
        self.remark
    }

    /// `None` while it plays on.
    pub fn finish(&self) -> Option<Finish> {
        Some(match (self.round.outcome()?.ending, self.snake().death()) {
            (_, Some(death)) => Finish::Died(death.cause),
            (Ending::Cleared, _) => Finish::Cleared,
            (Ending::Stalled, _) => Finish::Stalled,
            _ => Finish::Failed,
        })
    }
}
