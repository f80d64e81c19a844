//! Seeded random keys, clicks, drags and resizes. The game must neither fail nor hang.

use std::time::{Duration, Instant};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::desktop::{Desktop, HEIGHT, WIDTH};

const KEYS: &str = "Up Down Left Right Up Down Left Right w a s d i j k l KP_8 KP_4 Return Return Return Escape Escape space p r n o m 1 2 3 F1 Tab BackSpace ctrl+z ctrl+s";

fn soak(seed: u64, length: Duration, options: &[&str]) {
    let (desktop, mut rng, began) =
        (Desktop::new(), Xoshiro256PlusPlus::seed_from_u64(seed), Instant::now());
    let keys: Vec<_> = KEYS.split(' ').collect();
    let (mut game, mut size) = (desktop.open(options), [WIDTH, HEIGHT]);
    while began.elapsed() < length {
        // Most of what can be clicked is in the panel.
        let reach = if rng.random_bool(0.6) { size[0].min(270) } else { size[0] };
        let [from, to] = [(); 2].map(|()| {
            format!("mousemove {} {}", rng.random_range(0..reach), rng.random_range(0..size[1]))
        });
        let command = match rng.random_range(0..100) {
            0..35 => format!("key {}", keys[rng.random_range(0..keys.len())]),
            35..85 => format!("{from} sleep 0.04 click 1"),
            85..91 => format!("{from} mousedown 1 sleep 0.04 {to} sleep 0.04 mouseup 1"),
            91..97 => format!("{from} click {}", rng.random_range(3..=5)),
            _ => {
                size = [
                    [1, 1],
                    [rng.random_range(1..WIDTH), rng.random_range(1..HEIGHT)],
                    [800, 500],
                    [WIDTH, HEIGHT],
                    [WIDTH, HEIGHT],
                ][rng.random_range(0..5)];
                format!("windowsize {} {} {}", game.window, size[0], size[1])
            }
        };
        desktop.xdotool(&format!("{command} sleep 0.04"));
        // A click may have found Quit.
        if game.status().is_some() {
            game = desktop.open(options);
        }
    }
    game.quit();
}

#[test]
fn a_short_soak() {
    soak(1, Duration::from_secs(25), &[]);
}

#[test]
fn a_short_soak_that_begins_in_a_race() {
    soak(3, Duration::from_secs(15), &["--race", "--start"]);
}

/// Chance alone would seldom reach these screens and twists.
#[test]
#[ignore = "takes 16 minutes"]
fn a_long_soak() {
    let starts = [
        "",
        "--level meadow-1",
        "--level daily",
        "--level volcano-2 --start",
        "--mode two-player --first-to 3",
        "--race --start",
        "--game royale --twist dark --twist walls --twist poison --twist lives --start",
        "--game arcade --twist flip --twist gaps --twist warp --twist runaway --start",
    ];
    for (options, seed) in starts.into_iter().zip(10..) {
        soak(seed, Duration::from_secs(120), &Vec::from_iter(options.split_whitespace()));
    }
}
