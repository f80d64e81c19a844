//! Seeded maps like those that people draw, for testing players away from the built-in ones.
//!
//! A map has rooms that are joined by doors or corridors, stray walls and portals. Nothing is
//! aligned, and a side is as often odd as even.

mod dice;
mod layout;
mod rooms;
#[cfg(test)]
mod tests;

use self::dice::Dice;
use self::layout::Layout;
use super::{Edges, Map, PortalId, Tile};
use crate::grid::{Cell, Direction, Size};

/// How many places are tried for a stray wall or a portal, before it is left out.
const TRIES: usize = 8;

/// How many cells wide the doors and corridors of a [generated](Map::generate) map are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DoorWidth {
    One,
    Two,
}

impl Map {
    /// The map for `seed`, from 8x8 to 32x24. It is the same on every machine. All its floor is
    /// connected, and it has no [trap](Self::trap). The two widths differ only in their doors, so a
    /// map of one room is the same in both.
    ///
    /// ```
    /// use coil::map::{DoorWidth, Map};
    ///
    /// let (narrow, wide) = (Map::generate(7, DoorWidth::One), Map::generate(7, DoorWidth::Two));
    /// assert_eq!(narrow.size(), wide.size());
    /// assert!(narrow.floor() <= wide.floor());
    /// ```
    pub fn generate(seed: u64, doors: DoorWidth) -> Self {
        let mut dice = Dice::new(seed);
        let width = dice.roll(8..=32);
        let height = dice.roll((width / 2).max(8)..=(width + 4).min(24));
        let size = Size::new(width as usize, height as usize).expect("the sides are in range");
        let edges = if dice.one_in(4) { Edges::Wrap } else { Edges::Solid };
        let mut layout = Layout::new(format!("Generated {seed}"), size, edges);
        rooms::divide(&mut layout, &mut dice);
        for _ in 0..dice.roll(0..=2 + size.area() as i32 / 100) {
            add_somewhere(&mut layout, || stray_wall(size, &mut dice));
        }
        let portals = if dice.one_in(2) { dice.roll(1..=2) } else { 0 };
        for id in PortalId::all().take(portals as usize) {
            add_somewhere(&mut layout, || portal(id, size, &mut dice));
        }
        layout.map(doors)
    }
}

fn add_somewhere(layout: &mut Layout, mut place: impl FnMut() -> Vec<(Cell, Tile)>) {
    for _ in 0..TRIES {
        if layout.try_add(&place()) {
            return;
        }
    }
}

/// A single block, a line or an L.
fn stray_wall(size: Size, dice: &mut Dice) -> Vec<(Cell, Tile)> {
    let mut cells = vec![dice.cell(size)];
    let mut direction = dice.pick(&Direction::ALL);
    for _ in 0..dice.roll(0..=2) {
        for _ in 0..dice.roll(1..=4) {
            cells.extend(size.beside(cells[cells.len() - 1], direction));
        }
        direction = direction.clockwise();
    }
    cells.into_iter().map(|cell| (cell, Tile::Wall)).collect()
}

/// A two-way portal, or sometimes a one-way one. Half of its ends are in or beside a corner.
fn portal(id: PortalId, size: Size, dice: &mut Dice) -> Vec<(Cell, Tile)> {
    let far_end = if dice.one_in(4) { Tile::Exit(id) } else { Tile::Entrance(id) };
    let place =
        |tile| (if dice.one_in(2) { near_corner(size, dice) } else { dice.cell(size) }, tile);
    [Tile::Entrance(id), far_end].map(place).into()
}

fn near_corner(size: Size, dice: &mut Dice) -> Cell {
    let mut near_end = |side: i32| dice.pick(&[0, 1, side - 2, side - 1]);
    size.cell(near_end(size.width()), near_end(size.height())).expect("a side has several cells")
}
