//! Computer players: one file or folder each, and the searches that they share.
//!
//! [`PlayerKind`] lists the built-in ones. Anything that implements [`Player`] can take a seat.

mod casual;
mod cautious;
mod compass;
mod dice;
mod ghost;
mod greedy;
mod kind;
mod pathfinder;
mod player;
mod risk;
mod rival;
mod scout;
mod solver;
#[cfg(test)]
mod tests;
mod zigzag;

pub use kind::PlayerKind;
pub use player::{Plan, Player};
