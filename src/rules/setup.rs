//! What is chosen before a round, and the choices that cannot be played.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Conflict, Seat, TwistKind, Twists};
use crate::map::{Map, Start};

/// How long a dead snake with a life left waits.
const COMEBACK_MS: u16 = 2000;

/// What happens when snakes touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Contact {
    /// Snakes pass through each other
    Pass,
    /// A head dies on another snake; head to head, only the longest lives
    Solid,
}

impl fmt::Display for Contact {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

/// The choices that hold for a whole round. Replays, score tables and the arena's JSON all hold
/// this type as it serialises.
///
/// ```
/// use coil::grid::Size;
/// use coil::map::Map;
/// use coil::rules::{Rules, Twists};
///
/// let map = Map::empty(Size::new(20, 20)?);
/// let twists = Twists::default().with("goal=10".parse()?);
/// let rules = Rules { food: 3, twists, ..Rules::usual(&map, 2) };
/// assert_eq!(
///     serde_json::to_string(&rules)?,
///     r#"{"length":6,"food":3,"contact":"pass","steps":null,"twists":["goal=10"]}"#
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    /// The length to which each snake uncoils from its start.
    pub length: usize,
    /// How many apples are kept on the board.
    pub food: usize,
    pub contact: Contact,
    /// The round's length in steps as long as its first, if it has one.
    #[serde(rename = "steps")]
    pub clock: Option<u64>,
    #[serde(default, skip_serializing_if = "Twists::is_empty")]
    pub twists: Twists,
    /// Under `lives`, for how many steps a dead snake waits, if they are not of the usual length.
    #[serde(rename = "comeback_steps", default, skip_serializing_if = "Option::is_none")]
    pub comeback: Option<u16>,
}

/// Why a round cannot begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    #[error("a round has from 1 to {max} snakes, not {0}", max = Seat::MAX)]
    Seats(usize),
    #[error("this map has no room for {0} snakes")]
    NoRoom(usize),
    #[error("each snake must start on a floor cell of its own")]
    Start,
    #[error("the start length on this map is from 1 to {most} (half its floor), not {length}")]
    Length { length: usize, most: usize },
    #[error("a round needs at least 1 food")]
    NoFood,
    #[error("a round with a clock lasts at least 1 step")]
    NoTime,
    #[error("a dead snake comes back after 1 to {COMEBACK_MS} steps")]
    Comeback,
    #[error(transparent)]
    Twists(#[from] Conflict),
}

impl Rules {
    /// The usual start length.
    pub const LENGTH: usize = 6;
    /// The usual time from one step to the next, in milliseconds.
    pub const STEP_MS: u32 = 130;
    /// The slowest speed.
    pub const MAX_STEP_MS: u32 = 10_000;

    /// The defaults for that many snakes on `map`, with no clock.
    pub fn usual(map: &Map, seats: usize) -> Self {
        let crowd = seats > 2;
        Self {
            length: Self::LENGTH.min(Self::longest_start(map)),
            food: if crowd { seats.div_ceil(2) } else { 1 },
            contact: if crowd { Contact::Solid } else { Contact::Pass },
            clock: None,
            twists: Twists::default(),
            comeback: None,
        }
    }

    /// For how many steps of the clock a dead snake with a life left waits.
    pub fn comeback_steps(&self) -> u64 {
        self.comeback.unwrap_or(comeback_at(Self::STEP_MS)).into()
    }

    /// The same rules for steps of `step_ms`, so that a comeback still takes two seconds.
    pub fn at_speed(self, step_ms: u32) -> Self {
        let is_needed =
            |&steps: &u16| self.twists.has(TwistKind::LIVES) && steps != comeback_at(Self::STEP_MS);
        Self { comeback: Some(comeback_at(step_ms)).filter(is_needed), ..self }
    }

    /// The greatest start length that `map` allows.
    pub fn longest_start(map: &Map) -> usize {
        (map.floor() / 2).max(1)
    }

    /// How long that many steps take, at `step_ms` each.
    pub fn duration(steps: u64, step_ms: u32) -> Duration {
        Duration::from_millis(steps.saturating_mul(step_ms.into()))
    }

    /// All but the clock in one line, such as "length 6, 1 food, pass contact, goal=25".
    pub fn describe(&self, seats: usize) -> String {
        let mut parts = vec![format!("length {}", self.length), format!("{} food", self.food)];
        if self.twists.has(TwistKind::TRAILS) {
            parts.clear();
        }
        if seats > 1 {
            parts.push(format!("{} contact", self.contact));
        }
        parts.extend(self.twists.map(|twist| twist.to_string()));
        parts.join(", ")
    }

    /// The same rules, with those that make no difference to that many snakes at a fixed value.
    pub fn normalised(self, seats: usize) -> Self {
        if seats > 1 { self } else { Self { contact: Contact::Pass, ..self } }
    }

    pub(crate) fn check(&self, map: &Map, starts: &[Start]) -> Result<(), SetupError> {
        let (length, most) = (self.length, Self::longest_start(map));
        let on_own_floor = |(index, start): (usize, &Start)| {
            start.cell.index() < map.size().area()
                && map.tile(start.cell).is_floor()
                && starts[..index].iter().all(|other| other.cell != start.cell)
        };
        if !(1..=Seat::MAX).contains(&starts.len()) {
            Err(SetupError::Seats(starts.len()))
        } else if !starts.iter().enumerate().all(on_own_floor) {
            Err(SetupError::Start)
        } else if !(1..=most).contains(&length) {
            Err(SetupError::Length { length, most })
        } else if self.food == 0 {
            Err(SetupError::NoFood)
        } else if self.clock == Some(0) {
            Err(SetupError::NoTime)
        } else if !(1..=COMEBACK_MS.into()).contains(&self.comeback_steps()) {
            Err(SetupError::Comeback)
        } else {
            Ok(self.twists.check()?)
        }
    }
}

fn comeback_at(step_ms: u32) -> u16 {
    u32::from(COMEBACK_MS).div_ceil(step_ms.max(1)) as u16
}
