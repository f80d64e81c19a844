//! Expectimax search for the move that is most likely to survive. A very small map may have no safe
//! tour, but it has few enough positions to try every move and every place for food.

use std::collections::HashMap;

use crate::grid::{Cell, CellSet, Direction};
use crate::rules::{Ending, FoodSource, Round, Seat};

/// A map with more fertile cells than this has too many positions.
const MAX_FERTILE: usize = 48;
/// How many new positions may be visited in evaluating one move.
const MAX_POSITIONS: usize = 3_000;
/// The deepest that the search goes, so that the stack cannot overflow.
const MAX_DEPTH: usize = 200;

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
struct FoodAt(Option<Cell>);

impl FoodSource for FoodAt {
    fn pick(&mut self, _free: &CellSet) -> Option<Cell> {
        self.0.take()
    }
}

/// A search of every move and every place where food may grow, by the real rules.
#[derive(Clone, Default)]
pub struct Expectimax {
    /// A transposition table. It is kept from step to step, so that a way to survive is never lost
    /// once it is found.
    known: HashMap<Position, Chance>,
    positions_left: usize,
}

impl Expectimax {
    /// Whether the round has one snake, in a small space among walls or portals.
    pub fn applies_to(round: &Round) -> bool {
        let size = round.map().size();
        round.snakes().len() == 1
            && round.fertile().len() <= MAX_FERTILE
            && (round.fertile().len() < size.area() || !round.map().portals().is_empty())
    }

    /// The move with the best chance, or `planned` if none is better. If the search of `planned`
    /// runs out of work, only a move that is certain replaces it. Any other move whose search runs
    /// out ranks just above certain death.
    pub fn safest(&mut self, round: &Round, planned: Direction) -> Direction {
        let snake = round.snake(Seat::FIRST);
        self.known.retain(|position, _| position.length >= snake.length());
        let mut evaluate = |turn| {
            self.positions_left = MAX_POSITIONS;
            self.after_move(round, turn, 0)
        };
        let (mut best, mut to_beat) = (planned, evaluate(planned).unwrap_or(CERTAIN.next_down()));
        for turn in snake.turns().filter(|&turn| turn != planned) {
            if to_beat >= CERTAIN {
                break;
            }
            let chance = evaluate(turn).unwrap_or(Chance::MIN_POSITIVE);
            if chance > to_beat {
                (best, to_beat) = (turn, chance);
            }
        }
        best
    }

    /// The chance after `turn`, or `None` if the search runs out of work.
    fn after_move(&mut self, round: &Round, turn: Direction, depth: usize) -> Option<Chance> {
        if round.is_fatal(Seat::FIRST, turn) {
            return Some(0.0);
        }
        let mut next = Box::new(round.clone());
        // A round with a human never stalls. A stall must not end the search, since a `Position`
        // does not hold the steps since the last meal.
        next.set_human(Seat::FIRST, true);
        next.step(&[turn], &mut FoodAt(None));
        self.chance_node(&next, depth + 1)
    }

    /// The mean chance over the cells where the food that is due may grow.
    fn chance_node(&mut self, round: &Round, depth: usize) -> Option<Chance> {
        match round.outcome().map(|outcome| outcome.ending) {
            Some(Ending::Died) => return Some(0.0),
            Some(Ending::Cleared) => return Some(CERTAIN),
            // A `Position` does not hold the clock either, so that must not decide a stored chance.
            Some(_) => return None,
            None => {}
        }
        if round.food().len() >= round.rules().food || round.free().is_empty() {
            return self.max_node(round, depth);
        }
        let mut sum = 0.0;
        for cell in round.free().iter() {
            let mut fed = Box::new(round.clone());
            fed.feed(&mut FoodAt(Some(cell)));
            sum += self.chance_node(&fed, depth + 1)?;
        }
        Some(sum / round.free().len() as Chance)
    }

    /// The chance after the best move.
    fn max_node(&mut self, round: &Round, depth: usize) -> Option<Chance> {
        let position = Position::of(round);
        if let Some(&chance) = self.known.get(&position) {
            return Some(chance);
        }
        if self.positions_left == 0 || depth >= MAX_DEPTH {
            return None;
        }
        self.positions_left -= 1;
        // A sequence of moves that comes back to this position has no meal in it, and can be
        // repeated for ever.
        self.known.insert(position.clone(), CERTAIN);
        let snake = round.snake(Seat::FIRST);
        let mut turns: Vec<_> = snake.turns().collect();
        turns.sort_by_key(|&to| round.landing(snake.head(), to).map(|at| round.has_food(at)));
        let chance = turns.into_iter().try_fold(0.0, |best: Chance, turn| {
            Some(if best < CERTAIN { best.max(self.after_move(round, turn, depth)?) } else { best })
        });
        match chance {
            Some(chance) => self.known.insert(position, chance),
            None => self.known.remove(&position),
        };
        chance
    }
}
