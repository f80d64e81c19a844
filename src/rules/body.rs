//! A snake's segments, which can be turned end for end in constant time.

use std::collections::VecDeque;

use either::Either;

use crate::grid::{Cell, Direction};

/// A cell of a body, and the heading with which the head once entered it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Segment {
    pub cell: Cell,
    pub heading: Direction,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Body {
    /// Each heading is that of a move toward the front, whichever end the head is at.
    segments: VecDeque<Segment>,
    /// Whether the head is at the back.
    is_reversed: bool,
}

impl Body {
    pub fn new(head: Segment) -> Self {
        Self { segments: VecDeque::from([head]), is_reversed: false }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.segments.len()
    }

    /// The segment that is `index` behind the head.
    #[inline]
    pub fn get(&self, index: usize) -> Segment {
        if !self.is_reversed {
            return self.segments[index];
        }
        let at = self.len() - 1 - index;
        let heading = self.segments[at.saturating_sub(1)].heading.opposite();
        Segment { cell: self.segments[at].cell, heading }
    }

    #[inline]
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + Clone {
        let cells = self.segments.iter().map(|segment| segment.cell);
        if self.is_reversed { Either::Right(cells.rev()) } else { Either::Left(cells) }
    }

    /// A copy of the segments, head first.
    pub fn to_deque(&self) -> VecDeque<Segment> {
        match self.is_reversed {
            true => (0..self.len()).map(|index| self.get(index)).collect(),
            false => self.segments.clone(),
        }
    }

    pub fn reverse(&mut self) {
        self.is_reversed ^= true;
    }

    #[inline]
    pub fn push_head(&mut self, head: Segment) {
        if self.is_reversed {
            return self.push_back(head.cell, head.heading.opposite());
        }
        self.segments.push_front(head);
    }

    #[cold]
    fn push_back(&mut self, cell: Cell, heading: Direction) {
        if let Some(neighbour) = self.segments.back_mut() {
            neighbour.heading = heading;
        }
        self.segments.push_back(Segment { cell, heading });
    }

    #[inline]
    pub fn pop_tail(&mut self) -> Option<Segment> {
        if self.is_reversed {
            std::hint::cold_path();
            let tail = self.segments.pop_front()?;
            return Some(Segment { heading: tail.heading.opposite(), ..tail });
        }
        self.segments.pop_back()
    }

    /// Undoes a move: drops the head, and takes back the tail that the move gave up.
    pub fn rewind(&mut self, tail: Option<Segment>) {
        if self.is_reversed {
            self.segments.pop_back();
            if let Some(tail) = tail {
                self.segments.push_front(Segment { heading: tail.heading.opposite(), ..tail });
            }
        } else {
            self.segments.pop_front();
            self.segments.extend(tail);
        }
    }
}
