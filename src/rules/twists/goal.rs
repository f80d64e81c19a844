//! `goal=N`: the first to N points wins.

use super::{Hooks, Twist, TwistNumber};
use crate::rules::{Ending, Outcome, Round, Seats};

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

    /// A snake that dies in the step of its last point has still got there.
    fn outcome(&self, round: &Round, twist: Twist) -> Option<Outcome> {
        let goal = usize::from(twist.number());
        let there: Seats = round.seats().filter(|&it| round.snake(it).score() >= goal).collect();
        (!there.is_empty()).then(|| Outcome { ending: Ending::Goal, winner: round.leader(there) })
    }
}
