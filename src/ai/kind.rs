//! The list of built-in players.

use std::fmt;

use clap::builder::PossibleValue;
use serde::{Deserialize, Serialize};

use super::Player;
use super::casual::{self, Casual};
use super::cautious::Cautious;
use super::greedy::Greedy;
use super::pathfinder::Pathfinder;
use super::rival::Rival;
use super::solver::Solver;
use super::zigzag::Zigzag;
use crate::rules::Seat;

/// A built-in computer player.
///
/// ```
/// use coil::ai::PlayerKind;
/// use coil::grid::Size;
/// use coil::map::Map;
/// use coil::rules::{Ending, Round, Rules, Seat, SeededFood};
///
/// let (map, seed) = (Map::empty(Size::new(6, 6)?), 7);
/// let (rules, mut food) = (Rules::usual(&map, 1), SeededFood::new(seed));
/// let mut round = Round::new(map.into(), rules, 1, &mut food)?;
/// let mut solver = PlayerKind::Solver.create(seed, Seat::FIRST);
/// while round.outcome().is_none() {
///     let turn = solver.steer(&round, Seat::FIRST);
///     round.step(&[turn], &mut food);
/// }
/// assert_eq!(round.outcome().unwrap().ending, Ending::Cleared);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PlayerKind {
    Greedy,
    Zigzag,
    Cautious,
    Pathfinder,
    Solver,
    Rookie,
    Regular,
    Rival,
}

/// What the panel and the command line say about a player.
struct Description {
    name: &'static str,
    difficulty: &'static str,
    summary: &'static str,
}

impl PlayerKind {
    pub const ALL: [Self; 8] = [
        Self::Greedy,
        Self::Zigzag,
        Self::Cautious,
        Self::Pathfinder,
        Self::Solver,
        Self::Rookie,
        Self::Regular,
        Self::Rival,
    ];

    /// What the command line and replays call it.
    pub fn name(self) -> &'static str {
        self.description().name
    }

    /// How hard it is to beat: `Easy`, `Normal` or `Hard`.
    pub fn difficulty(self) -> &'static str {
        self.description().difficulty
    }

    /// How it plays, in one short line.
    pub fn summary(self) -> &'static str {
        self.description().summary
    }

    fn description(self) -> Description {
        match self {
            Self::Greedy => Description {
                name: "greedy",
                difficulty: "Normal",
                summary: "Heads straight for food, and traps itself",
            },
            Self::Zigzag => Description {
                name: "zigzag",
                difficulty: "Easy",
                summary: "Follows one fixed route through every cell",
            },
            Self::Cautious => Description {
                name: "cautious",
                difficulty: "Easy",
                summary: "Goes for food only with its body behind it",
            },
            Self::Pathfinder => Description {
                name: "pathfinder",
                difficulty: "Hard",
                summary: "Takes the shortest way that is safe",
            },
            Self::Solver => Description {
                name: "solver",
                difficulty: "Normal",
                summary: "Fills the whole board in few steps",
            },
            Self::Rookie => Description {
                name: "rookie",
                difficulty: "Easy",
                summary: "Plays like a beginner: slow to react",
            },
            Self::Regular => Description {
                name: "regular",
                difficulty: "Normal",
                summary: "Plays like a practised person",
            },
            Self::Rival => Description {
                name: "rival",
                difficulty: "Hard",
                summary: "Looks ahead, steals food and cuts you off",
            },
        }
    }

    /// A player for `seat`, at any step of the round with that seed. This is cheap: a player
    /// studies the map when it is first asked to steer.
    pub fn create(self, round_seed: u64, seat: Seat) -> Box<dyn Player> {
        // Each seat gets a stream of its own, and none gets the one that places the food.
        let seed = xxhash_rust::xxh3::xxh3_64_with_seed(&[seat.index() as u8], round_seed);
        match self {
            Self::Greedy => Box::new(Greedy::new(seed)),
            Self::Zigzag => Box::new(Zigzag::new(seed)),
            Self::Cautious => Box::new(Cautious::new(seed)),
            Self::Pathfinder => Box::new(Pathfinder::new(seed)),
            Self::Solver => Box::new(Solver::new(seed)),
            Self::Rookie => Box::new(Casual::new(casual::ROOKIE, seed)),
            Self::Regular => Box::new(Casual::new(casual::REGULAR, seed)),
            Self::Rival => Box::new(Rival::new(seed)),
        }
    }
}

impl fmt::Display for PlayerKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl clap::ValueEnum for PlayerKind {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).help(self.summary()))
    }
}
