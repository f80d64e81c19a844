//! A Manhattan lattice: one-way rows and columns that alternate in direction. A lone snake that
//! keeps to it cannot trap itself, once it has uncoiled.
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
        let layout = |offset| Self::blocks(&floor, |x, y| (x % 2, y % 2) == offset);
        let mut lattice = layout((0, 0));
        for offset in [(1, 0), (0, 1), (1, 1)] {
            if covered(&lattice) < cells.len() {
                lattice = std::cmp::max_by_key(layout(offset), lattice, covered);
            }
        }
        lattice.cover_leftover_pairs(&floor);
        lattice.join_loops(&floor);
        lattice
    }

    /// A lattice that covers all of `cells`, which surround the cell `hole`, if this layout has
    /// one. It does on an empty board with two odd sides, for a hole whose `x + y` is even.
    ///
    /// The blocks are laid from the four corners, so the strips that are left over meet at the
    /// hole. If its `x` and `y` are odd, a loop of eight cells goes round it.
    pub fn around(map: &Map, cells: &CellSet, hole: Cell) -> Option<Self> {
        let (floor, size) = (Floor { map, cells }, map.size());
        let (hole_x, hole_y) = size.xy(hole);
        let starts_block = |at: i32, hole: i32| at != hole && at % 2 == i32::from(at > hole);
        let mut lattice =
            Self::blocks(&floor, |x, y| starts_block(x, hole_x) && starts_block(y, hole_y));
        if hole_x % 2 == 1 {
            let mut cell = size.cell(hole_x - 1, hole_y - 1)?;
            for direction in [Direction::Down, Direction::Right, Direction::Up, Direction::Left] {
                for _ in 0..2 {
                    if lattice.onward[cell].replace(direction).is_some() {
                        return None;
                    }
                    cell = floor.beside(cell, direction)?;
                }
            }
        }
        lattice.cover_leftover_pairs(&floor);
        let covers_all = cells.iter().all(|cell| lattice.covers(cell));
        lattice.join_loops(&floor);
        covers_all.then_some(lattice)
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

    /// Tiles the floor with the blocks whose top left corners `is_corner` picks.
    fn blocks(floor: &Floor, is_corner: impl Fn(i32, i32) -> bool) -> Self {
        let size = floor.map.size();
        let mut onward = Grid::filled(size, None);
        for cell in floor.cells.iter() {
            let (x, y) = size.xy(cell);
            if is_corner(x, y)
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
