//! What the rules announce, for sound, effects and recording to listen to.

use super::{Item, Purpose, Seat};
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
        item: &'static Item,
    },
    /// [`Snake::death`](super::Snake::death) says how.
    Died {
        seat: Seat,
    },
    /// Chance chose this cell, so a replay must list it.
    Picked {
        purpose: Purpose,
        cell: Cell,
    },
    Placed {
        cell: Cell,
        item: &'static Item,
    },
    WallAdded {
        cell: Cell,
    },
}
