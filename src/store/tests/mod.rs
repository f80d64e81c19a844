//! The player's files, on a real disk.

mod disk;
mod played_round;
mod processes;
mod progress;
mod replay_folder;
mod scores;

use std::fs;

use jiff::civil::date;
use tempfile::TempDir;

use super::*;
use crate::replay::tests::FIXTURE;
use crate::replay::{HUMAN, Replay};

/// Folders that last as long as the first of the pair.
fn folders() -> (TempDir, Folders) {
    let root = TempDir::new().unwrap();
    let folders = Folders::under(root.path());
    (root, folders)
}

/// Tries until `attempt` gives something. A process that another test is starting holds a copy
/// of every open file for a moment, and with it every lock.
#[track_caller]
pub(crate) fn once_unlocked<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let wait = || std::thread::sleep(std::time::Duration::from_millis(20));
    (0..3000).find_map(|_| attempt().ok_or_else(wait).ok()).expect("it never happened")
}

fn replay() -> Replay {
    Replay::from_json(FIXTURE).unwrap()
}

fn named(humans: &[&str]) -> RoundNames {
    RoundNames { humans: humans.iter().map(|&name| name.into()).collect(), level: None }
}

/// A key for each speed.
fn key(step_ms: u32) -> ScoreKey {
    let replay = replay();
    ScoreKey::new(replay.map(), replay.rules(), step_ms, &[HUMAN.into(), "greedy".into()])
}

fn high(name: &str, score: usize) -> HighScore {
    HighScore {
        name: name.into(),
        score,
        steps: None,
        splits: Vec::new(),
        date: date(2027, 1, 3),
        replay: None,
    }
}

fn make_read_only(path: &std::path::Path) {
    let mut permissions = fs::metadata(path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions).unwrap();
}
