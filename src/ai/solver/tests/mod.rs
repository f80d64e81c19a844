//! The solver against the real rules.

mod cramped;
mod doors;
mod exhaustive;
mod largest_board;
mod much_food;
mod opponents;
mod rectangles;
mod takeover;
mod walls;

use std::sync::Arc;

use proptest::test_runner::{Config, RngSeed};

use super::Solver;
use crate::ai::Player;
use crate::grid::{Cell, CellSet, Direction, Size};
use crate::map::{Edges, Map, Sketch};
use crate::rules::{Contact, Ending, FoodSource, Round, Rules, Seat, SeededFood};

pub(super) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() }
}

fn seat() -> Seat {
    Seat::all().next().unwrap()
}

pub(super) fn rectangle(width: usize, height: usize, wraps: bool) -> Map {
    let edges = if wraps { Edges::Wrap } else { Edges::Solid };
    Map::new(Sketch::blank("Test", Size::new(width, height).unwrap(), edges)).unwrap()
}

/// A map with solid edges, from its rows with spaces between them.
fn solid(rows: &str) -> Map {
    Map::parse(&format!("edges = solid\n{}", rows.replace(' ', "\n"))).unwrap()
}

/// Two rooms that only portals with two exits join.
fn rooms_with_forks() -> Map {
    let mut rows = vec!["#............#............#"; 14];
    rows[1] = "#A.>.........#...........B#";
    rows[4] = "#b...........#...........a#";
    rows[10] = rows[4];
    Map::parse(&rows.join("\n")).unwrap()
}

fn share_filled(round: &Round) -> usize {
    100 * round.snake(seat()).length() / round.map().floor()
}

pub(super) fn alone(map: Map, length: usize, food: usize, source: &mut impl FoodSource) -> Round {
    let rules = Rules { length, food, ..Rules::usual(&map, 1) };
    Round::new(Arc::new(map), rules, 1, source).unwrap()
}

/// Hands `round` to a new solver until it ends.
fn finish(round: &mut Round, food: &mut impl FoodSource) -> Ending {
    let mut solver = Solver::new(0);
    loop {
        match round.outcome() {
            Some(outcome) => return outcome.ending,
            None => round.step(&[solver.steer(round, seat())], food),
        }
    }
}

/// A whole round from its start, and how it ended.
fn play(map: Map, length: usize, food: usize, seed: u64) -> (Round, Ending) {
    let mut source = SeededFood::new(seed);
    let mut round = alone(map, length, food, &mut source);
    let ending = finish(&mut round, &mut source);
    (round, ending)
}

/// Grows food on this cell if it is free, and otherwise none.
struct FoodAt(Cell);

impl FoodSource for FoodAt {
    fn pick(&mut self, _free: &CellSet) -> Option<Cell> {
        Some(self.0)
    }
}

/// The move that takes the head to `cell`.
fn toward(round: &Round, cell: Cell) -> Direction {
    let snake = round.snake(seat());
    let leads_there = |&turn: &Direction| round.landing(snake.head(), turn) == Some(cell);
    snake.turns().find(leads_there).expect("a plan has no gaps")
}
