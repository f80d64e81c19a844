//! The faces of the lattice as a planar graph: the areas that its edges enclose. Those are blocks,
//! the points between blocks, walls and the border.
//!
//! A body that touches one face twice has closed a ring, and shut in whatever lies inside it.

use super::lattice::{Lattice, Turn};
use super::union_find::UnionFind;
use crate::grid::{Cell, CellSet, Direction, Grid};
use crate::map::Map;

/// A face, by number.
pub type Face = u32;

pub const LEFT: usize = 0;
pub const RIGHT: usize = 1;

#[derive(Clone)]
pub struct Faces {
    /// The faces on each cell's left and right.
    beside: Grid<[Face; 2]>,
    count: usize,
    connected: bool,
}

impl Faces {
    pub fn new(map: &Map, lattice: &Lattice, fertile: &CellSet) -> Self {
        let size = map.size();
        let mut sides = UnionFind::new(2 * size.area());
        let mut components = UnionFind::new(size.area());
        for cell in size.cells() {
            let mut join_along = |direction: Direction, kept: &[usize]| {
                let (from, to) = (cell.index(), map.landings(cell, direction)[0].index());
                kept.iter().for_each(|side| sides.join(2 * from + side, 2 * to + side));
                components.join(from, to);
            };
            match (lattice.onward(cell), lattice.turn(cell)) {
                (Some(onward), Some((right, Turn::Crossing))) => {
                    join_along(onward, &[LEFT]);
                    join_along(right, &[RIGHT]);
                }
                (onward, turn) => {
                    let both = onward.into_iter().chain(turn.map(|(direction, _)| direction));
                    both.for_each(|direction| join_along(direction, &[LEFT, RIGHT]));
                }
            }
        }
        let (numbers, count) = sides.numbered();
        let face = |cell: Cell, side| numbers[2 * cell.index() + side];
        let mut roots = fertile.iter().map(|cell| components.find(cell.index()));
        let first = roots.next();
        Self {
            beside: Grid::from_fn(size, |cell| [face(cell, LEFT), face(cell, RIGHT)]),
            count,
            connected: roots.all(|root| Some(root) == first),
        }
    }

    #[inline]
    pub fn beside(&self, cell: Cell) -> [Face; 2] {
        self.beside[cell]
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Whether the lattice leads from every fertile cell to every other.
    pub fn is_connected(&self) -> bool {
        self.connected
    }
}
