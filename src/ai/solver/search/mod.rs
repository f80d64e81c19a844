//! Proposes paths to food that are quick, and that leave later food easy to reach.
//!
//! [`beam`] finds many paths that are cheap by [`move_cost`], and [`end_cost`] compares the
//! positions that they end in. Nothing here keeps the snake alive: the planner checks every path
//! before it takes one.

mod arrival_times;
mod beam;
mod context;
mod end_cost;
mod extensions;
mod heuristic;
mod layer;
mod move_cost;
mod occupancy;
mod pruning;
mod shape;
mod weights;

pub use beam::Beam;
pub use context::{SearchContext, is_food_plentiful};
pub use occupancy::Occupancy;
