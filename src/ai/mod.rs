//! Computer players.

mod player;
pub mod solver;

pub use player::{Plan, Player};
