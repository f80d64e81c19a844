//! Snakes that follow one closed route through every cell, so that steering costs next to nothing.

use std::sync::Arc;

use coil::grid::{Direction, Grid, Size};
use coil::map::{Map, Start};
use coil::rules::{FoodSource, Round, Rules, Seat};

/// The way on from each cell: to and fro along the rows, and home up the first column.
pub struct Circuit(Grid<Direction>);

impl Circuit {
    /// The height is even.
    pub fn new(size: Size) -> Self {
        Self(Grid::from_fn(size, |cell| match size.xy(cell) {
            (0, 1..) => Direction::Up,
            (x, y) if y % 2 == 0 && x < size.width() - 1 => Direction::Right,
            (x, y) if y % 2 == 1 && (x > 1 || y == size.height() - 1) => Direction::Left,
            _ => Direction::Down,
        }))
    }

    /// A round on an empty board, with `seats` snakes spread along the route.
    pub fn round(&self, seats: usize, length: usize, food: &mut impl FoodSource) -> Round {
        let size = self.0.size();
        let map = Arc::new(Map::empty(size));
        let start = |seat| {
            let cell = size.cell(1, (seat * size.height() as usize / seats) as i32).unwrap();
            Start { cell, heading: self.0[cell] }
        };
        let starts: Vec<_> = (0..seats).map(start).collect();
        let rules = Rules { length, ..Rules::usual(&map, seats) };
        Round::with_starts(map, rules, &starts, food).unwrap()
    }

    #[inline]
    pub fn step(&self, round: &mut Round, food: &mut impl FoodSource) {
        let mut directions = [Direction::Up; Seat::MAX];
        for seat in round.living() {
            directions[seat.index()] = self.0[round.snake(seat).head()];
        }
        round.step(&directions, food);
    }
}
