//! Reading, checking and seeking in replays of 500,000 steps on the largest board.

mod circuit;

use std::sync::Arc;

use circuit::Circuit;
use coil::grid::{Cell, CellSet, Direction, Size};
use coil::map::Map;
use coil::replay::{Playback, Recorder, Replay};
use coil::rules::{FoodSource, Round, Rules, SeededFood};
use divan::Bencher;

const STEPS: u64 = 500_000;
const KINDS: [Kind; 3] = [Kind::OneSnake, Kind::EightLongSnakes, Kind::PortalEveryRow];

#[derive(Clone, Copy, Debug)]
enum Kind {
    OneSnake,
    EightLongSnakes,
    /// Every 255 steps, a portal with 256 exits searches the board for the food.
    PortalEveryRow,
}

fn main() {
    divan::main();
}

/// Food at the far end of one row after another.
struct RowByRow(usize);

impl FoodSource for RowByRow {
    fn pick(&mut self, _: &CellSet) -> Option<Cell> {
        self.0 += 1;
        Some(Cell::from_index(self.0 % 256 * 256 + 250))
    }
}

fn replay(kind: Kind) -> Replay {
    let on_circuit = |seats, length| {
        let (circuit, mut food) = (Circuit::new(Size::new(256, 256).unwrap()), SeededFood::new(1));
        record(circuit.round(seats, length, &mut food), |round| circuit.step(round, &mut food))
    };
    match kind {
        Kind::OneSnake => on_circuit(1, 6),
        Kind::EightLongSnakes => on_circuit(8, 7000),
        Kind::PortalEveryRow => {
            let rows = format!("a{}A\n", ".".repeat(254)).repeat(256).replacen('.', ">", 1);
            let (map, mut food) = (Arc::new(Map::parse(&rows).unwrap()), RowByRow(0));
            let round = Round::new(map.clone(), Rules::usual(&map, 1), 1, &mut food).unwrap();
            record(round, |round| round.step(&[Direction::Right], &mut food))
        }
    }
}

fn record(mut round: Round, mut step: impl FnMut(&mut Round)) -> Replay {
    let mut recorder = Recorder::new(&round, 1, 130, vec!["zigzag".into(); round.snakes().len()]);
    for _ in 0..STEPS {
        step(&mut round);
        recorder.record(&round);
    }
    assert_eq!((round.steps(), round.living()), (STEPS, round.seats()));
    recorder.finish(&round)
}

#[divan::bench(args = KINDS, sample_count = 5)]
fn read(bencher: Bencher, kind: Kind) {
    let json = replay(kind).to_json();
    bencher.bench_local(|| Replay::from_json(&json).unwrap());
}

/// Checks the replay and makes its checkpoints.
#[divan::bench(args = KINDS, sample_count = 5)]
fn open(bencher: Bencher, kind: Kind) {
    let replay = replay(kind);
    bencher.with_inputs(|| replay.clone()).bench_local_values(|it| Playback::new(it).unwrap());
}

/// Jumps all over the replay. The slowest sample is the figure that matters.
#[divan::bench(args = KINDS, sample_count = 500, sample_size = 1)]
fn seek(bencher: Bencher, kind: Kind) {
    let playback = Playback::new(replay(kind)).unwrap();
    let (mut round, mut step) = (playback.start(), 0);
    bencher.bench_local(|| {
        step = (step + 309_017) % STEPS;
        playback.seek(&mut round, step);
    });
}
