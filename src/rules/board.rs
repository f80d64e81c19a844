//! What lies on each cell, kept so that no question about a cell needs a search.

use super::{Seat, Seats};
use crate::grid::{Cell, CellSet, Grid, Size};

/// No cell's place in the food list: a snake covers at least one of the 65,536 cells.
const NO_FOOD: u16 = u16::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Square {
    snakes: Seats,
    fertile: bool,
    /// The cell's place in `Board::food`.
    food: u16,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Board {
    squares: Grid<Square>,
    food: Vec<Cell>,
    /// The fertile cells with neither snake nor food.
    free: CellSet,
}

impl Board {
    pub fn new(size: Size, fertile: &CellSet) -> Self {
        let square =
            |cell| Square { snakes: Seats::NONE, fertile: fertile.contains(cell), food: NO_FOOD };
        Self { squares: Grid::from_fn(size, square), food: Vec::new(), free: fertile.clone() }
    }

    #[inline]
    pub fn snakes_on(&self, cell: Cell) -> Seats {
        self.squares[cell].snakes
    }

    #[inline]
    pub fn has_food(&self, cell: Cell) -> bool {
        self.squares[cell].food != NO_FOOD
    }

    pub fn food(&self) -> &[Cell] {
        &self.food
    }

    pub fn free(&self) -> &CellSet {
        &self.free
    }

    pub fn bytes(&self) -> usize {
        let area = self.squares.size().area();
        size_of::<Square>() * area + size_of_val(self.food()) + area / 8
    }

    #[inline]
    pub fn enter(&mut self, cell: Cell, seat: Seat) {
        let square = &mut self.squares[cell];
        square.snakes = square.snakes.with(seat);
        self.free.remove(cell);
    }

    #[inline]
    pub fn leave(&mut self, cell: Cell, seat: Seat) {
        let square = &mut self.squares[cell];
        square.snakes = square.snakes.without(seat);
        if square.fertile && square.snakes.is_empty() {
            self.free.insert(cell);
        }
    }

    pub fn put_food(&mut self, cell: Cell) {
        self.squares[cell].food = self.food.len() as u16;
        self.food.push(cell);
        self.free.remove(cell);
    }

    /// Takes the food off `cell`, if it is still there.
    pub fn take_food(&mut self, cell: Cell) {
        let place = std::mem::replace(&mut self.squares[cell].food, NO_FOOD);
        if place == NO_FOOD {
            return;
        }
        self.food.swap_remove(place.into());
        if let Some(&moved) = self.food.get(usize::from(place)) {
            self.squares[moved].food = place;
        }
        self.free.insert(cell);
    }
}
