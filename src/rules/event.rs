//! What the rules announce, for sound, effects and recording to listen to.

use super::Seat;
use crate::grid::Cell;

/// Something that happened in a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    UsedPortal {
        seat: Seat,
        entrance: Cell,
        exit: Cell,
    },
    Ate {
        seat: Seat,
        cell: Cell,
    },
    /// [`Snake::death`](super::Snake::death) says how.
    Died {
        seat: Seat,
    },
    FoodGrew {
        cell: Cell,
    },
}
