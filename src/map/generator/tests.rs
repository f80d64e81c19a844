use proptest::prelude::*;

use super::DoorWidth;
use crate::grid::Direction;
use crate::map::samples::seeded;
use crate::map::{Edges, Link, Map, Tile};

/// How many floor cells have a wall or an edge on both sides, and a way on at both ends.
fn narrow_cells(map: &Map) -> usize {
    let is_narrow = |cell| {
        let blocked = Direction::ALL.map(|way| map.link(cell, way) == Link::Blocked);
        blocked == [true, false, true, false] || blocked == [false, true, false, true]
    };
    map.size().cells().filter(|&cell| map.tile(cell).is_floor() && is_narrow(cell)).count()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_map_is_playable_and_can_be_saved(seed: u64) {
        for doors in [DoorWidth::One, DoorWidth::Two] {
            let map = Map::generate(seed, doors);
            prop_assert!((8..=32).contains(&map.size().width()));
            prop_assert!((8..=24).contains(&map.size().height()));
            prop_assert!(map.trap().is_none());
            prop_assert!(map.starts_for(2).is_some());
            prop_assert!(10 * map.barren().len() < map.floor(), "{}", map.sketch());
            prop_assert_eq!(&Map::parse(&map.sketch().to_string()).unwrap(), &map);
            prop_assert_eq!(Map::generate(seed, doors), map);
        }
    }

    #[test]
    fn wide_doors_only_take_walls_away_from_beside_the_floor(seed: u64) {
        let [narrow, wide] = [DoorWidth::One, DoorWidth::Two].map(|it| Map::generate(seed, it));
        prop_assert_eq!((narrow.size(), narrow.edges()), (wide.size(), wide.edges()));
        for cell in wide.size().cells().filter(|&cell| narrow.tile(cell) != wide.tile(cell)) {
            prop_assert_eq!((narrow.tile(cell), wide.tile(cell)), (Tile::Wall, Tile::Floor));
            prop_assert!(Direction::ALL.iter().any(|&way| narrow.link(cell, way) != Link::Blocked));
        }
    }
}

#[test]
fn a_hundred_maps_have_every_feature_many_times() {
    let maps: Vec<_> = (0..100).map(|seed| (seed, Map::generate(seed, DoorWidth::One))).collect();
    let count = |has: fn(&Map) -> bool| maps.iter().filter(|(_, map)| has(map)).count();
    let has_door = |(seed, map): &&(u64, Map)| {
        Map::generate(*seed, DoorWidth::Two).floor() > map.floor() && narrow_cells(map) > 0
    };
    assert!((60..=90).contains(&maps.iter().filter(has_door).count()));
    assert!(count(|map| narrow_cells(map) >= 5) >= 20);
    assert!(count(|map| map.size().area() % 2 == 1) >= 15);
    assert!(count(|map| map.size().area() < 150) >= 10);
    assert!(count(|map| map.size().area() > 500) >= 10);
    assert!(count(|map| map.edges() == Edges::Wrap) >= 10);
    assert!(count(|map| map.portals().iter().any(|portal| !portal.is_two_way())) >= 5);
    let has_portal_beside_a_corner = |map: &Map| {
        let (right, bottom) = (map.size().width() - 1, map.size().height() - 1);
        map.portals().iter().flat_map(|portal| &portal.entrances).any(|&cell| {
            let (x, y) = map.size().xy(cell);
            x.min(right - x) + y.min(bottom - y) == 1
        })
    };
    assert!(count(has_portal_beside_a_corner) >= 10);
}
