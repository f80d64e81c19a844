//! The cost of a step and of placing food. Neither may grow with the snake's length.

mod circuit;

use circuit::Circuit;
use coil::grid::{Cell, CellSet, Size};
use coil::rules::{Ending, FoodSource, Rules, SeededFood};
use divan::counter::ItemsCount;
use divan::{Bencher, black_box};

/// Few enough that no round here ends, and that a sample fits between two turns of the scheduler.
const STEPS: usize = 500;

fn boards() -> [Size; 4] {
    [(10, 10), (30, 30), (60, 48), (256, 256)].map(|(x, y)| Size::new(x, y).unwrap())
}

fn main() {
    divan::main();
}

fn steps(bencher: Bencher, size: Size, seats: usize, length: usize) {
    let (circuit, mut food) = (Circuit::new(size), SeededFood::new(1));
    let mut round = circuit.round(seats, length, &mut food);
    while round.snakes()[0].growing() > 0 {
        circuit.step(&mut round, &mut food);
    }
    let fresh = || (round.clone(), food.clone());
    bencher.counter(ItemsCount::new(STEPS)).with_inputs(fresh).bench_local_refs(|(round, food)| {
        for _ in 0..STEPS {
            circuit.step(round, food);
        }
        assert!(round.outcome().is_none());
    });
}

#[divan::bench(args = boards())]
fn step_short(bencher: Bencher, size: Size) {
    steps(bencher, size, 1, Rules::LENGTH);
}

/// The snake covers half the board.
#[divan::bench(args = boards())]
fn step_long(bencher: Bencher, size: Size) {
    steps(bencher, size, 1, size.area() / 2);
}

#[divan::bench(args = [2, 8])]
fn step_snakes_on_60x48(bencher: Bencher, seats: usize) {
    steps(bencher, Size::new(60, 48).unwrap(), seats, Rules::LENGTH);
}

/// The bare step, meals and all: a whole round until the board is full, from a list of its moves.
#[divan::bench]
fn whole_round_on_30x30(bencher: Bencher) {
    let (circuit, mut food) = (Circuit::new(Size::new(30, 30).unwrap()), SeededFood::new(1));
    let mut round = circuit.round(1, Rules::LENGTH, &mut food);
    let (start, mut moves) = ((round.clone(), food.clone()), Vec::new());
    while round.outcome().is_none() {
        circuit.step(&mut round, &mut food);
        moves.push(round.snakes()[0].heading());
    }
    let bencher = bencher.counter(ItemsCount::new(moves.len())).with_inputs(|| start.clone());
    bencher.bench_local_refs(|(round, food)| {
        for &direction in &moves {
            round.step(&[direction], food);
        }
        assert_eq!(round.outcome().map(|outcome| outcome.ending), Some(Ending::Cleared));
    });
}

fn place_food(bencher: Bencher, size: Size, is_free: impl Fn(&Cell) -> bool) {
    let (mut free, mut food) = (CellSet::new(size), SeededFood::new(1));
    for cell in size.cells().filter(is_free) {
        free.insert(cell);
    }
    bencher.bench_local(|| food.pick(black_box(&free)));
}

#[divan::bench(args = boards())]
fn food_on_an_empty_board(bencher: Bencher, size: Size) {
    place_food(bencher, size, |_| true);
}

/// The snake is long, and leaves one cell in a hundred free.
#[divan::bench(args = boards())]
fn food_on_a_full_board(bencher: Bencher, size: Size) {
    place_food(bencher, size, |cell| cell.index() % 100 == 50);
}
