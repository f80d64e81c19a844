//! On 256×256 it keeps eating, within its budget of work.

use super::super::planner::Planner;
use super::*;
use crate::ai::rng::PlayerRng;

/// Plays `steps`, and gives the lowest score and the mean number of cells visited in a step.
fn score_and_work(seats: usize, length: usize, food: usize, steps: usize) -> (usize, usize) {
    let (map, mut source) = (rectangle(256, 256, false), SeededFood::new(1));
    let rules = Rules { length, food, ..Rules::usual(&map, seats) };
    let mut round = Round::new(Arc::new(map), rules, seats, &mut source).unwrap();
    let (mut planners, mut rng) = (vec![Planner::new(&round); seats], PlayerRng::new(0));
    for _ in 0..steps {
        let seated = Seat::all().zip(&mut planners);
        let turns: Vec<_> = seated.map(|(seat, it)| it.steer(&round, seat, &mut rng)).collect();
        round.step(&turns, &mut source);
        assert_eq!(round.living().len(), seats);
    }
    let score = round.snakes().iter().map(|snake| snake.score()).min().unwrap();
    (score, planners.iter().map(Planner::work).sum::<usize>() / steps)
}

#[test]
fn a_very_long_snake_eats_while_it_uncoils() {
    let (score, work) = score_and_work(1, 30_000, 1, 2_000);
    assert!(score >= 4 && work < 12_000, "score {score}, work {work}");
}

#[test]
fn ten_thousand_foods_are_eaten_with_little_work() {
    let (score, work) = score_and_work(1, 6, 10_000, 400);
    assert!(score >= 100 && work < 12_000, "score {score}, work {work}");
}

#[test]
fn eight_snakes_share_one_budget() {
    let (score, work) = score_and_work(Seat::MAX, 6, 1_000, 200);
    assert!(score >= 10 && work < 12_000, "score {score}, work {work}");
}
