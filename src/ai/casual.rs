//! `rookie` and `regular`: players with a person's faults. They notice food late and miss turns,
//! but look where they are going.

use std::ops::RangeInclusive;

use super::dice::Dice;
use super::ghost::{self, Ghost, Route};
use super::risk::is_risky;
use super::scout::Scout;
use super::{Plan, Player};
use crate::grid::{Cell, Direction};
use crate::rules::{Event, Round, Seat};

/// How far a player falls short of the shortest way.
pub(super) struct Faults {
    /// The steps that it takes to find the next food, once the one it wanted is gone.
    reaction: RangeInclusive<u32>,
    /// It misses one turn in this many.
    misses: u32,
    /// It veers off for no reason once in this many steps.
    veers: u32,
    /// The steps that it then runs on before it corrects itself.
    overshoot: RangeInclusive<u32>,
}

pub(super) const ROOKIE: Faults =
    Faults { reaction: 6..=14, misses: 3, veers: 25, overshoot: 2..=5 };
pub(super) const REGULAR: Faults =
    Faults { reaction: 2..=5, misses: 8, veers: 100, overshoot: 1..=2 };

pub(super) struct Casual {
    faults: Faults,
    scout: Scout,
    dice: Dice,
    route: Route,
    /// For how many more steps it goes straight on without thinking of food.
    adrift: u32,
}

impl Casual {
    pub fn new(faults: Faults, seed: u64) -> Self {
        let (scout, dice) = (Scout::default(), Dice::new(seed));
        Self { faults, scout, dice, route: Route::new(), adrift: 0 }
    }

    /// The way it would go if nothing were dangerous.
    fn wish(&mut self, round: &Round, seat: Seat) -> Direction {
        let heading = round.snake(seat).heading();
        let wanted = self.route.back().map(|step| step.cell);
        let is_news = |event: &Event| match *event {
            Event::Ate { seat: eater, cell } => eater == seat || Some(cell) == wanted,
            _ => false,
        };
        if round.steps() == 0 || round.events().iter().any(is_news) {
            self.drift(self.faults.reaction.clone());
        }
        if self.adrift > 0 {
            self.adrift -= 1;
            return heading;
        }
        if self.route.is_empty() {
            let snake = Ghost::of(round, seat);
            self.route =
                self.scout.route_to_food(round, &snake, &mut self.dice).unwrap_or_default();
        }
        let right = self.route.front().map_or(heading, |step| step.heading);
        if right != heading && self.dice.one_in(self.faults.misses) {
            self.drift(self.faults.overshoot.clone());
            heading
        } else if self.dice.one_in(self.faults.veers) {
            self.drift(self.faults.overshoot.clone());
            heading.onward()[self.dice.roll(1..=2) as usize]
        } else {
            right
        }
    }

    fn drift(&mut self, steps: RangeInclusive<u32>) {
        self.adrift = self.dice.roll(steps);
        self.route.clear();
    }
}

impl Player for Casual {
    fn steer(&mut self, round: &Round, seat: Seat) -> Direction {
        let wish = self.wish(round, seat);
        let mut turns: Vec<_> = self.dice.turns(round.snake(seat)).collect();
        turns.sort_by_key(|&turn| (is_risky(round, seat, turn), turn != wish));
        let turn = self.scout.safest(round, seat, turns);
        if self.route.pop_front().is_some_and(|step| Some(step.cell) != landing(round, seat, turn))
        {
            self.route.clear();
        }
        turn
    }

    fn plan(&self, round: &Round, seat: Seat) -> Plan {
        Plan { path: ghost::cells(round.snake(seat).head(), &self.route), ..Plan::default() }
    }
}

fn landing(round: &Round, seat: Seat, turn: Direction) -> Option<Cell> {
    round.landing(round.snake(seat).head(), turn)
}
