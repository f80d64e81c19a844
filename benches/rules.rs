//! The cost of a step and of placing food. Neither may grow with the snake's length.

mod circuit;

use circuit::Circuit;
use coil::grid::{Cell, CellSet, Size};
use coil::rules::{FoodSource, Round, SeededFood};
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

fn steps(bencher: Bencher, circuit: &Circuit, mut round: Round, mut food: SeededFood) {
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
    let (circuit, mut food) =
        (Circuit::new(size.width() as usize, size.height() as usize), SeededFood::new(1));
    steps(bencher, &circuit, circuit.round(1, 6, &mut food), food);
}

/// The snake covers half the board.
#[divan::bench(args = boards())]
fn step_long(bencher: Bencher, size: Size) {
    let (circuit, mut food) =
        (Circuit::new(size.width() as usize, size.height() as usize), SeededFood::new(1));
    steps(bencher, &circuit, circuit.round(1, size.area() / 2, &mut food), food);
}

#[divan::bench(args = [2, 8])]
fn step_snakes_on_60x48(bencher: Bencher, seats: usize) {
    let (circuit, mut food) = (Circuit::new(60, 48), SeededFood::new(1));
    steps(bencher, &circuit, circuit.round(seats, 6, &mut food), food);
}

/// From the first step until the snake fills the board, meals and all.
#[divan::bench]
fn whole_round_on_30x30(bencher: Bencher) {
    let (circuit, mut food) = (Circuit::new(30, 30), SeededFood::new(1));
    let start = circuit.round(1, 6, &mut food);
    let play = || {
        let (mut round, mut food) = (start.clone(), food.clone());
        while round.outcome().is_none() {
            circuit.step(&mut round, &mut food);
        }
        round.steps()
    };
    bencher.counter(ItemsCount::new(play())).bench_local(play);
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

/// One cell in a hundred is free.
#[divan::bench(args = boards())]
fn food_on_a_full_board(bencher: Bencher, size: Size) {
    place_food(bencher, size, |cell| cell.index() % 100 == 50);
}
