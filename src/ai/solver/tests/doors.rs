//! Doors and corridors that are one cell wide, and food that no short detour reaches.

use super::*;
use crate::ai::PlayerKind;
use crate::arena::Arena;
use crate::map::DoorWidth;

/// Two rooms of 10×16 and 9×16, with a door of `width` cells between them.
fn rooms_with_door(width: usize) -> Map {
    let mut rows = vec!["..........#........."; 16];
    rows[8..8 + width].fill("....................");
    solid(&rows.join(" "))
}

fn score_in_usual_time(map: Map, seed: u64) -> usize {
    let rules = Rules { clock: Some(Arena::CLOCK), ..Rules::usual(&map, 1) };
    let round = Arena::new(map, rules, [PlayerKind::Solver], seed).unwrap().play(0);
    assert!(round.snake(seat()).is_alive());
    round.snake(seat()).score()
}

#[test]
fn a_door_of_one_cell_gives_most_of_the_score_of_a_wider_one() {
    for seed in 0..2 {
        let [narrow, wide] = [1, 2].map(|width| score_in_usual_time(rooms_with_door(width), seed));
        assert!(3 * narrow >= 2 * wide && wide > 90, "{narrow} and {wide}");
    }
}

#[test]
fn generated_maps_give_half_the_score_with_narrow_doors() {
    let total = |doors| -> usize {
        (0..6).map(|seed| score_in_usual_time(Map::generate(seed, doors), seed)).sum()
    };
    let (narrow, wide) = (total(DoorWidth::One), total(DoorWidth::Two));
    assert!(2 * narrow >= wide && wide > 300, "{narrow} and {wide}");
}

#[test]
fn it_eats_on_both_sides_of_a_corridor_until_it_outgrows_a_room() {
    let map = solid(
        "......####...... ......####...... ................ ......####...... ......####......",
    );
    for seed in 0..6 {
        let (round, ending) = play(map.clone(), 6, 1, seed);
        assert_eq!(ending, Ending::Stalled);
        // Each room has 30 cells.
        assert!(round.snake(seat()).length() >= 24, "seed {seed}: {:?}", round.snake(seat()));
    }
}

#[test]
fn it_stays_out_of_a_room_that_is_too_small_to_turn_in() {
    let map = solid(
        ">.....#.. ......... ......### ......### ......### ......### ......### ......### ......###",
    );
    let mut in_closet = FoodAt(map.size().cell(8, 0).unwrap());
    let mut round = alone(map.clone(), 8, 1, &mut in_closet);
    assert_eq!(
        (finish(&mut round, &mut in_closet), round.snake(seat()).score()),
        (Ending::Stalled, 0)
    );

    let mut round = alone(map, 2, 1, &mut in_closet);
    assert_eq!(finish(&mut round, &mut in_closet), Ending::Stalled);
    assert!(round.snake(seat()).score() > 0);
}

#[test]
fn a_long_snake_reshapes_its_tour_to_pass_a_third_door() {
    let wall = "#.####.####.";
    let room = ["............"; 5].join(" ");
    for seed in 0..3 {
        let (round, ending) = play(solid(&format!("{room} {wall} {room}")), 6, 1, seed);
        assert_eq!(ending, Ending::Stalled);
        assert!(share_filled(&round) >= 85, "seed {seed}: {}", share_filled(&round));
    }
}

#[test]
fn small_generated_maps_do_not_kill_it_with_one_food_or_several() {
    let maps = (0..).map(|seed| (seed, Map::generate(seed, DoorWidth::One)));
    for (seed, map) in maps.filter(|(_, map)| map.floor() < 100).take(8) {
        for food in [1, 5] {
            assert_ne!(play(map.clone(), 6, food, seed).1, Ending::Died, "{seed} {food}");
        }
    }
}
