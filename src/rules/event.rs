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
    /// A head entered one apple of a pair, and came out at the other.
    Warped {
        seat: Seat,
        from: Cell,
        to: Cell,
    },
    Ate {
        seat: Seat,
        cell: Cell,
        item: &'static Item,
        points: usize,
    },
    /// [`Snake::death`](super::Snake::death) says how.
    Died {
        seat: Seat,
    },
    /// A dead snake is on the board again.
    CameBack {
        seat: Seat,
    },
    /// Head and tail changed places.
    Flipped {
        seat: Seat,
    },
    /// A head is on a gap in a body.
    CrossedGap {
        seat: Seat,
    },
    /// A trail has a new corner.
    TrailTurned {
        seat: Seat,
    },
    /// Scissors took a snake's segment off this cell. The tail's comes first.
    Cut {
        seat: Seat,
        cell: Cell,
    },
    /// A snake has come another fifth of the way to the goal.
    Split {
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
    /// An item went uneaten.
    Removed {
        cell: Cell,
        item: &'static Item,
    },
    AppleMoved {
        from: Cell,
        to: Cell,
        /// Whether it changed course.
        bounced: bool,
    },
    WallAdded {
        cell: Cell,
    },
    /// [`Round::marked_ring`](super::Round::marked_ring) will turn to wall.
    RingMarked,
    RingClosed,
    SpedUp,
}
