//! Plays `solver` alone on the named maps, or on every built-in one: how much it fills, and how
//! long it thinks.
//!
//! `cargo run --release --no-default-features --example solver_survey garden 45x45`

use std::error::Error;
use std::time::{Duration, Instant};

use coil::ai::PlayerKind;
use coil::arena::Arena;
use coil::rules::{Round, Rules};
use coil::store::catalogue::Catalogue;

/// The final round of a game, and how long each of its steps took.
fn timed(arena: &Arena) -> (Round, Vec<Duration>) {
    let mut moments = Vec::with_capacity(1 << 21);
    let round = arena.watch(0, |_| moments.push(Instant::now()));
    (round, moments.windows(2).map(|pair| pair[1] - pair[0]).collect())
}

fn main() -> Result<(), Box<dyn Error>> {
    let catalogue = Catalogue::new(None);
    println!(
        "{:14}{:>9}{:>8}{:>9}{:>10}{:>10}",
        "map", "ending", "filled", "steps", "99%", "longest"
    );
    let names: Vec<_> = std::env::args().skip(1).collect();
    let maps: Result<Vec<_>, _> = if names.is_empty() {
        catalogue.entries().iter().map(|entry| catalogue.read(entry)).collect()
    } else {
        names.iter().map(|name| catalogue.load(name)).collect()
    };
    for map in maps? {
        let (rules, floor) = (Rules::usual(&map, 1), map.floor());
        let arena = Arena::new(map, rules, [PlayerKind::Solver], 0)?;
        let (round, mut times) = timed(&arena);
        // The quickest of three runs of each step leaves out other programs' work.
        for _ in 0..2 {
            times.iter_mut().zip(timed(&arena).1).for_each(|(best, time)| *best = time.min(*best));
        }
        times.sort();
        println!(
            "{:14}{:>9}{:7.1}%{:9}{:>10.2?}{:>10.2?}",
            round.map().name(),
            round.outcome().map_or(String::new(), |outcome| outcome.ending.to_string()),
            100.0 * round.snakes()[0].length() as f64 / floor as f64,
            round.steps(),
            times[times.len() * 99 / 100],
            times[times.len() - 1],
        );
    }
    Ok(())
}
