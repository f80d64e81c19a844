//! The starts that the game chooses.

use std::collections::HashSet;

use proptest::prelude::*;

use super::*;
use crate::grid::Size;
use crate::map::samples::{drawn, maps, seeded};

fn empty(width: usize, height: usize) -> Map {
    Map::empty(Size::new(width, height).unwrap())
}

fn places(map: &Map, seats: usize) -> Vec<(Point, Direction)> {
    let starts = map.starts_for(seats).unwrap();
    starts.iter().map(|start| (map.size().xy(start.cell), start.heading)).collect()
}

fn empty_boards() -> impl Iterator<Item = Map> {
    let sides = [4, 5, 6, 7, 8, 9, 12, 15, 20, 31];
    sides.into_iter().flat_map(move |width| sides.map(|height| empty(width, height)))
}

#[test]
fn a_lone_snake_starts_nearest_the_centre_on_an_even_cell_heading_right() {
    assert_eq!(places(&empty(10, 10), 1), [((4, 4), Direction::Right)]);
    assert_eq!(places(&empty(256, 256), 1), [((127, 127), Direction::Right)]);
    for map in empty_boards() {
        let size = map.size();
        let off_centre =
            |(x, y): Point| squared_distance((2 * x + 1, 2 * y + 1), (size.width(), size.height()));
        let even = size.cells().map(|cell| size.xy(cell)).filter(|(x, y)| (x + y) % 2 == 0);
        let expected = even.min_by_key(|&point| off_centre(point)).unwrap();
        assert_eq!(places(&map, 1), [(expected, Direction::Right)], "{size}");
    }
}

#[test]
fn on_an_empty_board_every_snake_has_a_clear_run_of_its_own() {
    for (map, seats) in
        empty_boards().flat_map(|map| (2..=8).map(move |seats| (map.clone(), seats)))
    {
        let clear_run = map.wanted_clear_run();
        let lane = |start: Start| map.run_from(start).take(clear_run).chain([start.cell]);
        let cells: HashSet<_> = map.starts_for(seats).unwrap().into_iter().flat_map(lane).collect();
        assert_eq!(cells.len(), seats * (clear_run + 1), "{seats} on {}", map.size());
    }
}

#[test]
fn two_or_four_starts_on_an_empty_board_are_opposite_in_pairs() {
    for map in empty_boards() {
        let (width, height) = (map.size().width(), map.size().height());
        let places = places(&map, 4);
        for &((x, y), heading) in &places[..2] {
            assert!(places[..2].contains(&((width - 1 - x, height - 1 - y), heading.opposite())));
        }
        for &((x, y), heading) in &places {
            let opposite = ((width - 1 - x, height - 1 - y), heading.opposite());
            assert!(places.contains(&opposite), "{}: {places:?}", map.size());
        }
    }
}

#[test]
fn a_lone_snake_does_not_face_a_wall_at_the_centre() {
    let map = drawn("solid", "..... ..... ...#. ..... .....");
    assert_eq!(places(&map, 1), [((2, 2), Direction::Down)]);
}

#[test]
fn chosen_starts_keep_out_of_sealed_rooms_and_from_behind_one_way_portals() {
    for rows in [
        ".....#..#. .....#..#. .....#..#.",
        ">....#.... .....#.... .....#....",
        "A....#a.#. .....#..#. .....#..#.",
    ] {
        for seats in 1..=4 {
            let places = places(&drawn("solid", rows), seats);
            assert!(places.iter().all(|&((x, _), _)| x < 5), "{rows}: {places:?}");
        }
    }
}

#[test]
fn with_no_loop_anywhere_a_snake_still_faces_floor() {
    assert_eq!(places(&drawn("solid", "#.# #.# ###"), 1), [((1, 1), Direction::Up)]);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn each_seat_gets_floor_of_its_own_if_there_is_enough(map in maps(8), seats in 1..=8_usize) {
        let starts = map.starts_for(seats);
        prop_assert_eq!(starts.is_some(), map.floor() >= seats);
        if let Some(starts) = starts {
            let cells: HashSet<_> = starts.iter().map(|start| start.cell).collect();
            prop_assert_eq!(cells.len(), seats);
            prop_assert!(cells.iter().all(|&cell| map.tile(cell).is_floor()));
            prop_assert!(starts.iter().zip(map.starts()).all(|(start, drawn)| start == drawn));
        }
    }

    #[test]
    fn a_lone_chosen_start_faces_no_wall_and_has_all_that_is_not_barren(map in maps(8)) {
        if map.starts().is_empty() && map.barren().len() < map.floor() {
            let start = map.starts_for(1).unwrap()[0];
            prop_assert_ne!(map.link(start.cell, start.heading), Link::Blocked);
            prop_assert_eq!(map.fertile([start.cell]).len() + map.barren().len(), map.floor());
        }
    }
}
