//! Every game that the smallest boards allow.

use std::collections::HashSet;

use super::super::planner::Planner;
use super::*;
use crate::ai::rng::PlayerRng;

/// Plays on from every cell where each food could grow, and counts the positions.
fn clears_whatever_the_food(map: &Map, length: usize) -> usize {
    let first_foods = map.size().cells().map(|at| alone(map.clone(), length, 1, &mut FoodAt(at)));
    let fed = first_foods.filter(|round| !round.food().is_empty());
    let mut waiting: Vec<_> = fed.map(|round| (Planner::new(&round), round)).collect();
    let mut seen = HashSet::new();
    while let Some((mut planner, mut round)) = waiting.pop() {
        let (mut rng, mut no_food) = (PlayerRng::new(0), FoodAt(round.food()[0]));
        while !round.food().is_empty() {
            round.feed(&mut no_food);
            round.advance(&[planner.steer(&round, seat(), &mut rng)]);
            round.collide();
            let snake = round.snake(seat());
            assert!(snake.is_alive() && round.outcome().is_none(), "{snake:?}");
        }
        let snake = round.snake(seat());
        let body: Vec<_> = snake.body().collect();
        if seen.insert((body, snake.length(), planner.plan(&round, seat()).tour)) {
            for cell in round.free().iter() {
                let mut next = round.clone();
                next.feed(&mut FoodAt(cell));
                waiting.push((planner.clone(), next));
            }
        }
    }
    seen.len()
}

#[test]
fn every_game_on_4x4_is_cleared() {
    for (wraps, length) in [(false, 1), (false, 6), (true, 1)] {
        assert!(clears_whatever_the_food(&rectangle(4, 4, wraps), length) > 100);
    }
}

#[test]
fn every_game_with_an_odd_side_is_cleared() {
    for (width, height) in [(3, 3), (3, 4), (5, 3), (4, 5)] {
        assert!(clears_whatever_the_food(&rectangle(width, height, false), 1) > 10);
    }
}
