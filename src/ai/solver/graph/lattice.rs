//! A Manhattan lattice: one-way rows and columns that alternate in direction. A snake that keeps to
//! it cannot trap itself.
//!
//! The floor is tiled with 2×2 blocks, each a small anticlockwise loop. Where two loops run side by
//! side they form a *crossing*: two cells that lead to the same two cells. A body that has come
//! through one of the pair has used only one of those, so the other is always open.

use std::collections::VecDeque;

use crate::grid::{Cell, CellSet, Direction, Grid};
use crate::map::{Link, Map};

/// The one-way moves of one map.
pub struct Lattice {
    /// The direction in which each covered cell's own loop goes on.
    onward: Grid<Option<Direction>>,
    /// The second way out of each cell, where there is one.
    turns: Grid<Option<Turn>>,
}

/// A move that leaves a loop to the right.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Turn {
    /// On to the loop alongside.
    Crossing,
    /// Through a leftover cell, which stands in for the corner opposite it.
    Bypass,
}

/// The cells that the lattice may cover.
struct Floor<'a> {
    map: &'a Map,
    cells: &'a CellSet,
}

impl Floor<'_> {
    fn beside(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        match self.map.link(cell, direction) {
            Link::To(next) if self.cells.contains(next) => Some(next),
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

impl Lattice {
    /// Covers as many of `cells` as it can: all of them, on an empty rectangle.
    pub fn new(map: &Map, cells: &CellSet) -> Self {
        let floor = Floor { map, cells };
        let covered = |lattice: &Self| cells.iter().filter(|&cell| lattice.covers(cell)).count();
        let layouts = [(1, 1), (0, 1), (1, 0), (0, 0)].map(|offset| Self::blocks(&floor, offset));
        let mut lattice = layouts.into_iter().max_by_key(covered).expect("there are four layouts");
        lattice.cover_leftover_pairs(&floor);
        lattice.join_loops(&floor);
        lattice
    }

    /// The direction in which the loop through `cell` goes on.
    pub fn onward(&self, cell: Cell) -> Option<Direction> {
        self.onward[cell]
    }

    /// The move that leaves that loop at `cell`.
    pub fn turn(&self, cell: Cell) -> Option<(Direction, Turn)> {
        Some((self.onward[cell]?.clockwise(), self.turns[cell]?))
    }

    fn covers(&self, cell: Cell) -> bool {
        self.onward[cell].is_some()
    }

    /// Tiles the floor with the blocks whose top left corners have that parity.
    fn blocks(floor: &Floor, offset: (i32, i32)) -> Self {
        let size = floor.map.size();
        let mut onward = Grid::filled(size, None);
        for cell in floor.cells.iter() {
            let (x, y) = size.xy(cell);
            if (x % 2, y % 2) == offset
                && let Some(block) = floor.square(cell, Direction::Right)
                && block.iter().all(|&corner| onward[corner].is_none())
            {
                let anticlockwise =
                    [Direction::Down, Direction::Left, Direction::Up, Direction::Right];
                for (corner, direction) in block.into_iter().zip(anticlockwise) {
                    onward[corner] = Some(direction);
                }
            }
        }
        Self { onward, turns: Grid::filled(size, None) }
    }

    /// Bends each loop outward through the pairs of leftover cells beside it.
    fn cover_leftover_pairs(&mut self, floor: &Floor) {
        let mut waiting: VecDeque<Cell> = floor.cells.iter().collect();
        while let Some(cell) = waiting.pop_front() {
            if let Some(onward) = self.onward[cell]
                && let Some([_, _, across, right]) = floor.square(cell, onward)
                && !self.covers(across)
                && !self.covers(right)
            {
                self.onward[cell] = Some(onward.clockwise());
                self.onward[right] = Some(onward);
                self.onward[across] = Some(onward.anticlockwise());
                waiting.extend([right, cell, across]);
            }
        }
    }

    /// Adds the crossings, and a bypass through each leftover cell at an inside corner.
    fn join_loops(&mut self, floor: &Floor) {
        for cell in floor.cells.iter() {
            let Some(onward) = self.onward[cell] else { continue };
            let Some([_, ahead, across, right]) = floor.square(cell, onward) else { continue };
            if self.onward[across] == Some(onward.opposite()) {
                self.turns[cell] = Some(Turn::Crossing);
            } else if self.onward[ahead] == Some(onward.clockwise()) && !self.covers(right) {
                self.turns[cell] = Some(Turn::Bypass);
                self.onward[right] = Some(onward);
            }
        }
    }
}
