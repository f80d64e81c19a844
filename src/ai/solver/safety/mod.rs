//! Keeps the snake alive. The proof, and its limits, are at the top of [`tour`].

mod escape;
mod expectimax;
mod lasso;
mod local_search;
mod router;
mod settling;
mod tour;
mod tour_builder;

pub use escape::find_escape;
pub use expectimax::Expectimax;
pub use settling::is_likely_to_settle;
pub use tour::{Capacity, Tour};
pub use tour_builder::{Margin, TourBuilder, TourRequest};
