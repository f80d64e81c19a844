//! The rules of the game, with no engine in them.
//!
//! A [`Round`] is played under [`Rules`], one [`Round::step`] at a time. A [`Twist`] changes one
//! of the rules, and all chance comes from a [`FoodSource`].

mod board;
mod body;
mod chance;
mod choices;
mod ending;
mod event;
mod item;
mod links;
mod live_exit;
mod opening;
mod round;
mod seat;
mod setup;
mod sites;
mod snake;
mod step;
#[cfg(test)]
pub(crate) mod tests;
mod twists;

pub use body::Segment;
pub use chance::{FoodSource, Purpose, SeededFood};
pub use choices::RuleChoices;
pub use ending::{Ending, Outcome};
pub use event::Event;
pub use item::{Item, Role};
pub use round::Round;
pub use seat::{Seat, Seats};
pub use setup::{Contact, Rules, SetupError};
pub use snake::{Cause, Death, Snake};
pub use twists::{
    Comeback, Conflict, Drift, Timer, Twin, Twist, TwistError, TwistKind, TwistNumber, Twists,
};
