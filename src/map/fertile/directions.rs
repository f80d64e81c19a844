//! A set of directions, so that a search can take all of a cell's poses at once.

use crate::grid::Direction;

/// One bit for each direction. As an iterator, it gives them clockwise from up.
#[derive(Clone, Copy, Debug)]
pub struct Directions(u8);

impl Directions {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0b1111);

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, direction: Direction) -> bool {
        self.intersects(Self::NONE.with(direction))
    }

    pub fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn with(self, direction: Direction) -> Self {
        Self(self.0 | 1 << direction.index())
    }

    pub fn without(self, direction: Direction) -> Self {
        self.except(Self::NONE.with(direction))
    }

    pub fn except(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Each of these and its two turns, which are the bits on either side of it, wrapping round.
    pub fn onward(self) -> Self {
        let ring = self.0 | self.0 << 4;
        Self((ring | ring >> 1 | ring >> 3) & Self::ALL.0)
    }
}

impl Iterator for Directions {
    type Item = Direction;

    fn next(&mut self) -> Option<Direction> {
        let direction = *Direction::ALL.get(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(direction)
    }
}
