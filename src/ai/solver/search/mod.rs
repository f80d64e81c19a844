//! Proposes ways to food that are quick, and that leave the next food easy to reach.
//!
//! Nothing here keeps the snake alive: the driver checks every path before it takes one.

mod beam;
mod curve;
mod flood;
mod guide;
mod layer;
mod outlook;
mod quest;
mod timetable;
mod tolls;

pub use beam::Beam;
pub use quest::Quest;
pub use timetable::Timetable;
pub use tolls::Tolls;
