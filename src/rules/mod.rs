//! The rules of the game, with no engine in them.
//!
//! A [`Round`] is played under [`Rules`], one [`Round::step`] at a time. A [`Twist`] changes one
//! of the rules, and all chance comes from a [`FoodSource`].

mod board;
mod chance;
mod choices;
mod ending;
mod event;
mod item;
mod live_exit;
mod opening;
mod round;
mod seat;
mod setup;
mod snake;
mod step;
#[cfg(test)]
pub(crate) mod tests;
mod twists;

pub use chance::{FoodSource, Purpose, SeededFood};
pub use choices::RuleChoices;
pub use ending::{Ending, Outcome};
pub use event::Event;
pub use item::Item;
pub use round::Round;
pub use seat::{Seat, Seats};
pub use setup::{Contact, Rules, SetupError};
pub use snake::{Cause, Death, Segment, Snake};
pub use twists::{Twist, TwistError, TwistKind, TwistNumber, Twists};
