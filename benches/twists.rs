//! The cost of a step under each twist, which may not grow with the snake's length.
//!
//! `rival` plays until its snake has uncoiled, and its next moves are then timed from a list.

use std::sync::Arc;

use coil::ai::PlayerKind;
use coil::grid::{Direction, Size};
use coil::map::Map;
use coil::rules::{Round, Rules, Seat, SeededFood, TwistKind, Twists};
use divan::Bencher;
use divan::counter::ItemsCount;

const STEPS: usize = 2000;

type Position = (Round, SeededFood);

fn main() {
    divan::main();
}

/// Each twist alone, and then all that go together. `goal` is out of reach.
fn sets() -> impl Iterator<Item = &'static str> {
    ["none"].into_iter().chain(TwistKind::ALL.map(TwistKind::name)).chain(["all"])
}

fn twists(set: &str) -> Twists {
    let is_in =
        |kind: &TwistKind| kind.name() == set || (set == "all" && *kind != TwistKind::TRAILS);
    let twist = |kind: TwistKind| kind.usual().with_number(u16::MAX).unwrap_or(kind.usual());
    TwistKind::ALL.into_iter().filter(is_in).map(twist).fold(Twists::default(), Twists::with)
}

/// A round whose snake has uncoiled, and its next moves. `None` if the snake died first.
fn played(map: &Arc<Map>, rules: Rules, seed: u64) -> Option<(Position, Vec<Direction>)> {
    let mut food = SeededFood::new(seed);
    let mut round = Round::new(map.clone(), rules, 1, &mut food).unwrap();
    let mut player = PlayerKind::Rival.create(seed, Seat::FIRST);
    let (mut start, mut moves) = (None, Vec::new());
    let plays_on = |round: &Round| round.outcome().is_none() && round.snake(Seat::FIRST).is_alive();
    while moves.len() < rules.length + STEPS && plays_on(&round) {
        if moves.len() == rules.length {
            start = Some((round.clone(), food.clone()));
        }
        let turn = player.steer(&round, Seat::FIRST);
        round.step(&[turn], &mut food);
        moves.push(turn);
    }
    Some((start?, moves.split_off(rules.length)))
}

fn steps(bencher: Bencher, set: &str, (width, height): (usize, usize), length: usize) {
    let map = Arc::new(Map::empty(Size::new(width, height).unwrap()));
    let rules = Rules { length, twists: twists(set), ..Rules::usual(&map, 1) };
    let (start, moves) = (1..20).find_map(|seed| played(&map, rules, seed)).unwrap();
    let bencher = bencher.counter(ItemsCount::new(moves.len())).with_inputs(|| start.clone());
    bencher
        .bench_local_refs(|(round, food)| moves.iter().for_each(|&turn| round.step(&[turn], food)));
}

#[divan::bench(args = sets())]
fn on_20x16_short(bencher: Bencher, set: &str) {
    steps(bencher, set, (20, 16), Rules::LENGTH);
}

#[divan::bench(args = sets())]
fn on_20x16_length_100(bencher: Bencher, set: &str) {
    steps(bencher, set, (20, 16), 100);
}

#[divan::bench(args = sets(), sample_count = 20)]
fn on_256x256_short(bencher: Bencher, set: &str) {
    steps(bencher, set, (256, 256), Rules::LENGTH);
}

#[divan::bench(args = sets(), sample_count = 20)]
fn on_256x256_length_5000(bencher: Bencher, set: &str) {
    steps(bencher, set, (256, 256), 5000);
}
