//! The cost of a step under each twist, which may not grow with the snake's length.
//!
//! `rival` plays until its snake has uncoiled, and its next moves are then timed from a list.

use std::sync::Arc;

use coil::ai::PlayerKind;
use coil::grid::Size;
use coil::map::Map;
use coil::rules::{Round, Rules, Seat, SeededFood, TwistKind, Twists};
use divan::Bencher;
use divan::counter::ItemsCount;

const STEPS: usize = 2000;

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

fn steps(bencher: Bencher, set: &str, (width, height): (usize, usize), length: usize) {
    let map = Arc::new(Map::empty(Size::new(width, height).unwrap()));
    let rules = Rules { length, twists: twists(set), ..Rules::usual(&map, 1) };
    let mut food = SeededFood::new(1);
    let mut round = Round::new(map, rules, 1, &mut food).unwrap();
    let mut player = PlayerKind::Rival.create(1, Seat::FIRST);
    let mut play = |round: &mut Round, food: &mut SeededFood| {
        let snake = round.snake(Seat::FIRST);
        let turn =
            if snake.is_alive() { player.steer(round, Seat::FIRST) } else { snake.heading() };
        round.step(&[turn], food);
        turn
    };
    (0..length).for_each(|_| _ = play(&mut round, &mut food));
    assert!(round.snake(Seat::FIRST).is_alive(), "it has uncoiled");
    let (start, mut moves) = ((round.clone(), food.clone()), Vec::new());
    while moves.len() < STEPS && round.outcome().is_none() {
        moves.push(play(&mut round, &mut food));
    }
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
