//! Keeps the snake alive. The argument is at the top of [`tour`].

mod odds;
mod rescue;
mod surveyor;
mod tour;

pub use odds::Odds;
pub use rescue::rescue;
pub use surveyor::{Margin, Surveyor};
pub use tour::Tour;
