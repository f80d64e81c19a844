//! Doors, corridors and pockets, where a snake's own body keeps it from its tail.

use super::PlayerKind::{Pathfinder, Regular, Rival, Rookie};
use super::*;
use crate::map::DoorWidth;
use crate::rules::SeededFood;

/// Two rooms side by side, with a gap `door` cells wide in a wall that is `thickness` cells thick.
fn two_rooms(door: usize, thickness: usize) -> Map {
    let row = |y| {
        let middle = if (6..6 + door).contains(&y) { "." } else { "#" }.repeat(thickness);
        format!("{}{middle}{}\n", ".".repeat(9), ".".repeat(10))
    };
    Map::parse(&format!("edges = solid\n{}", String::from_iter((0..15).map(row)))).unwrap()
}

fn on_the_clock(kind: PlayerKind, map: Map, seed: u64) -> Arena {
    let rules = Rules { clock: Some(Arena::CLOCK), ..Rules::usual(&map, 1) };
    Arena::new(map, rules, [kind], seed).unwrap()
}

#[test]
fn a_narrow_door_or_corridor_costs_under_a_third_of_the_score_and_no_life() {
    for kind in [Rookie, Regular, Pathfinder, Rival] {
        for thickness in [1, 4] {
            let [narrow, wide] = [1, 2].map(|door| {
                on_the_clock(kind, two_rooms(door, thickness), 0).run(4).seats[0].standing
            });
            let what = format!("{kind}, wall of {thickness}: {narrow:?} against {wide:?}");
            assert!(wide.score.value > 20.0 && narrow.deaths == 0, "{what}");
            assert!(narrow.score.value > wide.score.value * 2.0 / 3.0, "{what}");
        }
    }
}

#[test]
fn on_generated_maps_narrow_doors_leave_over_half_of_the_score() {
    let maps = |seed| [DoorWidth::One, DoorWidth::Two].map(|doors| Map::generate(seed, doors));
    for kind in [Regular, Pathfinder, Rival] {
        let mut totals = [0, 0];
        for seed in (0..20).filter(|&seed| maps(seed)[0] != maps(seed)[1]) {
            for (total, map) in totals.iter_mut().zip(maps(seed)) {
                *total += on_the_clock(kind, map, seed).play(0).snakes()[0].score();
            }
        }
        let [narrow, wide] = totals;
        assert!(wide > 600 && 10 * narrow > 6 * wide, "{kind}: {narrow} against {wide}");
    }
}

#[test]
fn nobody_careful_enters_a_room_that_is_too_small_to_turn_in() {
    let rows = ".......#.... .......#.... >..........+ .......#.... .......##### .......#####";
    for (length, enters) in [(5, true), (20, false)] {
        for kind in [Regular, Pathfinder, Rival] {
            let mut round = position("solid", rows, length, "");
            let mut players = seated(kind, &round, 0);
            while round.outcome().is_none() && round.steps() < 100 {
                play(&mut round, &mut players, &mut SeededFood::new(0));
            }
            let snake = round.snake(Seat::FIRST);
            assert_eq!((snake.is_alive(), snake.score() > 0), (true, enters), "{kind}, {length}");
        }
    }
}

#[test]
fn regular_leaves_a_pocket_that_it_nearly_fills() {
    let far = " ............".repeat(5);
    let rows = format!(">...#....... ....#....... ....#....... ##..#.......{far} ...........+");
    for seed in 0..10 {
        let mut round = position("solid", &rows, 10, "RRRDDLLLU");
        let mut players = seated(Regular, &round, seed);
        while round.snake(Seat::FIRST).score() == 0 {
            play(&mut round, &mut players, &mut SeededFood::new(seed));
            assert!(round.outcome().is_none() && round.steps() < 200, "seed {seed}");
        }
    }
}
