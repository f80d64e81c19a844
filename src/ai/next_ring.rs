//! The ring that closes next under `closing`, foreseen before it is marked.

use std::ops::RangeInclusive;

use crate::grid::Cell;
use crate::rules::Round;

/// Floor that is narrower than this closes no further that way.
const NARROWEST_TO_CLOSE: i32 = 8;

/// The columns and rows that the next ring will leave. A long snake needs more warning than the
/// marks give, since all of it must fit in there.
#[derive(Default)]
pub(super) struct NextRing {
    inside: Option<[RangeInclusive<i32>; 2]>,
    /// How many cells were fertile when that was worked out.
    fertile: usize,
}

impl NextRing {
    pub fn update(&mut self, round: &Round) {
        let fertile = round.fertile().len();
        if is_marked(round) || std::mem::replace(&mut self.fertile, fertile) == fertile {
            return;
        }
        let size = round.map().size();
        let is_fertile = |x, y| size.cell(x, y).is_some_and(|cell| round.fertile().contains(cell));
        let columns = span(size.width(), |x| (0..size.height()).any(|y| is_fertile(x, y)));
        let rows = span(size.height(), |y| (0..size.width()).any(|x| is_fertile(x, y)));
        let inset = |(low, high): (i32, i32)| i32::from(high - low + 1 >= NARROWEST_TO_CLOSE);
        let narrowed = |span: (i32, i32)| span.0 + inset(span)..=span.1 - inset(span);
        self.inside = (inset(columns) + inset(rows) > 0).then(|| [columns, rows].map(narrowed));
    }

    pub fn contains(&self, round: &Round, cell: Cell) -> bool {
        if is_marked(round) {
            return round.steps_until_wall(cell).is_some();
        }
        let (x, y) = round.map().size().xy(cell);
        self.inside
            .as_ref()
            .is_some_and(|[columns, rows]| !columns.contains(&x) || !rows.contains(&y))
    }
}

/// Whether the next ring, if there is one, has its marks.
fn is_marked(round: &Round) -> bool {
    round.steps_until_ring() <= Round::RING_WARNING
}

/// The first and the last of `count` columns or rows that have floor.
fn span(count: i32, has_floor: impl Fn(i32) -> bool) -> (i32, i32) {
    let mut places = (0..count).filter(|&place| has_floor(place));
    let first = places.next().unwrap_or(0);
    (first, places.next_back().unwrap_or(first))
}
