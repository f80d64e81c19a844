//! Times each step of eight equal players on the largest built-in map.
//!
//! `cargo run --release --no-default-features --example thinking_time`

use std::error::Error;
use std::time::{Duration, Instant};

use coil::ai::PlayerKind;
use coil::arena::Arena;
use coil::rules::{Contact, Rules, Seat};
use coil::store::catalogue::Catalogue;

const GAMES: u64 = 3;

/// How long each step of a game takes, of those that begin with all the snakes alive.
fn step_times(arena: &Arena, game: u64) -> Vec<Duration> {
    let (mut times, mut began) = (Vec::new(), None::<Instant>);
    arena.watch(game, |round| {
        times.extend(began.map(|began| began.elapsed()));
        began = (round.living().len() == Seat::MAX).then(Instant::now);
    });
    times
}

/// A game is the same every time, so the quicker of two runs leaves out other programs' work.
fn own_step_times(arena: &Arena, game: u64) -> impl Iterator<Item = Duration> {
    let runs = step_times(arena, game).into_iter().zip(step_times(arena, game));
    runs.map(|(first, second)| first.min(second))
}

fn main() -> Result<(), Box<dyn Error>> {
    let map = Catalogue::new(None).load("stadium")?;
    println!("player      contact   steps  median ms  99% ms  longest ms");
    for kind in PlayerKind::ALL {
        for (contact, name) in [(Contact::Solid, "solid"), (Contact::Pass, "pass")] {
            let rules =
                Rules { contact, clock: Some(Arena::CLOCK), ..Rules::usual(&map, Seat::MAX) };
            let arena = Arena::new(map.clone(), rules, [kind; Seat::MAX], 0)?;
            let mut times: Vec<_> =
                (0..GAMES).flat_map(|game| own_step_times(&arena, game)).collect();
            times.sort();
            let millis =
                |percent: usize| times[(times.len() - 1) * percent / 100].as_secs_f64() * 1e3;
            let ([median, high, longest], steps) = ([50, 99, 100].map(millis), times.len());
            println!("{kind:12}{name:8}{steps:7}{median:11.3}{high:8.3}{longest:12.3}");
        }
    }
    Ok(())
}
