//! `goal=N`: the first to N points wins.

use super::{Hooks, Twist, TwistKind, TwistNumber};
use crate::rules::{Ending, Event, Outcome, Round, Seat, Seats};

/// The time at which a snake passed each of the [`Round::split_scores`] so far.
pub type Splits = Vec<u64>;

const SPLITS: usize = 5;

pub struct Goal;

impl Hooks for Goal {
    fn name(&self) -> &'static str {
        "goal"
    }

    fn describe(&self, twist: Twist) -> String {
        match twist.number() {
            1 => "The first point wins".into(),
            points => format!("The first to {points} points wins"),
        }
    }

    fn number(&self) -> Option<TwistNumber> {
        Some(TwistNumber { default: 25, range: 1..=u16::MAX })
    }

    fn after_colliding(&self, round: &mut Round, _: Twist) {
        for seat in round.seats() {
            let score = round.snake(seat).score();
            let passed = round.split_scores().take_while(|&split| split <= score).count();
            if passed > round.splits(seat).len() {
                let now = round.elapsed();
                round.twist_state.splits[seat.index()].resize(passed, now);
                round.events.push(Event::Split { seat });
            }
        }
    }

    /// A snake that dies in the step of its last point has still got there.
    fn outcome(&self, round: &Round, twist: Twist) -> Option<Outcome> {
        let goal = usize::from(twist.number());
        let there: Seats = round.seats().filter(|&it| round.snake(it).score() >= goal).collect();
        (!there.is_empty()).then(|| Outcome { ending: Ending::Goal, winner: round.leader(there) })
    }
}

impl Round {
    /// The scores at which split times are taken: each fifth of the goal, if there is one.
    pub fn split_scores(&self) -> impl Iterator<Item = usize> + use<> {
        let goal = self.rules.twists.get(TwistKind::GOAL).map_or(0, |goal| goal.number().into());
        let splits = SPLITS.min(goal);
        (1..=splits).map(move |split| (goal * split).div_ceil(splits))
    }

    /// The [`Round::elapsed`] time at which the snake in `seat` passed each of them so far.
    pub fn splits(&self, seat: Seat) -> &[u64] {
        &self.twist_state.splits[seat.index()]
    }
}
