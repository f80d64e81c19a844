//! The parts of the floor that only portals join.

use super::union_find::UnionFind;
use crate::grid::{Cell, CellSet, Direction, Grid};
use crate::map::{Link, Map};

#[derive(Clone)]
pub struct Rooms {
    /// Each cell's room, by number.
    of: Grid<usize>,
    /// How many fertile cells each room has.
    sizes: Vec<usize>,
}

impl Rooms {
    pub fn new(map: &Map, fertile: &CellSet) -> Self {
        let mut groups = UnionFind::new(map.size().area());
        for cell in map.size().cells().filter(|&cell| map.tile(cell).is_floor()) {
            for direction in [Direction::Right, Direction::Down] {
                if let Link::To(next) = map.link(cell, direction) {
                    groups.join(cell.index(), next.index());
                }
            }
        }
        let (numbers, count) = groups.numbered();
        let of = Grid::from_fn(map.size(), |cell| numbers[cell.index()] as usize);
        let mut sizes = vec![0; count];
        fertile.iter().for_each(|cell| sizes[of[cell]] += 1);
        Self { of, sizes }
    }

    /// How many fertile cells share a room with `cell`.
    pub fn size_at(&self, cell: Cell) -> usize {
        self.sizes[self.of[cell]]
    }

    pub fn are_apart(&self, one: Cell, other: Cell) -> bool {
        self.of[one] != self.of[other]
    }
}
