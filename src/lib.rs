//! Coil, a snake game: its rules, maps and computer players as a library.
//!
//! # A tour
//!
//! A [`Map`](map::Map) is a board. A [`Round`](rules::Round) is one game on it under some
//! [`Rules`](rules::Rules), and moves on one step at a time. A [`Player`](ai::Player) looks at the
//! round and says which way its snake goes. Food comes from a seeded source that is kept outside
//! the round, so no player can see the future.
//!
//! ```
//! use std::sync::Arc;
//!
//! use coil::ai::PlayerKind;
//! use coil::grid::Size;
//! use coil::map::Map;
//! use coil::rules::{Ending, Round, Rules, Seat, SeededFood};
//!
//! let map = Arc::new(Map::empty(Size::new(8, 8)?));
//! let mut food = SeededFood::new(1);
//! let mut round = Round::new(map.clone(), Rules::usual(&map, 1), 1, &mut food)?;
//! let mut solver = PlayerKind::Solver.create(1, Seat::FIRST);
//!
//! while round.outcome().is_none() {
//!     let direction = solver.steer(&round, Seat::FIRST);
//!     round.step(&[direction], &mut food);
//! }
//! assert_eq!(round.outcome().unwrap().ending, Ending::Cleared);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each module uses only those above it here:
//!
//! | Module | Holds |
//! |---|---|
//! | [`grid`] | cells, directions and sizes |
//! | [`map`] | boards, their text formats, and the editor's drawing |
//! | [`rules`] | the round, its step, and the twists that change it |
//! | [`games`] | named sets of rules, such as Duel |
//! | [`replay`] | recording a round, and playing it back |
//! | [`ai`] | the computer players |
//! | [`level`] | levels with stars: the campaign, and the daily challenge |
//! | [`arena`] | many rounds between them, with statistics |
//! | [`race`] | several of them side by side, each on its own board |
//! | [`store`] | the player's files: maps, packs of levels, progress, scores and replays |
//! | `app` | the game in its window. Only this needs Bevy, and the feature `window` |

pub mod ai;
#[cfg(feature = "window")]
pub mod app;
pub mod arena;
#[doc(hidden)]
pub mod cli;
mod clock;
pub mod games;
pub mod grid;
pub mod level;
pub mod map;
pub mod race;
pub mod replay;
pub mod rules;
pub mod store;
