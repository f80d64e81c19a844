//! The four ways that a snake can head.

/// A heading on the board. `y` grows downward, so `Up` is toward row 0.
///
/// ```
/// use coil::grid::Direction::{Left, Right, Up};
///
/// assert_eq!(Up.offset(), (0, -1));
/// assert_eq!(Up.clockwise(), Right);
/// assert_eq!(Up.onward(), [Up, Left, Right]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    Up,
    Right,
    Down,
    Left,
}

impl Direction {
    /// Clockwise from `Up`, in the order of [`Direction::index`].
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// A number from 0 to 3, for tables with an entry per direction.
    pub const fn index(self) -> usize {
        self as usize
    }

    pub const fn opposite(self) -> Self {
        self.turned(2)
    }

    pub const fn clockwise(self) -> Self {
        self.turned(1)
    }

    pub const fn anticlockwise(self) -> Self {
        self.turned(3)
    }

    /// Straight on and the two turns: every way but back.
    pub const fn onward(self) -> [Self; 3] {
        [self, self.anticlockwise(), self.clockwise()]
    }

    /// The change in `(x, y)` of one move.
    pub const fn offset(self) -> (i32, i32) {
        match self {
            Self::Up => (0, -1),
            Self::Right => (1, 0),
            Self::Down => (0, 1),
            Self::Left => (-1, 0),
        }
    }

    const fn turned(self, quarters: usize) -> Self {
        match (self.index() + quarters) % 4 {
            0 => Self::Up,
            1 => Self::Right,
            2 => Self::Down,
            _ => Self::Left,
        }
    }
}
