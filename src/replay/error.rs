//! Why a replay is refused.

use super::{DocumentError, MAX_BYTES, Summary};
use crate::map::ReadError;
use crate::rules::{Ending, Purpose, SetupError};

/// What is wrong with a replay. Seats are counted from 0, as in the file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    #[error("a replay is at most {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    #[error("the replay {0}")]
    Document(#[from] DocumentError),
    #[error("the replay's map is not valid at {0}")]
    Map(#[from] ReadError),
    #[error("the replay's round cannot be played: {0}")]
    Setup(#[from] SetupError),
    #[error("the replay's `step_ms` is 0, but a step takes time")]
    NoStepTime,
    #[error("the replay has a {what} at ({x}, {y}), which is off the board")]
    OffBoard { what: &'static str, x: u16, y: u16 },
    #[error("seat {seat} has {letter:?} for a direction, which is none of U, D, L and R")]
    Letter { seat: usize, letter: char },
    #[error("the handovers of seat {seat} are out of order, or come after the round's end")]
    Handovers { seat: usize },
    #[error("the replay's result does not fit its {seats} seat(s)")]
    ResultSeats { seats: usize },
    #[error("the replay claims {claimed} steps, but its longest list of moves has {moves}")]
    Steps { claimed: u64, moves: u64 },
    #[error("seat {seat} is alive at step {step}, but has no move for it")]
    MissingMove { seat: usize, step: u64 },
    #[error("seat {seat} has moves after its death at step {step}")]
    MovesAfterDeath { seat: usize, step: u64 },
    #[error("seat {seat} turns straight back at step {step}, which a snake cannot do")]
    Reversal { seat: usize, step: u64 },
    #[error("{} is due at step {step}, but the replay lists no more", subject(*purpose))]
    MissingPick { purpose: Purpose, step: u64 },
    #[error("{} cannot {} at ({x}, {y}) at step {step}", subject(*purpose), verb(*purpose))]
    WrongPick { purpose: Purpose, x: i32, y: i32, step: u64 },
    #[error("the replay lists {listed} cells for `{}`, but only {used} are used", purpose.name())]
    SparePicks { purpose: Purpose, listed: usize, used: usize },
    #[error("the round ends ({ending}) at step {step}, but the replay goes on")]
    EndsEarly { ending: Ending, step: u64 },
    #[error("the replay claims \"{claimed}\", but the rules give \"{played}\"")]
    Result { claimed: Box<Summary>, played: Box<Summary> },
}

fn subject(purpose: Purpose) -> String {
    match purpose {
        Purpose::Food => "food".into(),
        Purpose::Twist(kind) => format!("a pick for `{}`", kind.name()),
    }
}

fn verb(purpose: Purpose) -> &'static str {
    if purpose == Purpose::Food { "grow" } else { "be" }
}
