//! The path that a snake has taken, as straight runs.
//!
//! A place along the trail is counted in moves: the head enters a cell on move `n`, and that
//! cell's middle is at `n` for good. A run never changes once it is built, and the shader shows
//! only what lies between the tail's place and the head's. So interpolation moves no geometry.

use std::ops::RangeInclusive;

use bevy::prelude::*;

use crate::app::view::{centre, toward};
use crate::grid::{Cell, Direction};
use crate::map::Link;
use crate::rules::{Event, Round, Seat, Segment, Snake};

/// The widest that a snake gets, from its spine.
pub const REACH: f32 = 0.55;

/// A straight stretch of trail.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Run {
    pub origin: Vec2,
    pub heading: Direction,
    /// The place along the trail of `origin`.
    pub first: u64,
    pub length: u32,
    /// The stretch of the spine, from `origin`, outside which nothing is drawn. It ends at a
    /// wrapping edge, and inside a portal.
    pub from: f32,
    pub to: f32,
    /// It begins at a portal's exit, where the head appears in mid-step.
    pub emerges: bool,
}

impl Run {
    fn new(origin: Vec2, heading: Direction, first: u64, length: u32) -> Self {
        Self {
            origin,
            heading,
            first,
            length,
            from: -REACH,
            to: length as f32 + REACH,
            emerges: false,
        }
    }

    /// Takes in the next run, if that only carries on from this one.
    fn absorb(&mut self, next: &Self) -> bool {
        let joins = next.heading == self.heading
            && next.origin == self.origin + toward(self.heading) * self.length as f32
            && next.first == self.first + u64::from(self.length)
            && next.from == -REACH
            && !next.emerges;
        if joins {
            self.to = self.length as f32 + next.to;
            self.length += next.length;
        }
        joins
    }
}

/// One snake's trail as the round knows it now.
pub struct Trail<'a> {
    round: &'a Round,
    snake: &'a Snake,
    /// The move that the drawn head has already begun, before the step that makes it.
    coming: Option<Segment>,
    /// Whether the head is on its cell by a flip or a new life in the latest step, not by a move.
    is_fresh: bool,
}

impl<'a> Trail<'a> {
    pub fn new(round: &'a Round, seat: Seat, intent: Option<Direction>) -> Self {
        let snake = round.snake(seat);
        let safe = |&heading: &Direction| {
            snake.is_alive() && round.outcome().is_none() && !round.is_fatal(seat, heading)
        };
        let coming = intent.filter(safe).and_then(|heading| {
            Some(Segment { cell: round.landing(snake.head(), heading)?, heading })
        });
        let fresh_starts = [Event::Flipped { seat }, Event::CameBack { seat }];
        let is_fresh =
            snake.fresh_starts() > 0 && round.events().iter().any(|it| fresh_starts.contains(it));
        Self { round, snake, coming, is_fresh }
    }

    /// When this changes, every run that was built before is wrong.
    pub fn fresh_starts(&self) -> u32 {
        self.snake.fresh_starts()
    }

    pub fn coming(&self) -> Option<Segment> {
        self.coming
    }

    /// The place of the cell that the rules have the head on. A dead snake never took its last step.
    pub fn newest(&self) -> u64 {
        self.snake.moves() - u64::from(!self.snake.is_alive())
    }

    /// The place of the last cell that the drawn tail can still be on.
    pub fn oldest(&self) -> u64 {
        self.newest() + 1
            - self.snake.segments().len() as u64
            - u64::from(self.snake.vacated().is_some())
    }

    /// Where to draw the tail and the head, measured from [`Trail::newest`].
    pub fn ends(&self, fraction: f32, lead: f32) -> (f32, f32) {
        let behind = if self.snake.is_alive() { 1.0 - fraction } else { 0.0 };
        if self.is_fresh {
            // The old head, which is the tail now, is still on its way to the apple.
            let head = if self.coming.is_some() { lead * fraction } else { 0.0 };
            return ((1.0 - self.snake.segments().len() as f32 + behind).min(head), head);
        }
        let tail = 1.0
            - self.snake.segments().len() as f32
            - if self.snake.vacated().is_some() { behind } else { 0.0 };
        let head = if self.coming.is_some() { lead - behind } else { (lead - behind).min(0.0) };
        (tail.min(head), head)
    }

    /// The runs that lead into the cells at these places.
    pub fn runs(&self, places: RangeInclusive<u64>) -> Vec<Run> {
        let (oldest, last) = (self.oldest(), self.newest() + u64::from(self.coming.is_some()));
        let mut runs: Vec<Run> = Vec::new();
        for place in *places.start().max(&oldest)..=*places.end().min(&last) {
            let before = (place > oldest).then(|| self.segment(place - 1).cell);
            for run in self.runs_of_move(before, self.segment(place), place).into_iter().flatten() {
                if !runs.last_mut().is_some_and(|last| last.absorb(&run)) {
                    runs.push(run);
                }
            }
        }
        runs
    }

    fn segment(&self, place: u64) -> Segment {
        let known = match self.newest().checked_sub(place) {
            Some(age) => self.snake.segment(age as usize).or(self.snake.vacated()),
            None => self.coming,
        };
        known.expect("places are kept between the oldest and the coming one")
    }

    /// One move. Across an edge, a portal or a warp it is two runs, with nothing between them.
    fn runs_of_move(
        &self,
        before: Option<Cell>,
        Segment { cell, heading }: Segment,
        place: u64,
    ) -> [Option<Run>; 2] {
        let (map, size) = (self.round.map(), self.round.map().size());
        let standing = Run::new(centre(size, cell), heading, place, 0);
        let Some(before) = before else { return [Some(standing), None] };
        let leaving = Run::new(centre(size, before), heading, place - 1, 1);
        let wraps = size.beside(before, heading).is_none();
        match map.link(before, heading) {
            Link::To(next) if next == cell && !wraps => [Some(leaving), None],
            Link::To(next) if next == cell => {
                let arriving =
                    Run::new(centre(size, cell) - toward(heading), heading, place - 1, 1);
                [Some(Run { to: 0.5, ..leaving }), Some(Run { from: 0.5, ..arriving })]
            }
            link => {
                // Only a portal has a hole to hide the end in. A warp is cut at the cell's edge.
                let has_hole = !wraps && matches!(link, Link::Jump(_) | Link::Fork(_));
                let leaving = Run { to: if has_hole { 1.0 } else { 0.5 }, ..leaving };
                [Some(leaving), Some(Run { emerges: true, ..standing })]
            }
        }
    }
}
