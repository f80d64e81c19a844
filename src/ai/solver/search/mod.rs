//! Proposes paths to food that are quick, and that leave the next food easy to reach.
//!
//! Nothing here keeps the snake alive: the planner checks every path before it takes one.

mod arrival_times;
mod beam;
mod context;
mod end_cost;
mod heuristic;
mod layer;
mod move_cost;
mod occupancy;
mod weight;

pub use beam::Beam;
pub use context::{SearchContext, is_food_plentiful};
pub use move_cost::MoveCost;
pub use occupancy::Occupancy;
