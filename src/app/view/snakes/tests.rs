//! The arithmetic of interpolation, at corners, edges and portals.

use std::sync::Arc;

use bevy::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::trail::Trail;
use crate::app::view::{centre, toward};
use crate::grid::Direction::{self, Down, Right};
use crate::map::Map;
use crate::rules::{Round, Rules, Seat, SeededFood};

fn play(map: &str, length: usize, moves: &[Direction]) -> Round {
    let (map, mut food) = (Arc::new(Map::parse(map).unwrap()), SeededFood::new(3));
    let rules = Rules { length, ..Rules::usual(&map, 1) };
    let mut round = Round::new(map, rules, 1, &mut food).unwrap();
    moves.iter().for_each(|&direction| round.step(&[direction], &mut food));
    round
}

/// Where the shader puts the place `offset` from the newest: on each run that shows it.
fn drawn_at(trail: &Trail, offset: f32) -> Vec<Vec2> {
    let mut points: Vec<_> = (trail.runs(0..=u64::MAX).into_iter())
        .map(|run| (run, trail.newest() as f32 + offset - run.first as f32))
        .filter(|&(run, along)| {
            (run.from.max(0.0)..=run.to.min(run.length as f32)).contains(&along)
        })
        .map(|(run, along)| run.origin + toward(run.heading) * along)
        .collect();
    points.dedup();
    points
}

fn head_at(round: &Round, intent: Option<Direction>, fraction: f32, lead: f32) -> Vec<Vec2> {
    let trail = Trail::new(round, Seat::FIRST, intent);
    drawn_at(&trail, trail.ends(fraction, lead).1)
}

#[test]
fn the_head_glides_round_a_corner_and_never_cuts_it() {
    let round = play(">....\n.....\n.....", 3, &[Right, Right, Down]);
    assert_eq!(
        [0.0, 0.5, 1.0].map(|fraction| head_at(&round, None, fraction, 0.0)[0]),
        [vec2(2.0, 0.0), vec2(2.0, -0.5), vec2(2.0, -1.0)]
    );
}

#[test]
fn the_head_leaves_by_one_edge_and_arrives_by_the_other() {
    let round = play("...>\n....", 2, &[Right]);
    assert_eq!(head_at(&round, None, 0.25, 0.0), [vec2(3.25, 0.0)]);
    assert_eq!(head_at(&round, None, 0.75, 0.0), [vec2(-0.25, 0.0)]);
}

#[test]
fn the_head_slides_into_a_portal_and_stands_on_its_exit() {
    let round = play(">A....\n....a.", 2, &[Right]);
    assert_eq!(head_at(&round, None, 0.25, 0.0), [vec2(0.25, 0.0)]);
    assert_eq!(head_at(&round, None, 1.0, 0.0).last(), Some(&vec2(4.0, -1.0)));
}

#[test]
fn a_human_leans_into_a_queued_turn_but_never_into_a_wall() {
    let round = play(">.#\n...\n...", 2, &[Right]);
    assert_eq!(head_at(&round, Some(Down), 1.0, 0.25), [vec2(1.0, -0.25)]);
    assert_eq!(head_at(&round, Some(Right), 1.0, 0.25), [vec2(1.0, 0.0)]);
}

#[test]
fn a_dead_snake_stays_short_of_what_killed_it() {
    let round = play(">.#\n...\n...", 2, &[Right, Right]);
    assert_eq!(
        [0.0, 1.0].map(|fraction| head_at(&round, Some(Right), fraction, 0.3)),
        [[vec2(1.0, 0.0)]; 2]
    );
}

#[test]
fn on_any_walk_each_segment_is_drawn_on_its_cell_and_neither_end_jumps() {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    let (mut round, mut food) =
        (play(">....B..\n..A.....\n......a.\n.B......\n........", 5, &[]), SeededFood::new(1));
    while round.steps() < 300 {
        let before = Trail::new(&round, Seat::FIRST, None).ends(1.0, 0.0);
        let safe: Vec<_> = round
            .snake(Seat::FIRST)
            .turns()
            .filter(|&turn| !round.is_fatal(Seat::FIRST, turn))
            .collect();
        if safe.is_empty() {
            break;
        }
        round.step(&[safe[dice.random_range(0..safe.len())]], &mut food);
        let trail = Trail::new(&round, Seat::FIRST, None);
        assert_eq!(trail.ends(0.0, 0.0), (before.0 - 1.0, before.1 - 1.0));
        for (age, cell) in round.snake(Seat::FIRST).body().enumerate() {
            assert!(drawn_at(&trail, -(age as f32)).contains(&centre(round.map().size(), cell)));
        }
    }
    assert!(round.steps() > 20);
}
