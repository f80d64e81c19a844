//! The rules, tested on small drawn boards and against a naive model.

mod alone;
mod contact;
mod each_twist;
mod endings;
mod food;
mod model;
mod portals;
mod properties;
pub(crate) mod random;
mod twists;

use std::collections::VecDeque;
use std::sync::Arc;

use super::*;
use crate::grid::{Cell, CellSet, Direction};
use crate::map::Map;

type Xy = (i32, i32);

/// A round on a drawn board, with a snake on each start.
struct Game {
    round: Round,
    food: DrawnFood,
}

/// The cells drawn as `+`, in reading order, and after them always the last free cell.
pub(crate) struct DrawnFood(pub VecDeque<Cell>);

impl FoodSource for DrawnFood {
    fn pick(&mut self, free: &CellSet) -> Option<Cell> {
        self.0.pop_front().or_else(|| free.iter().last())
    }
}

fn pass(length: usize) -> Rules {
    Rules {
        length,
        food: 1,
        contact: Contact::Pass,
        clock: None,
        twists: Twists::default(),
        comeback: None,
    }
}

fn solid(length: usize) -> Rules {
    Rules { contact: Contact::Solid, ..pass(length) }
}

fn seat(index: usize) -> Seat {
    Seat::new(index).unwrap()
}

impl Game {
    /// With solid edges. Spaces part the rows.
    fn new(rules: Rules, rows: &str) -> Self {
        Self::with_edges("solid", rules, rows)
    }

    fn with_edges(edges: &str, rules: Rules, rows: &str) -> Self {
        let rows: Vec<_> = rows.split_whitespace().collect();
        let text = format!("edges = {edges}\n{}", rows.join("\n").replace('+', "."));
        let map = Arc::new(Map::parse(&text).unwrap());
        let tiles = rows.concat();
        let drawn = tiles.match_indices('+').map(|(index, _)| Cell::from_index(index));
        let mut food = DrawnFood(drawn.collect());
        let round = Round::with_starts(map.clone(), rules, map.starts(), &mut food).unwrap();
        Self { round, food }
    }

    /// Plays a word of `UDLR` for each seat.
    fn play(mut self, words: &str) -> Self {
        let words: Vec<_> = words.split_whitespace().map(str::as_bytes).collect();
        for step in 0..words[0].len() {
            let turn = |word: &&[u8]| Direction::ALL["URDL".find(char::from(word[step])).unwrap()];
            self.round.step(&words.iter().map(turn).collect::<Vec<_>>(), &mut self.food);
        }
        self
    }

    fn cells(&self, cells: impl IntoIterator<Item = Cell>) -> Vec<Xy> {
        cells.into_iter().map(|cell| self.round.map().size().xy(cell)).collect()
    }

    fn cell(&self, (x, y): Xy) -> Cell {
        self.round.map().size().cell(x, y).unwrap()
    }

    /// Head first.
    fn body(&self, index: usize) -> Vec<Xy> {
        self.cells(self.round.snake(seat(index)).body())
    }

    fn food(&self) -> Vec<Xy> {
        self.cells(self.round.food().iter().copied())
    }

    fn scores(&self) -> Vec<usize> {
        self.round.snakes().iter().map(Snake::score).collect()
    }

    fn deaths(&self) -> Vec<Option<Cause>> {
        self.round.snakes().iter().map(|snake| Some(snake.death()?.cause)).collect()
    }

    fn outcome(&self) -> Option<(Ending, Option<usize>)> {
        self.round.outcome().map(|outcome| (outcome.ending, outcome.winner.map(Seat::index)))
    }
}
