//! Empty boards: all are cleared, and in few steps.

use proptest::prelude::*;

use super::super::graph::Graph;
use super::*;

/// Plays the plan blindly, with food growing right ahead of the head at every chance on the tour.
fn survives_on(plan: &crate::ai::Plan, mut round: Round) -> bool {
    let laps = plan.tour.iter().cycle().skip(1).take(2 * plan.tour.len());
    let cells: Vec<_> = plan.path[1..].iter().chain(laps).copied().collect();
    for pair in cells.windows(2) {
        if round.outcome().is_none() {
            round.step(&[toward(&round, pair[0])], &mut FoodAt(pair[1]));
        }
    }
    round.snake(seat()).is_alive()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_rectangle_is_cleared(
        (width, height, wraps) in (4..=11_usize, 4..=11_usize, any::<bool>()),
        (length, food, seed) in (1..=6_usize, 1..=5_usize, any::<u64>()),
    ) {
        let (_, ending) = play(rectangle(width, height, wraps), length, food, seed);
        prop_assert_eq!(ending, Ending::Cleared);
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn the_plan_alone_keeps_the_snake_alive(
        (width, height, wraps) in (4..=9_usize, 4..=9_usize, any::<bool>()),
        (food, seed) in (1..=5_usize, any::<u64>()),
    ) {
        let (mut source, mut solver) = (SeededFood::new(seed), Solver::new(seed));
        let mut round = alone(rectangle(width, height, wraps), 1, food, &mut source);
        while round.outcome().is_none() {
            round.step(&[solver.steer(&round, seat())], &mut source);
            let plan = solver.plan(&round, seat());
            let last_meal = round.snake(seat()).length() + 1 >= width * height;
            prop_assert_eq!(plan.path[0], round.snake(seat()).head());
            prop_assert!(last_meal || !plan.tour.is_empty());
            prop_assert!(survives_on(&plan, round.clone()));
        }
    }
}

#[test]
fn the_longest_start_and_a_board_full_of_food_are_cleared() {
    for (side, length, food) in [(4, 8, 5), (7, 24, 1), (12, 72, 3), (8, 6, 64), (9, 1, 81)] {
        for seed in 0..4 {
            let (_, ending) = play(rectangle(side, side, false), length, food, seed);
            assert_eq!(ending, Ending::Cleared, "{side} {length} {food} {seed}");
        }
    }
}

fn lattice_is_connected(width: usize, height: usize, wraps: bool) -> bool {
    let round = alone(rectangle(width, height, wraps), 1, 1, &mut SeededFood::new(0));
    Graph::new(&round).is_lattice_connected()
}

#[test]
fn the_lattice_reaches_every_cell_of_a_rectangle() {
    let sides = [4, 5, 6, 7, 8, 9, 30, 31, 62, 63, 64];
    for (width, height) in sides.into_iter().flat_map(|width| sides.map(|height| (width, height))) {
        assert!(
            lattice_is_connected(width, height, false) && lattice_is_connected(width, height, true),
            "{width}x{height}"
        );
    }
}

/// Each limit is about three standard errors above the mean, and below the best published result.
#[test]
fn boards_are_cleared_in_few_steps() {
    for (side, games, limit) in [(8, 50, 420), (10, 30, 865), (30, 1, 36_000)] {
        let rounds = (0..games).map(|seed| play(rectangle(side, side, false), 1, 1, seed));
        let steps = rounds.map(|(round, ending)| {
            assert_eq!(ending, Ending::Cleared);
            round.steps()
        });
        let mean = steps.sum::<u64>() / games;
        assert!(mean < limit, "{side}x{side} took {mean}");
    }
}

/// A narrow search ends before a long wait does, and the snake then shuts in more and more floor.
#[test]
fn half_of_a_large_odd_board_is_filled_in_few_steps() {
    let (mut food, mut solver) = (SeededFood::new(1), Solver::new(1));
    let mut round = alone(rectangle(51, 45, false), 1, 1, &mut food);
    while share_filled(&round) < 50 {
        round.step(&[solver.steer(&round, seat())], &mut food);
    }
    assert!(round.steps() < 92_000, "{}", round.steps());
}

#[test]
fn a_long_snake_may_think_long_at_each_meal_and_seldom_between() {
    let (mut food, mut solver) = (SeededFood::new(0), Solver::new(0));
    let mut round = alone(rectangle(18, 18, false), 1, 1, &mut food);
    let mut between = 0;
    while round.outcome().is_none() {
        let is_slow = solver.may_think_long(&round, seat());
        if round.steps_since_meal() == 0 {
            assert_eq!(is_slow, round.snake(seat()).length() > 256);
        } else {
            between += u64::from(is_slow);
        }
        round.step(&[solver.steer(&round, seat())], &mut food);
    }
    assert!(between < round.steps() / 100);
}

#[test]
fn five_foods_do_not_lock_a_short_snake_off_the_lattice() {
    for (width, height, length, seed) in [(8, 6, 2, 418_801_121), (5, 8, 1, 977_169_403)] {
        assert_eq!(play(rectangle(width, height, false), length, 5, seed).1, Ending::Cleared);
    }
}

#[test]
fn food_across_the_largest_board_is_fetched_directly() {
    let mut corner = FoodAt(Cell::from_index(256 * 256 - 1));
    let mut round = alone(rectangle(256, 256, false), 6, 1, &mut corner);
    let mut solver = Solver::new(0);
    for _ in 0..280 {
        round.step(&[solver.steer(&round, seat())], &mut corner);
    }
    assert!(round.snake(seat()).score() > 0);
}
