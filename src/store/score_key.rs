//! What makes two rounds' scores comparable: the same board, rules, speed and players.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::map::{Edges, Map, Tile};
use crate::rules::Rules;

/// Names one table of high scores. Keys that differ only in the map's name are equal.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScoreKey {
    /// The map's name.
    pub(super) map: String,
    pub(super) board: String,
    rules: KeyRules,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct KeyRules {
    #[serde(flatten)]
    rules: Rules,
    step_ms: u32,
    players: Vec<String>,
}

impl ScoreKey {
    /// `players` has a name for each seat, as in a replay.
    pub fn new(map: &Map, rules: Rules, step_ms: u32, players: &[String]) -> Self {
        let rules = rules.normalised(players.len());
        Self {
            map: map.name().into(),
            board: fingerprint(map),
            rules: KeyRules { rules, step_ms, players: players.into() },
        }
    }

    /// How long that many steps take at this table's speed.
    pub fn duration(&self, steps: u64) -> Duration {
        Rules::duration(steps, self.rules.step_ms)
    }

    pub(super) fn has_twists(&self) -> bool {
        !self.rules.rules.twists.is_empty()
    }

    pub fn rules(&self) -> Rules {
        self.rules.rules
    }

    pub fn step_ms(&self) -> u32 {
        self.rules.step_ms
    }

    /// A name for each seat, as in a replay.
    pub fn players(&self) -> &[String] {
        &self.rules.players
    }

    /// What tells its board from another of the same name.
    pub fn board(&self) -> &str {
        &self.board
    }
}

impl PartialEq for ScoreKey {
    fn eq(&self, other: &Self) -> bool {
        self.board == other.board && self.rules == other.rules
    }
}

impl Eq for ScoreKey {}

/// A hash of all that matters to play. Stored scores depend on it, so it must never change.
fn fingerprint(map: &Map) -> String {
    let edges = u8::from(map.edges() == Edges::Solid);
    let tiles = map.size().cells().map(|cell| match map.tile(cell) {
        Tile::Floor => 0,
        Tile::Wall => 1,
        Tile::Start(heading) => 2 + heading.index() as u8,
        Tile::Entrance(portal) => portal.entrance_letter() as u8,
        Tile::Exit(portal) => portal.exit_letter() as u8,
    });
    let bytes: Vec<u8> = tiles.chain([edges]).collect();
    format!("{}-{:016x}", map.size(), xxh3_64(&bytes))
}
