//! Fertile floor, on drawn maps and against a search from every pose.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use super::*;
use crate::map::Tile;
use crate::map::samples::{drawn, maps, rows, seeded};

/// The map with `x` on each barren cell.
fn marked(edges: &str, drawing: &str) -> String {
    let map = drawn(edges, drawing);
    let mut sketch = map.sketch().clone();
    for cell in map.barren() {
        sketch.tiles[cell] = Tile::Entrance(PortalId::from_letter('U').unwrap());
    }
    rows(&sketch).replace('U', "x")
}

#[test]
fn no_food_grows_in_a_sealed_room_or_a_dead_end() {
    assert_eq!(marked("solid", ">.#.. ..#.."), ">.#xx ..#xx");
    assert_eq!(marked("solid", ">.... ..##."), ">.xxx ..##x");
    assert_eq!(marked("solid", "....< ..###"), "..xxx ..###");
}

#[test]
fn a_corridor_between_loops_is_fertile() {
    assert_eq!(marked("solid", ">..... ..##.."), ">..... ..##..");
}

#[test]
fn a_corridor_is_a_loop_only_if_it_wraps() {
    assert_eq!(marked("wrap", "### >.. ###"), "### >.. ###");
    assert_eq!(marked("solid", "### >.. ###"), "### xxx ###");
}

#[test]
fn portals_close_loops_and_every_exit_counts() {
    assert_eq!(marked("solid", "A.>.A"), "A.>.A");
    assert_eq!(marked("solid", ">.A#a.#a.#.. ..##..#..#.."), ">.A#a.#a.#xx ..##..#..#xx");
}

#[test]
fn a_portal_that_lands_facing_a_wall_is_a_dead_end() {
    assert_eq!(marked("solid", ">...A#a# ..######"), ">.xxA#x# ..######");
}

#[test]
fn only_starts_in_use_count() {
    let map = drawn("solid", ">.#.< ..#..");
    assert_eq!(map.fertile([map.starts()[0].cell]).len(), 4);
    assert_eq!(map.barren(), []);
}

type Pose = (Cell, Direction);

/// Every pose that one or more moves lead to.
fn beyond(map: &Map, from: Pose) -> BTreeSet<Pose> {
    let (mut found, mut open) = (BTreeSet::new(), vec![from]);
    while let Some((cell, heading)) = open.pop() {
        for way in Direction::ALL.into_iter().filter(|&way| way != heading.opposite()) {
            let landings = map.landings(cell, way).iter().map(|&landing| (landing, way));
            open.extend(landings.filter(|&pose| found.insert(pose)));
        }
    }
    found
}

/// The rule word for word, by a search from every pose.
fn fertile_by_brute_force(map: &Map, start: Cell) -> BTreeSet<Cell> {
    let poses = |cell| Direction::ALL.map(|heading| (cell, heading));
    let after: BTreeMap<_, _> =
        map.size().cells().flat_map(poses).map(|pose| (pose, beyond(map, pose))).collect();
    let loops: Vec<_> = after.keys().filter(|pose| after[pose].contains(pose)).collect();
    let fertile = |pose: &&Pose| {
        map.tile(pose.0).is_floor()
            && (pose.0 == start || poses(start).iter().any(|first| after[first].contains(pose)))
            && loops.iter().any(|earlier| after[earlier].contains(pose))
            && loops.iter().any(|later| after[pose].contains(later))
    };
    after.keys().filter(fertile).map(|&(cell, _)| cell).collect()
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn food_grows_just_where_a_snake_can_get_in_and_out(map in maps(7)) {
        let start = map.starts_for(1).unwrap()[0].cell;
        let fertile: BTreeSet<_> = map.fertile([start]).iter().collect();
        prop_assert_eq!(fertile, fertile_by_brute_force(&map, start), "{}", map);
    }
}
