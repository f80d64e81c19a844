//! The rings of `closing`, foreseen before they are marked. A long snake needs more warning than
//! the marks give, since all of it must fit in what is left.

use std::ops::Range;

use crate::grid::Cell;
use crate::rules::Round;

/// The columns and rows of a rectangle.
type Rectangle = [Range<i32>; 2];

#[derive(Default)]
pub(super) struct RingForecast {
    /// The rectangle around the fertile cells, and how many of those there are.
    floor: Rectangle,
    fertile: usize,
}

impl RingForecast {
    pub fn update(&mut self, round: &Round) {
        let fertile = round.fertile().len();
        if std::mem::replace(&mut self.fertile, fertile) == fertile {
            return;
        }
        let size = round.map().size();
        let is_fertile = |x, y| size.cell(x, y).is_some_and(|cell| round.fertile().contains(cell));
        self.floor = [
            span(size.width(), |x| (0..size.height()).any(|y| is_fertile(x, y))),
            span(size.height(), |y| (0..size.width()).any(|x| is_fertile(x, y))),
        ];
    }

    pub fn is_on_next_ring(&self, round: &Round, cell: Cell) -> bool {
        if is_marked(round) {
            return round.steps_until_wall(cell).is_some();
        }
        let (inside, (x, y)) = (narrowed(&self.floor), round.map().size().xy(cell));
        inside != self.floor && !(inside[0].contains(&x) && inside[1].contains(&y))
    }

    /// About how many fertile cells that many more rings will leave.
    pub fn floor_after(&self, round: &Round, rings: u64) -> usize {
        // A marked ring is barren already.
        let unmarked = rings.saturating_sub(is_marked(round).into());
        let mut last = self.floor.clone();
        for _ in 0..unmarked.min(self.floor[0].len().max(self.floor[1].len()) as u64) {
            last = narrowed(&last);
        }
        let area = |[columns, rows]: &Rectangle| columns.len() * rows.len();
        self.fertile * area(&last) / area(&self.floor).max(1)
    }
}

/// Whether the next ring, if there is one, has its marks.
fn is_marked(round: &Round) -> bool {
    round.steps_until_ring() <= Round::RING_WARNING
}

/// What a ring leaves of `floor`.
fn narrowed(floor: &Rectangle) -> Rectangle {
    floor.clone().map(Round::span_inside_ring)
}

/// From the first to the last of `count` columns or rows that have floor.
fn span(count: i32, has_floor: impl Fn(i32) -> bool) -> Range<i32> {
    let mut places = (0..count).filter(|&place| has_floor(place));
    let first = places.next().unwrap_or(0);
    first..places.next_back().unwrap_or(first) + 1
}
