//! Taking over a snake that somebody else has coiled.

use std::collections::HashSet;

use proptest::prelude::*;

use super::*;
use crate::ai::rng::PlayerRng;
use crate::grid::Direction::{Down, Left, Right, Up};

/// Steers at random for up to `steps`, and stops short of death.
fn wander(round: &mut Round, steps: usize, seed: u64, food: &mut SeededFood) {
    let mut rng = PlayerRng::new(seed);
    for _ in 0..steps {
        let turn =
            rng.shuffled_turns(round.snake(seat())).find(|&turn| !round.is_fatal(seat(), turn));
        if let Some(turn) = turn {
            round.step(&[turn], food);
        }
    }
}

/// Tries every way of living for `steps` more without a meal.
fn can_last(round: &Round, steps: usize, failed: &mut HashSet<(Vec<Cell>, usize)>) -> bool {
    let snake = round.snake(seat());
    let mut lasts_after = |turn| {
        let mut next = round.clone();
        next.step(&[turn], &mut SeededFood::new(0));
        let after = next.snake(seat());
        after.is_alive()
            && after.score() == snake.score()
            && failed.insert((after.body().collect(), steps))
            && can_last(&next, steps - 1, failed)
    };
    steps == 0 || snake.turns().any(&mut lasts_after)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_snake_that_can_be_saved_is_saved(
        (side, wraps) in (6..=8_usize, any::<bool>()),
        (length, steps, seed) in (6..=18_usize, 5..40_usize, any::<u64>()),
    ) {
        let mut food = SeededFood::new(seed);
        let mut round = alone(rectangle(side, side, wraps), length, 1, &mut food);
        wander(&mut round, steps, seed, &mut food);
        if can_last(&round, 2 * side * side, &mut HashSet::new()) {
            prop_assert_eq!(finish(&mut round, &mut food), Ending::Cleared);
        }
    }
}

#[test]
fn a_shut_in_head_fills_its_pocket_until_the_body_opens() {
    let text = format!("edges = solid\n{}>.........", "..........\n".repeat(9));
    let mut food = SeededFood::new(0);
    let mut round = alone(Map::parse(&text).unwrap(), 28, 1, &mut FoodAt(Cell::from_index(0)));
    let spiral = [(Right, 9), (Up, 5), (Left, 4), (Down, 4), (Right, 1)];
    for (direction, steps) in spiral {
        (0..steps).for_each(|_| round.step(&[direction], &mut food));
    }
    // Eleven cells are left in the pocket, and its wall first opens on the twelfth step.
    assert_eq!(finish(&mut round, &mut food), Ending::Cleared);
}
