//! Keeps the snake alive. The proof is at the top of [`tour`].

mod escape;
mod expectimax;
mod tour;
mod tour_builder;

pub use escape::find_escape;
pub use expectimax::Expectimax;
pub use tour::Tour;
pub use tour_builder::{Margin, TourBuilder};
