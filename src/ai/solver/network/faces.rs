//! The areas that streets enclose: blocks, the points between blocks, walls and the border.
//!
//! A body that touches one face twice has closed a ring, and shut in whatever lies inside it.

use super::groups::Groups;
use super::streets::{Streets, Turn};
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
    pub fn new(map: &Map, streets: &Streets, fertile: &CellSet) -> Self {
        let size = map.size();
        let mut sides = Groups::new(2 * size.area());
        let mut districts = Groups::new(size.area());
        for cell in size.cells() {
            let mut pave = |direction: Direction, kept: &[usize]| {
                let (from, to) = (cell.index(), map.landings(cell, direction)[0].index());
                kept.iter().for_each(|side| sides.join(2 * from + side, 2 * to + side));
                districts.join(from, to);
            };
            match (streets.onward(cell), streets.turn(cell)) {
                (Some(onward), Some((right, Turn::Crossing))) => {
                    pave(onward, &[LEFT]);
                    pave(right, &[RIGHT]);
                }
                (onward, turn) => {
                    let both = onward.into_iter().chain(turn.map(|turn| turn.0));
                    both.for_each(|direction| pave(direction, &[LEFT, RIGHT]));
                }
            }
        }
        let (numbers, count) = sides.numbered();
        let face = |cell: Cell, side| numbers[2 * cell.index() + side];
        let mut homes = fertile.iter().map(|cell| districts.find(cell.index()));
        let first = homes.next();
        Self {
            beside: Grid::from_fn(size, |cell| [face(cell, LEFT), face(cell, RIGHT)]),
            count,
            connected: homes.all(|home| Some(home) == first),
        }
    }

    #[inline]
    pub fn beside(&self, cell: Cell) -> [Face; 2] {
        self.beside[cell]
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Whether streets lead from every fertile cell to every other.
    pub fn is_connected(&self) -> bool {
        self.connected
    }
}
