//! Divides a board into rooms by binary space partitioning, and opens doors between them.

use std::ops::Range;

use super::dice::Dice;
use super::layout::Layout;
use crate::grid::{Cell, Size};
use crate::map::Tile;

/// The shortest side of a room.
const MIN_SIDE: i32 = 3;

#[derive(Clone)]
struct Room {
    columns: Range<i32>,
    rows: Range<i32>,
}

/// A straight wall that cuts a room in two. A door through a thick one is a corridor.
struct Partition {
    is_upright: bool,
    across: Range<i32>,
    along: Range<i32>,
}

/// Draws from one to six rooms, and sometimes a wall around them all.
pub(super) fn divide(layout: &mut Layout, dice: &mut Dice) {
    let size = layout.sketch.tiles.size();
    let border = i32::from(size.width().min(size.height()) >= 10 && dice.one_in(4));
    let whole =
        Room { columns: border..size.width() - border, rows: border..size.height() - border };
    for cell in size.cells() {
        let (x, y) = size.xy(cell);
        if !whole.columns.contains(&x) || !whole.rows.contains(&y) {
            layout.sketch.tiles[cell] = Tile::Wall;
        }
    }
    let most = (1 + size.area() as i32 / 120).min(5);
    let count = if dice.one_in(5) { 0 } else { dice.roll(1..=most) };
    let (mut rooms, mut partitions) = (vec![whole], Vec::new());
    for _ in 0..count {
        rooms.sort_by_key(|room| room.columns.len() * room.rows.len());
        let Some((partition, halves)) = split(&rooms[rooms.len() - 1], dice) else { break };
        rooms.pop();
        rooms.extend(halves);
        for along in partition.along.clone() {
            partition.lane(size, along).for_each(|cell| layout.sketch.tiles[cell] = Tile::Wall);
        }
        partitions.push(partition);
    }
    // The doors come last, so that no later wall stands in front of one.
    for partition in &partitions {
        for _ in 0..1 + usize::from(dice.one_in(4)) {
            open_door(layout, partition, dice);
        }
    }
}

/// Cuts across the longer side of `room`, if that leaves two rooms.
fn split(room: &Room, dice: &mut Dice) -> Option<(Partition, [Room; 2])> {
    let is_upright = room.columns.len() >= room.rows.len();
    let (long, along) =
        if is_upright { (&room.columns, &room.rows) } else { (&room.rows, &room.columns) };
    let spare = long.len() as i32 - 2 * MIN_SIDE;
    if spare < 1 {
        return None;
    }
    let thickness = if dice.one_in(4) { dice.roll(2..=5).min(spare) } else { 1 };
    let start = long.start + MIN_SIDE + dice.roll(0..=spare - thickness);
    let across = start..start + thickness;
    let half = |side: Range<i32>| match is_upright {
        true => Room { columns: side, rows: along.clone() },
        false => Room { columns: along.clone(), rows: side },
    };
    let halves = [half(long.start..across.start), half(across.end..long.end)];
    Some((Partition { is_upright, across, along: along.clone() }, halves))
}

/// Opens a door where there is space for a wide one, and no other door is beside it.
fn open_door(layout: &mut Layout, partition: &Partition, dice: &mut Dice) {
    let size = layout.sketch.tiles.size();
    let ends = |along| {
        [partition.across.start - 1, partition.across.end]
            .map(|across| partition.cell(size, across, along))
    };
    let is_unused = |along| {
        !partition.along.contains(&along)
            || partition.lane(size, along).all(|cell| !layout.reserved.contains(cell))
    };
    let has_space = |along| ends(along).iter().all(|&end| layout.sketch.tiles[end] == Tile::Floor);
    let places: Vec<_> = (partition.along.start..partition.along.end - 1)
        .filter(|&first| (first..first + 2).all(has_space) && (first - 1..first + 3).all(is_unused))
        .collect();
    if places.is_empty() {
        return;
    }
    let first = dice.pick(&places);
    let [narrow, extra] = dice.pick(&[[first, first + 1], [first + 1, first]]);
    partition.lane(size, narrow).for_each(|cell| layout.sketch.tiles[cell] = Tile::Floor);
    layout.widening.extend(partition.lane(size, extra));
    for along in [narrow, extra] {
        for cell in partition.lane(size, along).chain(ends(along)) {
            layout.reserved.insert(cell);
        }
    }
}

impl Partition {
    fn cell(&self, size: Size, across: i32, along: i32) -> Cell {
        let (x, y) = if self.is_upright { (across, along) } else { (along, across) };
        size.cell(x, y).expect("a partition has a room on each side")
    }

    /// The cells of a line through the wall.
    fn lane(&self, size: Size, along: i32) -> impl Iterator<Item = Cell> {
        self.across.clone().map(move |across| self.cell(size, across, along))
    }
}
