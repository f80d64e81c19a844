//! What lies on each cell, kept so that no question about a cell needs a search.

use super::{Item, Seat, Seats};
use crate::grid::{Cell, CellSet, Grid, Size};

/// No item has this index, since a snake covers at least one of the 65,536 cells.
const NO_ITEM: u16 = u16::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Terrain {
    Fertile,
    /// Fertile, but kept empty while a gap or a snake that is coming back has a claim on it.
    Reserved,
    Barren,
    /// Barren, and about to turn to wall.
    Marked,
    /// A cell of the map that the round has turned to wall.
    AddedWall,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Square {
    snakes: Seats,
    terrain: Terrain,
    /// An index into `Board::cells` and `Board::items`.
    item: u16,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Board {
    squares: Grid<Square>,
    /// Where the items lie. Food comes first, so that it can be lent as one slice.
    cells: Vec<Cell>,
    items: Vec<&'static Item>,
    foods: usize,
    apples: usize,
    added_walls: Vec<Cell>,
    /// How many claims each cell has. Empty until the first.
    claims: Vec<u16>,
    /// The fertile cells with neither snake, item nor claim.
    free: CellSet,
}

impl Board {
    pub fn new(size: Size, fertile: &CellSet) -> Self {
        let square = |cell| Square {
            snakes: Seats::NONE,
            terrain: if fertile.contains(cell) { Terrain::Fertile } else { Terrain::Barren },
            item: NO_ITEM,
        };
        Self {
            squares: Grid::from_fn(size, square),
            cells: Vec::new(),
            items: Vec::new(),
            foods: 0,
            apples: 0,
            added_walls: Vec::new(),
            claims: Vec::new(),
            free: fertile.clone(),
        }
    }

    #[inline]
    pub fn snakes_on(&self, cell: Cell) -> Seats {
        self.squares[cell].snakes
    }

    #[inline]
    pub fn has_food(&self, cell: Cell) -> bool {
        usize::from(self.squares[cell].item) < self.foods
    }

    #[inline]
    pub fn item_at(&self, cell: Cell) -> Option<&'static Item> {
        self.items.get(usize::from(self.squares[cell].item)).copied()
    }

    pub fn items(&self) -> impl Iterator<Item = (Cell, &'static Item)> {
        self.cells.iter().copied().zip(self.items.iter().copied())
    }

    #[inline]
    pub fn food(&self) -> &[Cell] {
        &self.cells[..self.foods]
    }

    pub fn non_food(&self) -> &[Cell] {
        &self.cells[self.foods..]
    }

    #[inline]
    pub fn has_any_food(&self) -> bool {
        self.foods > 0
    }

    #[inline]
    pub fn apples(&self) -> usize {
        self.apples
    }

    #[inline]
    pub fn is_added_wall(&self, cell: Cell) -> bool {
        self.squares[cell].terrain == Terrain::AddedWall
    }

    /// Whether `cell` has neither an added wall nor an item.
    #[inline]
    pub fn is_bare(&self, cell: Cell) -> bool {
        !self.is_added_wall(cell) && self.item_at(cell).is_none()
    }

    #[inline]
    pub fn is_marked(&self, cell: Cell) -> bool {
        self.squares[cell].terrain == Terrain::Marked
    }

    #[inline]
    pub fn added_walls(&self) -> &[Cell] {
        &self.added_walls
    }

    pub fn free(&self) -> &CellSet {
        &self.free
    }

    pub fn bytes(&self) -> usize {
        let area = self.squares.size().area();
        let lists =
            size_of_val(&*self.cells) + size_of_val(&*self.items) + size_of_val(&*self.claims);
        size_of::<Square>() * area + area / 8 + lists + size_of_val(self.added_walls())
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
        self.free_if_empty(cell);
    }

    /// Puts an item on a free cell.
    pub fn put(&mut self, cell: Cell, item: &'static Item) {
        let index = self.cells.len();
        self.squares[cell].item = index as u16;
        self.cells.push(cell);
        self.items.push(item);
        self.free.remove(cell);
        self.apples += usize::from(item == Item::APPLE);
        if item.is_food() {
            self.swap_items(index, self.foods);
            self.foods += 1;
        }
    }

    /// Takes the item off `cell`, if there is one.
    pub fn take(&mut self, cell: Cell) {
        let Some(item) = self.item_at(cell) else { return };
        if item.is_food() {
            self.foods -= 1;
            self.swap_items(self.squares[cell].item.into(), self.foods);
        }
        self.swap_items(self.squares[cell].item.into(), self.cells.len() - 1);
        self.cells.pop();
        self.items.pop();
        self.squares[cell].item = NO_ITEM;
        self.free_if_empty(cell);
        self.apples -= usize::from(item == Item::APPLE);
    }

    /// Keeps items off a cell that has none, until it is released as often.
    pub fn reserve(&mut self, cell: Cell) {
        self.claims.resize(self.squares.size().area(), 0);
        self.claims[cell.index()] += 1;
        if self.squares[cell].terrain == Terrain::Fertile {
            self.squares[cell].terrain = Terrain::Reserved;
            self.free.remove(cell);
        }
    }

    pub fn release(&mut self, cell: Cell) {
        self.claims[cell.index()] -= 1;
        if self.claims[cell.index()] == 0 && self.squares[cell].terrain == Terrain::Reserved {
            self.squares[cell].terrain = Terrain::Fertile;
            self.free_if_empty(cell);
        }
    }

    pub fn is_claimed(&self, cell: Cell) -> bool {
        self.claims.get(cell.index()).is_some_and(|&claims| claims > 0)
    }

    pub fn make_barren(&mut self, cell: Cell) {
        self.squares[cell].terrain = Terrain::Barren;
        self.free.remove(cell);
    }

    /// Marks a barren cell.
    pub fn mark(&mut self, cell: Cell) {
        self.squares[cell].terrain = Terrain::Marked;
    }

    /// Turns a barren cell to wall.
    pub fn add_wall(&mut self, cell: Cell) {
        self.squares[cell].terrain = Terrain::AddedWall;
        self.added_walls.push(cell);
    }

    #[inline]
    fn free_if_empty(&mut self, cell: Cell) {
        let square = self.squares[cell];
        if square.terrain == Terrain::Fertile && square.snakes.is_empty() {
            self.free.insert(cell);
        }
    }

    fn swap_items(&mut self, a: usize, b: usize) {
        if a == b {
            return;
        }
        self.cells.swap(a, b);
        self.items.swap(a, b);
        for index in [a, b] {
            self.squares[self.cells[index]].item = index as u16;
        }
    }
}
