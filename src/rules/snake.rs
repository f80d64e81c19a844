//! One snake: its body, score and fate.

use std::collections::VecDeque;

use super::body::Body;
use super::{Seat, Segment};
use crate::grid::{Cell, Direction};
use crate::map::Start;

/// What a snake ran into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Wall,
    Edge,
    Itself,
    /// A deadly item.
    Poison,
    /// The body of the snake in that seat.
    Body(Seat),
    /// The head of the snake in that seat, which was no shorter.
    HeadOn(Seat),
}

/// How and when a snake died.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Death {
    pub step: u64,
    /// The round's [`elapsed`](super::Round::elapsed) time then.
    pub elapsed: u64,
    pub cause: Cause,
    /// The cell that it hit. `None` past a solid edge.
    pub cell: Option<Cell>,
}

/// A snake in a round. A dead one is off the board, and keeps the body that it had before its
/// fatal step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snake {
    pub(super) start: Start,
    /// Never empty between steps.
    pub(super) body: Body,
    /// The first segment's cell, cached because every step reads it.
    pub(super) head: Cell,
    pub(super) heading: Direction,
    pub(super) length: usize,
    pub(super) score: usize,
    pub(super) moves: u64,
    pub(super) last_move: Direction,
    /// Where the head was before the latest step.
    pub(super) from: Cell,
    /// Whether the latest step hit a wall or an edge.
    pub(super) blocked: bool,
    pub(super) vacated: Option<Segment>,
    /// Under `gaps`, whether the head's cell is one once the head has moved on.
    pub(super) lays_gap: Option<bool>,
    pub(super) death: Option<Death>,
    pub(super) deaths: u16,
    pub(super) fresh_starts: u32,
}

impl Snake {
    pub(super) fn new(start: Start, length: usize) -> Self {
        let Start { cell, heading } = start;
        Self {
            start,
            body: Body::new(Segment { cell, heading }),
            head: cell,
            heading,
            length,
            score: 0,
            moves: 0,
            last_move: heading,
            from: cell,
            blocked: false,
            vacated: None,
            lays_gap: None,
            death: None,
            deaths: 0,
            fresh_starts: 0,
        }
    }

    /// Brings a dead snake back as a single segment, with what it has achieved.
    pub(super) fn restart(&mut self, at: Start, length: usize) {
        let Self { start, score, moves, last_move, deaths, fresh_starts, .. } = *self;
        let fresh_starts = fresh_starts + 1;
        *self =
            Self { start, score, moves, last_move, deaths, fresh_starts, ..Self::new(at, length) };
    }

    /// Gains a head. One in a wall has no cell of its own, and stands on the old one until it dies.
    #[inline]
    pub(super) fn push_head(&mut self, heading: Direction, landing: Option<Cell>) {
        let cell = landing.unwrap_or(self.head);
        (self.from, self.head, self.heading, self.last_move) = (self.head, cell, heading, heading);
        self.blocked = landing.is_none();
        self.moves += 1;
        self.body.push_head(Segment { cell, heading });
    }

    /// Gives up the tail if the body is too long, and says which cell that leaves.
    #[inline]
    pub(super) fn trim(&mut self) -> Option<Cell> {
        let tail = if self.body.len() > self.length { self.body.pop_tail() } else { None };
        self.vacated = tail;
        tail.map(|tail| tail.cell)
    }

    /// Puts the body back as it was before the latest step.
    pub(super) fn rewind(&mut self) {
        self.body.rewind(self.vacated.take());
        self.head = self.from;
        self.lays_gap = self.lays_gap.map(|lays_gap| !lays_gap);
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
        self.body.get(self.body.len() - 1).cell
    }

    /// The way it faces: that of its last move, unless it has flipped or come back since.
    pub fn heading(&self) -> Direction {
        self.heading
    }

    /// The way it last moved, fatally or not.
    pub fn last_move(&self) -> Direction {
        self.last_move
    }

    /// The segments from head to tail.
    pub fn segments(&self) -> impl DoubleEndedIterator<Item = Segment> + ExactSizeIterator + Clone {
        (0..self.body.len()).map(|index| self.body.get(index))
    }

    /// A copy of the [segments](Self::segments), which is quicker than collecting them.
    pub fn to_segments(&self) -> VecDeque<Segment> {
        self.body.to_deque()
    }

    /// The segment that is `index` behind the head, if there is one.
    pub fn segment(&self, index: usize) -> Option<Segment> {
        (index < self.body.len()).then(|| self.body.get(index))
    }

    /// Whether that segment is a gap, which any head may cross. The head itself never is.
    #[inline]
    pub fn is_gap(&self, index: usize) -> bool {
        index > 0 && self.lays_gap == Some(index.is_multiple_of(2))
    }

    /// The cells from head to tail.
    pub fn body(&self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + Clone {
        self.body.cells()
    }

    /// How many segments it has once it is uncoiled.
    pub fn length(&self) -> usize {
        self.length
    }

    /// For how many more steps the tail stays where it is, food aside.
    pub fn growing(&self) -> usize {
        self.length - self.body.len()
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

    /// How often its body has begun anew instead of following its head: by a flip, or a new life.
    pub fn fresh_starts(&self) -> u32 {
        self.fresh_starts
    }

    /// How often it has died.
    pub fn deaths(&self) -> u16 {
        self.deaths
    }

    /// How it died, while it is dead.
    pub fn death(&self) -> Option<Death> {
        self.death
    }

    pub fn is_alive(&self) -> bool {
        self.death.is_none()
    }

    /// Whether it would obey a turn that way: only a lone head may turn straight back.
    #[inline]
    pub fn can_turn(&self, direction: Direction) -> bool {
        direction != self.heading.opposite() || self.body.len() == 1
    }

    /// The turns that it would obey, straight on first.
    pub fn turns(&self) -> impl Iterator<Item = Direction> + Clone + use<> {
        let back = self.heading.opposite();
        self.heading.onward().into_iter().chain(self.can_turn(back).then_some(back))
    }
}
