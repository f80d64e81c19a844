//! Cells that are the only link between their neighbours, judged by the eight cells around them.

use crate::grid::{Cell, Direction};
use crate::map::{Link, Map};
use crate::rules::Round;

/// Whether walls make `cell` a door or part of a corridor, one cell wide.
pub(super) fn is_door(map: &Map, cell: Cell) -> bool {
    let step = |from, way| match map.link(from, way) {
        Link::To(next) => Some(next),
        _ => None,
    };
    groups_around(cell, step) > 1
}

/// Whether `cell` has empty neighbours, and they stay joined while a body covers it.
pub(super) fn keeps_room_whole(round: &Round, cell: Cell) -> bool {
    let step = |from, way| round.landing(from, way).filter(|&it| round.snakes_on(it).is_empty());
    groups_around(cell, step) == 1
}

/// How many groups the cells that `step` leads to from `cell` form, joined around its corners.
pub(super) fn groups_around(cell: Cell, step: impl Fn(Cell, Direction) -> Option<Cell>) -> usize {
    let sides = Direction::ALL.map(|way| step(cell, way));
    let is_joined_to_next = |way: Direction| {
        let next = way.clockwise();
        let corner = sides[way.index()].and_then(|side| step(side, next));
        corner.is_some() && corner == sides[next.index()].and_then(|side| step(side, way))
    };
    match Direction::ALL.into_iter().filter(|&way| is_joined_to_next(way)).count() {
        4 => 1,
        joins => sides.iter().flatten().count() - joins,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_door_and_its_two_ends_are_the_only_links_between_two_rooms() {
        let map = Map::parse("edges = solid\n...#...\n.......\n...#...\n.......\n.......").unwrap();
        let floor = map.size().cells().filter(|&cell| map.tile(cell).is_floor());
        let doors = floor.filter(|&cell| is_door(&map, cell)).map(|cell| map.size().xy(cell));
        assert_eq!(Vec::from_iter(doors), [(2, 1), (3, 1), (4, 1)]);
    }
}
