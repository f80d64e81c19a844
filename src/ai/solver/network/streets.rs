//! One-way streets: a plan of the floor on which a snake cannot trap itself.
//!
//! The floor is paved with 2×2 blocks, each a small anticlockwise loop. Where two loops run side
//! by side they form a *crossing*: two cells that have the same two ways on. A body that has come
//! through one of the pair has used only one of those ways, so the other is always open.

use std::collections::VecDeque;

use crate::grid::{Cell, CellSet, Direction, Grid};
use crate::map::{Link, Map};

/// The street plan of one map.
pub struct Streets {
    /// The way on round each paved cell's own loop.
    onward: Grid<Option<Direction>>,
    /// The second way on, where there is one.
    fork: Grid<Option<Turn>>,
}

/// A street that leaves a loop to the right.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Turn {
    /// On to the loop alongside.
    Crossing,
    /// Through a leftover cell, which stands in for the corner opposite it.
    Bypass,
}

/// The cells that a plan may pave.
struct Site<'a> {
    map: &'a Map,
    floor: &'a CellSet,
}

impl Site<'_> {
    fn beside(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        match self.map.link(cell, direction) {
            Link::To(next) if self.floor.contains(next) => Some(next),
            _ => None,
        }
    }

    /// The 2×2 square that has the move from `cell` on its left: clockwise, from `cell`.
    fn square(&self, cell: Cell, direction: Direction) -> Option<[Cell; 4]> {
        let ahead = self.beside(cell, direction)?;
        let right = self.beside(cell, direction.clockwise())?;
        let across = self.beside(ahead, direction.clockwise())?;
        (ahead != cell && right != cell).then_some([cell, ahead, across, right])
    }
}

impl Streets {
    /// Paves as much of `floor` as it can: all of it, on an empty rectangle.
    pub fn new(map: &Map, floor: &CellSet) -> Self {
        let site = Site { map, floor };
        let paved = |streets: &Self| floor.iter().filter(|&cell| streets.is_paved(cell)).count();
        let plans = [(1, 1), (0, 1), (1, 0), (0, 0)].map(|offset| Self::blocks(&site, offset));
        let mut streets = plans.into_iter().max_by_key(paved).expect("there are four plans");
        streets.bulge(&site);
        streets.connect(&site);
        streets
    }

    /// The way on round the loop that `cell` is on.
    pub fn onward(&self, cell: Cell) -> Option<Direction> {
        self.onward[cell]
    }

    /// The street that leaves that loop at `cell`.
    pub fn turn(&self, cell: Cell) -> Option<(Direction, Turn)> {
        Some((self.onward[cell]?.clockwise(), self.fork[cell]?))
    }

    fn is_paved(&self, cell: Cell) -> bool {
        self.onward[cell].is_some()
    }

    /// Lays the blocks whose corners have that parity.
    fn blocks(site: &Site, offset: (i32, i32)) -> Self {
        let size = site.map.size();
        let mut onward = Grid::filled(size, None);
        for cell in site.floor.iter() {
            let (x, y) = size.xy(cell);
            if (x % 2, y % 2) == offset
                && let Some(block) = site.square(cell, Direction::Right)
                && block.iter().all(|&corner| onward[corner].is_none())
            {
                let round = [Direction::Down, Direction::Left, Direction::Up, Direction::Right];
                block.into_iter().zip(round).for_each(|(corner, way)| onward[corner] = Some(way));
            }
        }
        Self { onward, fork: Grid::filled(size, None) }
    }

    /// Bends each loop outward through the pairs of leftover cells beside it.
    fn bulge(&mut self, site: &Site) {
        let mut waiting: VecDeque<Cell> = site.floor.iter().collect();
        while let Some(cell) = waiting.pop_front() {
            if let Some(onward) = self.onward[cell]
                && let Some([_, _, across, right]) = site.square(cell, onward)
                && !self.is_paved(across)
                && !self.is_paved(right)
            {
                self.onward[cell] = Some(onward.clockwise());
                self.onward[right] = Some(onward);
                self.onward[across] = Some(onward.anticlockwise());
                waiting.extend([right, cell, across]);
            }
        }
    }

    /// Opens the crossings, and a bypass through each leftover cell at an inside corner.
    fn connect(&mut self, site: &Site) {
        for cell in site.floor.iter() {
            let Some(onward) = self.onward[cell] else { continue };
            let Some([_, ahead, across, right]) = site.square(cell, onward) else { continue };
            if self.onward[across] == Some(onward.opposite()) {
                self.fork[cell] = Some(Turn::Crossing);
            } else if self.onward[ahead] == Some(onward.clockwise()) && !self.is_paved(right) {
                self.fork[cell] = Some(Turn::Bypass);
                self.onward[right] = Some(onward);
            }
        }
    }
}
