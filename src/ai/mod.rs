//! Computer players: one file or folder each, and the searches that they share.
//!
//! [`PlayerKind`] lists the built-in ones. Anything that implements [`Player`] can take a seat.

mod casual;
mod cautious;
mod distance;
mod greedy;
mod kind;
mod nearest_food;
mod pathfinder;
mod player;
mod risk;
mod rival;
mod rng;
mod route;
mod route_search;
mod solver;
#[cfg(test)]
mod tests;
mod virtual_snake;
mod zigzag;

pub use kind::PlayerKind;
pub use player::{Plan, Player};
