//! Keeps the snake alive. The argument is at the top of [`tour`].

mod rescue;
mod surveyor;
mod tour;

pub use rescue::rescue;
pub use surveyor::{Margin, Surveyor};
pub use tour::Tour;
