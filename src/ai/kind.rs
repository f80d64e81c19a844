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

/// The label of a player that shows a method, and whose strength against others depends on the rules.
const FOR_WATCHING: &str = "For watching";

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

    /// How hard it is to beat: `Easy`, `Normal` or `Hard`. A player that is not meant as an opponent
    /// has `For watching`.
    pub fn difficulty(self) -> &'static str {
        self.description().difficulty
    }

    /// How it plays, in one short line.
    pub fn summary(self) -> &'static str {
        self.description().summary
    }

    /// How it thinks, in a few sentences, for someone who is watching it.
    pub fn explanation(self) -> &'static str {
        match self {
            Self::Greedy => {
                "Of the moves that do not kill it at once, it takes the one that ends nearest the \
                 food. It looks no further, so sooner or later it coils itself into a dead end."
            }
            Self::Zigzag => {
                "It follows one closed route through every cell, a Hamiltonian cycle. Its body \
                 always lies behind it on that route, so it is safe but slow. On a map with no \
                 such route it plays as cautious."
            }
            Self::Cautious => {
                "It heads for food only while that lies in one direction from all of its body. \
                 Otherwise it goes straight, and turns at an obstacle. On a small board it often \
                 circles for good."
            }
            Self::Pathfinder => {
                "It finds the shortest way to food by breadth-first search, and sends a virtual \
                 snake down it. It goes only if that snake could still reach its tail, or wait for \
                 it behind a door. Otherwise it follows its tail the long way."
            }
            Self::Solver => {
                "It plays to fill the board. A beam search along one-way lanes finds a path to \
                 food that leaves its body compact. It takes that path only if a closed route for \
                 the whole snake exists at its end."
            }
            Self::Rookie => {
                "It takes the shortest way to food, with a beginner's faults: it is slow to \
                 notice new food, often misses a turn, and sometimes veers off. It avoids moves \
                 that would shut it in."
            }
            Self::Regular => {
                "It takes the shortest way to food, with a practised player's faults: it needs a \
                 moment to notice new food, and misses a turn now and then. It avoids moves that \
                 would shut it in."
            }
            Self::Rival => {
                "It works out who would reach each food first, and plans the best run of meals. \
                 Near a solid opponent it searches ahead by alpha-beta, for the move that leaves \
                 it first to the most cells and food."
            }
        }
    }

    fn description(self) -> Description {
        match self {
            Self::Greedy => Description {
                name: "greedy",
                difficulty: FOR_WATCHING,
                summary: "Heads straight for food, and traps itself",
            },
            Self::Zigzag => Description {
                name: "zigzag",
                difficulty: FOR_WATCHING,
                summary: "Follows one fixed route through every cell",
            },
            Self::Cautious => Description {
                name: "cautious",
                difficulty: FOR_WATCHING,
                summary: "Goes for food only with its body behind it",
            },
            Self::Pathfinder => Description {
                name: "pathfinder",
                difficulty: FOR_WATCHING,
                summary: "Takes the shortest way that is safe",
            },
            Self::Solver => Description {
                name: "solver",
                difficulty: FOR_WATCHING,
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
        let help = format!("{} ({})", self.summary(), self.difficulty());
        Some(PossibleValue::new(self.name()).help(help))
    }
}
