//! Times each step of eight equal players, on a small and a large map, with and without twists.
//!
//! `cargo run --release --no-default-features --example thinking_time [PLAYER...] [MAP [TWIST...]]`

use std::error::Error;
use std::time::{Duration, Instant};

use coil::ai::PlayerKind;
use coil::arena::Arena;
use coil::rules::{Contact, Rules, Seat, Twist, Twists};
use coil::store::catalogue::Catalogue;

/// The second is the largest built-in map.
const MAPS: [&str; 2] = ["14x14", "stadium"];
const TWIST_SETS: [&str; 7] = [
    "",
    "bonus feast lives",
    "closing feast",
    "trails",
    "runaway warp",
    "trails closing gaps lives",
    "bonus scissors poison speed-up walls closing flip gaps warp runaway feast lives",
];
const CLOCK: u64 = 600;
/// It plays games until it has timed this many steps, or has played the most.
const STEPS: usize = 1_000;
const MAX_GAMES: u64 = 100;

/// How long each step of a game takes, of those that begin with all the snakes still playing.
fn step_times(arena: &Arena, game: u64) -> Vec<Duration> {
    let (mut times, mut began) = (Vec::new(), None::<Instant>);
    arena.watch(game, |round| {
        times.extend(began.map(|began| began.elapsed()));
        began = (round.playing().len() == Seat::MAX).then(Instant::now);
    });
    times
}

/// A game is the same every time, so the quicker of two runs leaves out other programs' work.
fn own_step_times(arena: &Arena, game: u64) -> impl Iterator<Item = Duration> {
    let runs = step_times(arena, game).into_iter().zip(step_times(arena, game));
    runs.map(|(first, second)| first.min(second))
}

fn percentile_99_ms(arena: &Arena) -> f64 {
    let mut times = Vec::new();
    for game in 0..MAX_GAMES {
        if times.len() < STEPS {
            times.extend(own_step_times(arena, game));
        }
    }
    times.sort();
    times.get(times.len() * 99 / 100).map_or(0.0, |time| time.as_secs_f64() * 1e3)
}

fn print_rows(players: &[PlayerKind], map: &str, twist_names: &str) -> Result<(), Box<dyn Error>> {
    let twists = twist_names.split_whitespace().map(str::parse::<Twist>);
    let twists = Twists::try_from(twists.collect::<Result<Vec<_>, _>>()?)?;
    let board = Catalogue::new(None).load(map)?;
    for (contact, name) in [(Contact::Solid, "solid"), (Contact::Pass, "pass")] {
        let rules =
            Rules { contact, twists, clock: Some(CLOCK), ..Rules::usual(&board, Seat::MAX) };
        print!("{map:9}{name:7}");
        for &kind in players {
            let arena = Arena::new(board.clone(), rules, [kind; Seat::MAX], 0)?;
            print!("{:11.2}", percentile_99_ms(&arena));
        }
        println!("  {twist_names}");
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments: Vec<_> = std::env::args().skip(1).collect();
    let mut players = PlayerKind::ALL.to_vec();
    if players.iter().any(|kind| arguments.contains(&kind.to_string())) {
        players.retain(|kind| arguments.contains(&kind.to_string()));
        arguments.retain(|word| players.iter().all(|kind| kind.name() != word));
    }
    let print_rows = |map: &str, twists: &str| print_rows(&players, map, twists);
    let names = String::from_iter(players.iter().map(|kind| format!("{kind:>11}")));
    println!("99th percentile of a step, in ms\nmap      contact{names}  twists");
    match &arguments[..] {
        [] => MAPS
            .iter()
            .try_for_each(|map| TWIST_SETS.iter().try_for_each(|set| print_rows(map, set))),
        [map] => TWIST_SETS.iter().try_for_each(|set| print_rows(map, set)),
        [map, twists @ ..] => print_rows(map, &twists.join(" ")),
    }
}
