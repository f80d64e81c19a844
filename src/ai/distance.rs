//! Straight-line distances, which ignore walls, bodies and portals.

use crate::grid::Cell;
use crate::map::{Edges, Map};

/// The columns and rows from one cell to another, across a wrapping edge if that is shorter.
pub(super) fn offset(map: &Map, from: Cell, to: Cell) -> (i32, i32) {
    let size = map.size();
    let (from, to) = (size.xy(from), size.xy(to));
    let shorter = |gap: i32, side: i32| match map.edges() {
        Edges::Wrap if 2 * gap.abs() > side => gap - side * gap.signum(),
        _ => gap,
    };
    (shorter(to.0 - from.0, size.width()), shorter(to.1 - from.1, size.height()))
}

/// The square of the Euclidean distance, which is exact and orders cells the same way.
pub(super) fn squared_distance(map: &Map, from: Cell, to: Cell) -> i32 {
    let (dx, dy) = offset(map, from, to);
    dx * dx + dy * dy
}

/// The number of moves from one cell to another.
pub(super) fn manhattan_distance(map: &Map, from: Cell, to: Cell) -> i32 {
    let (dx, dy) = offset(map, from, to);
    dx.abs() + dy.abs()
}
