//! What each computer player's thinking costs.

mod circuit;

use circuit::Circuit;
use coil::ai::{Player, PlayerKind};
use coil::arena::Arena;
use coil::grid::{Direction, Size};
use coil::map::Map;
use coil::rules::{Ending, Round, Rules, Seat, SeededFood};
use divan::Bencher;
use divan::counter::ItemsCount;

/// Enough for a few meals, so that planning is counted along with following a plan.
const STEPS: u64 = 300;

/// The boards 10×10, 60×48 and 256×256.
const WIDTHS: [usize; 3] = [10, 60, 256];

fn main() {
    divan::main();
}

/// A round with one kind of player in every seat.
struct Game {
    round: Round,
    food: SeededFood,
    players: Vec<Box<dyn Player>>,
}

impl Game {
    fn new(kind: PlayerKind, round: Round) -> Self {
        let players = round.seats().map(|seat| kind.create(1, seat)).collect();
        Self { round, food: SeededFood::new(2), players }
    }

    fn step(&mut self) {
        let mut directions = [Direction::Up; Seat::MAX];
        for seat in self.round.living() {
            directions[seat.index()] = self.players[seat.index()].steer(&self.round, seat);
        }
        self.round.step(&directions, &mut self.food);
    }
}

/// Steps of a lone snake, after the first, in which its player studies the map.
fn steps(bencher: Bencher, kind: PlayerKind, width: usize, length: impl Fn(Size) -> usize) {
    let size = Size::new(width, if width == 60 { 48 } else { width }).unwrap();
    let (circuit, mut food) = (Circuit::new(size), SeededFood::new(1));
    let mut round = circuit.round(1, length(size), &mut food);
    while round.snakes()[0].growing() > 0 {
        circuit.step(&mut round, &mut food);
    }
    let fresh = || {
        let mut game = Game::new(kind, round.clone());
        game.step();
        game
    };
    // Some players die sooner.
    let play = |game: &mut Game| {
        let first = game.round.steps();
        while game.round.outcome().is_none() && game.round.steps() < first + STEPS {
            game.step();
        }
        game.round.steps() - first
    };
    let played = play(&mut fresh());
    bencher.counter(ItemsCount::new(played)).with_inputs(fresh).bench_local_refs(play);
}

#[divan::bench(consts = WIDTHS, args = PlayerKind::ALL, sample_count = 5)]
fn short_snake<const WIDTH: usize>(bencher: Bencher, kind: PlayerKind) {
    steps(bencher, kind, WIDTH, |_| Rules::LENGTH);
}

/// The snake covers half the board.
#[divan::bench(consts = WIDTHS, args = PlayerKind::ALL, sample_count = 5)]
fn long_snake<const WIDTH: usize>(bencher: Bencher, kind: PlayerKind) {
    steps(bencher, kind, WIDTH, |size| size.area() / 2);
}

/// A whole game, as the arena plays it.
#[divan::bench]
fn zigzag_clears_30x30(bencher: Bencher) {
    let map = Map::empty(Size::new(30, 30).unwrap());
    let rules = Rules::usual(&map, 1);
    let arena = Arena::new(map, rules, [PlayerKind::Zigzag], 0).unwrap();
    let round = arena.play(0);
    assert_eq!(round.outcome().map(|outcome| outcome.ending), Some(Ending::Cleared));
    bencher.counter(ItemsCount::new(round.steps())).bench_local(|| arena.play(0));
}
