//! Rounds over random maps, rules, twists and players. Each must end, and its replay must check.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use super::Arena;
use crate::ai::PlayerKind;
use crate::grid::{Grid, Size};
use crate::map::{Map, Sketch};
use crate::replay::Replay;
use crate::rules::tests::random::RandomRound;
use crate::rules::{Rules, SetupError, TwistKind};
use crate::store::catalogue::Catalogue;

/// On a floor larger than this, a round always has a clock, or one could take minutes.
const SMALL: usize = 60;

/// `map` repeated across and down, unless that leaves a two-way portal with too many ends.
fn tiled(map: &Map, across: usize, down: usize) -> Option<Map> {
    let small = map.size();
    let size = Size::new(small.width() as usize * across, small.height() as usize * down).ok()?;
    let tiles = Grid::from_fn(size, |cell| {
        let (x, y) = size.xy(cell);
        map.tile(small.cell(x % small.width(), y % small.height()).unwrap())
    });
    Map::new(Sketch { tiles, ..map.sketch().clone() }).ok()
}

fn arena(seed: u64, built_in: &[Arc<Map>]) -> Arena {
    let RandomRound { round, mut rng, .. } = match seed % 4 {
        0 => RandomRound::new(seed),
        _ => RandomRound::twisted(seed, &TwistKind::ALL),
    };
    let map = match rng.random_range(0..20) {
        0 => built_in.choose(&mut rng).cloned(),
        1..5 => tiled(round.map(), rng.random_range(1..6), rng.random_range(1..6)).map(Arc::new),
        _ => None,
    };
    let map = map.unwrap_or_else(|| round.map().clone());
    let mut rules = round.rules();
    if rng.random_bool(0.2) {
        rules.length = rng.random_range(1..=Rules::longest_start(&map));
    }
    if map.floor() > SMALL {
        rules.clock = Some(rng.random_range(1..300));
    }
    let mut players: Vec<_> =
        round.seats().map(|_| *PlayerKind::ALL.choose(&mut rng).unwrap()).collect();
    loop {
        match Arena::new(map.clone(), rules, players.clone(), seed) {
            Err(SetupError::NoRoom(_)) => _ = players.pop(),
            arena => return arena.unwrap(),
        }
    }
}

fn soak(seeds: impl IntoParallelIterator<Item = u64>) {
    let catalogue = Catalogue::new(None);
    let read = |entry| Arc::new(catalogue.read(entry).unwrap());
    let built_in: Vec<_> = catalogue.entries().iter().map(read).collect();
    let fails = |&seed: &u64| {
        let play = std::panic::AssertUnwindSafe(|| {
            let (round, replay) = arena(seed, &built_in).record(seed);
            assert_eq!(replay.steps(), round.steps());
            Replay::from_json(&replay.to_json()).unwrap().check().unwrap();
        });
        std::panic::catch_unwind(play).is_err()
    };
    let failed: Vec<_> = seeds.into_par_iter().filter(fails).collect();
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
}

#[test]
fn random_rounds_end_and_replay() {
    soak(0..500);
}

#[test]
fn the_solver_survives_a_tour_with_no_gap_between_its_head_and_its_tail() {
    soak([
        1296, 10644, 16704, 18292, 20556, 20848, 24648, 35844, 40292, 41492, 43004, 43964, 46820,
        55284, 66784, 77344, 82640, 87388, 88716, 89736, 91716, 96028, 97215, 99200,
    ]);
}

#[test]
#[ignore = "takes about 25 minutes of CPU in a release build"]
fn a_hundred_thousand_random_rounds_end_and_replay() {
    soak(0..100_000);
}
