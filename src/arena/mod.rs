//! Many rounds between computer players, without a window.
//!
//! An [`Arena`] plays numbered games between [`Entrant`]s, and sums them up in a [`Report`].

mod entrant;
mod estimate;
mod games;
mod picture;
mod report;
#[cfg(test)]
mod soak;
mod tally;

pub use entrant::Entrant;
pub use estimate::Estimate;
pub use games::Arena;
pub use picture::picture;
pub use report::{Report, SeatReport, Standing};
pub(crate) use tally::Tally;
