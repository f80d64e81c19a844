//! What makes two rounds' scores comparable: the same board, rules, speed and players.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::map::{Edges, Map, Tile, one_line};
use crate::replay::{HUMAN, LONGEST_NAME};
use crate::rules::{Contact, Rules};

/// Names one table of high scores. Keys that differ only in the map's name are equal.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScoreKey {
    /// The map's name.
    pub(super) map: String,
    board: String,
    rules: Terms,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Terms {
    length: usize,
    food: usize,
    contact: Contact,
    steps: Option<u64>,
    step_ms: u32,
    players: Vec<String>,
}

impl ScoreKey {
    /// `players` has a name for each seat, as in a replay.
    pub fn new(map: &Map, rules: Rules, step_ms: u32, players: &[String]) -> Self {
        let Rules { length, food, contact, clock } = rules;
        // A lone snake meets nobody.
        let contact = if players.len() > 1 { contact } else { Contact::Pass };
        Self {
            map: map.name().into(),
            board: fingerprint(map),
            rules: Terms { length, food, contact, steps: clock, step_ms, players: players.into() },
        }
    }

    /// The rules in one line, such as "300 s, 130 ms a step, length 6, 1 food".
    pub(super) fn describe(&self) -> String {
        let Terms { length, food, contact, steps, step_ms, ref players } = self.rules;
        let clock = steps.map_or("endless".into(), |steps| {
            format!("{} s", steps.saturating_mul(step_ms.into()) / 1000)
        });
        let line = format!("{clock}, {step_ms} ms a step, length {length}, {food} food");
        if players == &[HUMAN] {
            return line;
        }
        let players: Vec<_> = players.iter().map(|name| one_line(name, LONGEST_NAME)).collect();
        let contact = if contact == Contact::Solid { "solid" } else { "pass" };
        format!("{}: {line}, {contact}", players.join(" v "))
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
