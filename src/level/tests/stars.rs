//! What finishes a level, and what each star takes.

use crate::grid::Direction::{self, *};
use crate::level::Level;
use crate::rules::tests::DrawnFood;
use crate::rules::{Round, Seat};

/// A second a step, on a lane that wraps. `more` is the rest of the file.
fn level(more: &str) -> Level {
    let map = "map = '''\n>.......\n........\n########\n>.......\n........\n########'''";
    Level::parse(&format!("step_ms = 1000\n{map}\nrules.length = 1\n{more}")).unwrap()
}

/// Food grows on these columns of the top row. The player makes `moves`, and then goes right.
fn stars(level: &Level, food: &[i32], moves: &[Direction]) -> u8 {
    let size = level.map.size();
    let mut food = DrawnFood(food.iter().map(|&x| size.cell(x, 0).unwrap()).collect());
    let mut round = Round::new(level.map.clone(), level.rules, level.seats(), &mut food).unwrap();
    let mut moves = moves.iter().copied();
    while round.outcome().is_none() {
        let reach = level.stars_in_reach(&round);
        round.step(&[moves.next().unwrap_or(Right); Seat::MAX], &mut food);
        assert!(level.stars_in_reach(&round) <= reach);
    }
    level.finish(&round).map_or(0, |finish| finish.stars)
}

#[test]
fn a_time_may_be_reached_but_not_passed() {
    let level = level("rules.twists = 'goal=1'\nstars.two.seconds = 5\nstars.three.seconds = 3");
    assert_eq!([3, 4, 5, 6].map(|x| stars(&level, &[x], &[])), [3, 2, 2, 1]);
}

#[test]
fn a_star_takes_all_that_the_earlier_ones_do() {
    let level = level("rules.twists = 'goal=1'\nstars.two.seconds = 2\nstars.three.deaths = 0");
    assert_eq!([2, 3].map(|x| stars(&level, &[x], &[])), [3, 1]);
}

#[test]
fn outlasting_the_clock_finishes_only_a_level_with_no_goal() {
    let rest = "rules.seconds = 4\nstars.two.score = 1\nstars.three.score = 2";
    assert_eq!(stars(&level(&format!("rules.twists = 'goal=2'\n{rest}")), &[1, 7], &[]), 0);
    let foods: [&[i32]; 3] = [&[7], &[1, 7], &[1, 2, 7]];
    assert_eq!(foods.map(|food| stars(&level(rest), food, &[])), [1, 2, 3]);
    assert_eq!(stars(&level(&format!("stars.one.score = 1\n{rest}")), &[7], &[]), 0);
}

#[test]
fn a_death_costs_a_star_or_the_level() {
    let rest = "rules.seconds = 3\nstars.two = {}\nstars.three.deaths = 0";
    let lives = level(&format!("rules.twists = 'lives=2'\n{rest}"));
    assert_eq!([Right, Up].map(|way| stars(&lives, &[7], &[Right, Right, way])), [3, 2]);
    assert_eq!(stars(&level(rest), &[7], &[Up]), 0);
}

#[test]
fn a_contest_must_be_won_and_not_drawn() {
    let level = level("opponents = 'greedy'\nrules.seconds = 3\nstars = { two = {}, three = {} }");
    assert_eq!([2, 7].map(|x| stars(&level, &[x, 6], &[])), [3, 0]);
}

#[test]
fn the_goal_is_put_in_words() {
    for (more, words) in [
        ("", "Fill the board"),
        ("rules.twists = 'goal=1'", "Score 1 point"),
        ("rules.twists = 'goal=9'\nrules.seconds = 65", "Score 9 points within 1:05"),
        ("rules.twists = ['goal=9', 'trails']", "Last 9 steps"),
        ("rules.seconds = 60\nstars.one.score = 5", "Stay alive for 1:00, with 5 points"),
        ("opponents = 'rival'", "Be the last snake alive"),
        ("opponents = 'rival'\nrules.seconds = 30", "Have the top score after 0:30"),
        ("opponents = 'rival'\nrules.twists = 'goal=9'", "Be first to 9 points"),
    ] {
        assert_eq!(level(more).goal(), words);
    }
}
