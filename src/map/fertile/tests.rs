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

#[test]
fn a_map_of_dead_ends_has_no_room_for_food() {
    assert!(!drawn("solid", ">.... #.#.#").has_room_for_food());
    assert!(!drawn("wrap", ".").has_room_for_food());
    let half = drawn("solid", ">#.< .#..");
    assert!(half.has_room_for_food());
    assert_eq!(half.starts_without_food(), [half.starts()[0].cell]);
}

#[test]
fn a_room_with_no_way_back_is_a_trap() {
    let map = drawn("solid", ">.A#a. ..##..");
    let cells =
        |points: &[_]| Vec::from_iter(points.iter().flat_map(|&(x, y)| map.size().cell(x, y)));
    let cut_off = cells(&[(0, 0), (1, 0), (0, 1), (1, 1)]);
    assert_eq!(map.trap(), Some(Trap { inside: cells(&[(4, 0)])[0], cut_off }));
    assert_eq!(drawn("solid", ">.A#a.B b.##..#").trap(), None);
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

/// Whether some pose on a loop, which a snake from `start` can reach, is cut off from some food.
fn has_trap_by_brute_force(map: &Map, start: Cell) -> bool {
    let first = Direction::ALL.map(|heading| (start, heading));
    let reached: BTreeSet<_> = first.iter().flat_map(|&pose| beyond(map, pose)).collect();
    let fertile = map.fertile([start]);
    reached.into_iter().any(|pose| {
        let after = beyond(map, pose);
        let is_served = |cell| {
            after.iter().any(|&(there, heading)| there == cell && map.is_looping(cell, heading))
        };
        after.contains(&pose) && !fertile.iter().all(is_served)
    })
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_trap_is_found_just_where_there_is_one(map in maps(7)) {
        let expected = map.starts_in_use().into_iter().any(|it| has_trap_by_brute_force(&map, it));
        prop_assert_eq!(map.trap().is_some(), expected, "{}", map);
    }

    #[test]
    fn food_grows_just_where_a_snake_can_get_in_and_out(map in maps(7)) {
        let start = map.starts_for(1).unwrap()[0].cell;
        let fertile: BTreeSet<_> = map.fertile([start]).iter().collect();
        prop_assert_eq!(fertile, fertile_by_brute_force(&map, start), "{}", map);
    }
}
