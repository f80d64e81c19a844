//! The rules of the game, with no engine in them.
//!
//! A [`Round`] advances by [`Round::step`], which is [`Round::advance`], [`Round::collide`] and
//! [`Round::feed`] in turn. The window calls those three from a system each.

mod board;
mod collision;
mod ending;
mod event;
mod feeding;
mod live_exit;
mod movement;
mod opening;
mod round;
mod seat;
mod setup;
mod snake;
#[cfg(test)]
pub(crate) mod tests;

pub use ending::{Ending, Outcome};
pub use event::Event;
pub use feeding::{FoodSource, SeededFood};
pub use round::Round;
pub use seat::{Seat, Seats};
pub use setup::{Contact, Rules, SetupError};
pub use snake::{Cause, Death, Segment, Snake};
