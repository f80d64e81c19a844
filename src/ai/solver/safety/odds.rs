//! On a cramped map there may be no tour to trust, but there are few enough games to try them all.

use std::collections::HashMap;

use crate::grid::{Cell, CellSet, Direction};
use crate::rules::{Ending, FoodSource, Round, Seat};

/// A map with more fertile cells than this has too many games.
const CRAMPED: usize = 48;
/// How many new positions may be visited in judging one move.
const EFFORT: usize = 3_000;
/// The longest line of play that is followed, which spares the stack.
const DEEPEST: usize = 200;

/// The chance that a lone snake survives with the best play.
type Chance = f64;
const CERTAIN: Chance = 1.0;

/// All that the future of a lone snake depends on.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Position {
    body: Vec<Cell>,
    heading: Direction,
    length: usize,
    food: Vec<Cell>,
}

impl Position {
    fn of(round: &Round) -> Self {
        let (snake, mut food) = (round.snake(Seat::FIRST), round.food().to_vec());
        food.sort_unstable();
        Self {
            body: snake.body().collect(),
            heading: snake.heading(),
            length: snake.length(),
            food,
        }
    }
}

/// Grows at most one food.
struct Sowing(Option<Cell>);

impl FoodSource for Sowing {
    fn pick(&mut self, _free: &CellSet) -> Option<Cell> {
        self.0.take()
    }
}

/// A search of every move and every place where food may grow, by the real rules.
#[derive(Clone, Default)]
pub struct Odds {
    /// Kept from step to step, so that a way to survive is never lost once it is found.
    known: HashMap<Position, Chance>,
    effort: usize,
}

impl Odds {
    /// Whether the round has one snake, in a small space among walls or portals.
    pub fn suit(round: &Round) -> bool {
        let size = round.map().size();
        round.snakes().len() == 1
            && round.fertile().len() <= CRAMPED
            && (round.fertile().len() < size.area() || !round.map().portals().is_empty())
    }

    /// The move with the best chance, and `planned` if none is better. A planned move that is too
    /// hard to judge gives way only to a certain one, and any other such move beats only death.
    pub fn safest(&mut self, round: &Round, planned: Direction) -> Direction {
        let snake = round.snake(Seat::FIRST);
        self.known.retain(|position, _| position.length >= snake.length());
        let mut judge = |turn| {
            self.effort = EFFORT;
            self.after(round, turn, 0)
        };
        let (mut best, mut to_beat) = (planned, judge(planned).unwrap_or(CERTAIN.next_down()));
        for turn in snake.turns().filter(|&turn| turn != planned) {
            let chance = if to_beat < CERTAIN { judge(turn) } else { break };
            let chance = chance.unwrap_or(Chance::MIN_POSITIVE);
            if chance > to_beat {
                (best, to_beat) = (turn, chance);
            }
        }
        best
    }

    /// The chance after `turn`, or `None` if it is too hard to judge.
    fn after(&mut self, round: &Round, turn: Direction, depth: usize) -> Option<Chance> {
        if round.is_fatal(Seat::FIRST, turn) {
            return Some(0.0);
        }
        let mut next = Box::new(round.clone());
        // As if a person steered: a stall would end the line, and its time is in no position.
        next.set_human(Seat::FIRST, true);
        next.step(&[turn], &mut Sowing(None));
        self.once_fed(&next, depth + 1)
    }

    /// The mean chance over the cells where the food that is due may grow.
    fn once_fed(&mut self, round: &Round, depth: usize) -> Option<Chance> {
        match round.outcome().map(|outcome| outcome.ending) {
            Some(Ending::Died) => return Some(0.0),
            Some(Ending::Cleared) => return Some(CERTAIN),
            // The clock is in no position either, so it must not decide a chance that is kept.
            Some(_) => return None,
            None => {}
        }
        if round.food().len() >= round.rules().food || round.free().is_empty() {
            return self.with_best_move(round, depth);
        }
        let mut sum = 0.0;
        for cell in round.free().iter() {
            let mut fed = Box::new(round.clone());
            fed.feed(&mut Sowing(Some(cell)));
            sum += self.once_fed(&fed, depth + 1)?;
        }
        Some(sum / round.free().len() as Chance)
    }

    fn with_best_move(&mut self, round: &Round, depth: usize) -> Option<Chance> {
        let position = Position::of(round);
        if let Some(&chance) = self.known.get(&position) {
            return Some(chance);
        }
        self.effort = self.effort.checked_sub(1).filter(|_| depth < DEEPEST)?;
        // A line that comes back to this position has had no meal, and can be played for ever.
        self.known.insert(position.clone(), CERTAIN);
        let snake = round.snake(Seat::FIRST);
        let mut turns: Vec<_> = snake.turns().collect();
        turns.sort_by_key(|&to| round.landing(snake.head(), to).map(|at| round.has_food(at)));
        let chance = turns.into_iter().try_fold(0.0, |best: Chance, turn| {
            Some(if best < CERTAIN { best.max(self.after(round, turn, depth)?) } else { best })
        });
        match chance {
            Some(chance) => self.known.insert(position, chance),
            None => self.known.remove(&position),
        };
        chance
    }
}
