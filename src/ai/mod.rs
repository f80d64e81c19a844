//! Computer players: one file or folder each, and the searches that they share.
//!
//! [`PlayerKind`] lists the built-in ones. Anything that implements [`Player`] can take a seat.

mod bottleneck;
mod casual;
mod cautious;
mod distance;
mod escape;
mod food_route;
mod greedy;
mod growth_limit;
mod intercept;
mod kind;
mod large_floor;
mod meals;
mod nearest_food;
mod pathfinder;
mod player;
mod ring_forecast;
mod risk;
mod rival;
mod rng;
mod route;
mod route_search;
mod solver;
mod survival_search;
#[cfg(test)]
mod tests;
mod trapped;
mod virtual_snake;
mod way_out;
mod zigzag;

pub use kind::PlayerKind;
pub use player::{Plan, Player};
pub use trapped::is_trapped;
