//! One snake: its body, score and fate.

use std::collections::VecDeque;

use super::Seat;
use crate::grid::{Cell, Direction};
use crate::map::Start;

/// A cell of a body, and the heading with which the head once entered it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Segment {
    pub cell: Cell,
    pub heading: Direction,
}

/// What a snake ran into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Wall,
    Edge,
    Itself,
    /// The body of the snake in that seat.
    Body(Seat),
    /// The head of the snake in that seat, which was no shorter.
    HeadOn(Seat),
}

/// How and when a snake died.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Death {
    pub step: u64,
    pub cause: Cause,
    /// The cell that it hit. `None` past a solid edge.
    pub cell: Option<Cell>,
}

/// A snake in a round. A dead one is off the board, and keeps the body that it had before its
/// fatal step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snake {
    pub(super) start: Start,
    /// Head first. Never empty between steps.
    pub(super) segments: VecDeque<Segment>,
    /// The first segment's cell, cached because every step reads it.
    pub(super) head: Cell,
    pub(super) heading: Direction,
    pub(super) length: usize,
    pub(super) score: usize,
    pub(super) moves: u64,
    /// Where the head was before the latest step.
    pub(super) from: Cell,
    /// Whether the latest step hit a wall or an edge.
    pub(super) blocked: bool,
    pub(super) vacated: Option<Segment>,
    pub(super) death: Option<Death>,
}

impl Snake {
    pub(super) fn new(start: Start, length: usize) -> Self {
        let Start { cell, heading } = start;
        Self {
            start,
            segments: VecDeque::from([Segment { cell, heading }]),
            head: cell,
            heading,
            length,
            score: 0,
            moves: 0,
            from: cell,
            blocked: false,
            vacated: None,
            death: None,
        }
    }

    /// Gains a head. One in a wall has no cell of its own, and stands on the old one until it dies.
    #[inline]
    pub(super) fn push_head(&mut self, heading: Direction, landing: Option<Cell>) {
        let cell = landing.unwrap_or(self.head);
        (self.from, self.head, self.heading) = (self.head, cell, heading);
        self.blocked = landing.is_none();
        self.moves += 1;
        self.segments.push_front(Segment { cell, heading });
    }

    /// Gives up the tail if the body is too long, and says which cell that leaves.
    #[inline]
    pub(super) fn trim(&mut self) -> Option<Cell> {
        let tail = if self.segments.len() > self.length { self.segments.pop_back() } else { None };
        self.vacated = tail;
        tail.map(|tail| tail.cell)
    }

    /// Puts the body back as it was before the latest step.
    pub(super) fn rewind(&mut self) {
        self.segments.pop_front();
        self.segments.extend(self.vacated.take());
        self.head = self.from;
    }

    /// Where the latest step put the head. `None` if it hit a wall or an edge.
    #[inline]
    pub(super) fn landing(&self) -> Option<Cell> {
        (!self.blocked).then_some(self.head)
    }

    pub fn start(&self) -> Start {
        self.start
    }

    #[inline]
    pub fn head(&self) -> Cell {
        self.head
    }

    #[inline]
    pub fn tail(&self) -> Cell {
        self.segments[self.segments.len() - 1].cell
    }

    /// The way it last moved, fatally or not.
    pub fn heading(&self) -> Direction {
        self.heading
    }

    /// The segments from head to tail.
    pub fn segments(&self) -> &VecDeque<Segment> {
        &self.segments
    }

    /// The cells from head to tail.
    pub fn body(&self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + Clone {
        self.segments.iter().map(|segment| segment.cell)
    }

    /// How many segments it has once it is uncoiled.
    pub fn length(&self) -> usize {
        self.length
    }

    /// For how many more steps the tail stays where it is, food aside.
    pub fn growing(&self) -> usize {
        self.length - self.segments.len()
    }

    pub fn score(&self) -> usize {
        self.score
    }

    /// How many moves it has made, a fatal one included.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// The segment that the tail gave up in the latest step, if it did.
    pub fn vacated(&self) -> Option<Segment> {
        self.vacated
    }

    pub fn death(&self) -> Option<Death> {
        self.death
    }

    pub fn is_alive(&self) -> bool {
        self.death.is_none()
    }

    /// Whether it would obey a turn that way: only a lone head may turn straight back.
    #[inline]
    pub fn can_turn(&self, direction: Direction) -> bool {
        direction != self.heading.opposite() || self.segments.len() == 1
    }

    /// The turns that it would obey, straight on first.
    pub fn turns(&self) -> impl Iterator<Item = Direction> + Clone + use<> {
        let back = self.heading.opposite();
        self.heading.onward().into_iter().chain(self.can_turn(back).then_some(back))
    }
}
