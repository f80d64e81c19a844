//! Coil, a snake game: its rules, maps and computer players as a library.
//!
//! A [`map::Map`] is the board, a [`rules::Round`] is one game on it, and an [`ai::Player`]
//! steers a snake. None of them needs Bevy.

pub mod ai;
#[cfg(feature = "window")]
pub mod app;
pub mod arena;
#[doc(hidden)]
pub mod cli;
pub mod grid;
pub mod map;
pub mod replay;
pub mod rules;
pub mod store;
