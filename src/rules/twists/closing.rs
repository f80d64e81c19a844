//! `closing`: the outermost ring of floor turns to wall at intervals.

use std::ops::Range;
use std::sync::Arc;

use super::{Hooks, Twist, TwistKind};
use crate::grid::{Cell, CellSet};
use crate::map::{Map, Tile};
use crate::rules::{Event, FoodSource, Round};

/// The steps from ring to ring, which the snakes share: a crowd is hurried, and a lone snake not.
const SHARED_INTERVAL: u64 = 240;
const SHORTEST_INTERVAL: u64 = 40;
/// Floor that is narrower than this closes no further that way.
const NARROWEST_TO_CLOSE: usize = 8;
/// A ring that would leave fewer cells for food stays open.
const LEAST_FLOOR: usize = 16;

#[derive(Clone, Debug, Default)]
pub struct Rings {
    marked: Vec<Cell>,
    /// The map with the closed rings as walls, once there are any.
    closed: Option<Arc<Map>>,
    /// The same with the marked ring too.
    upcoming: Option<Arc<Map>>,
    /// Whether floor may have gone out of the snakes' reach since that was last worked out.
    is_reach_stale: bool,
    has_stopped: bool,
}

pub struct Closing;

impl Hooks for Closing {
    fn name(&self) -> &'static str {
        "closing"
    }

    fn describe(&self, _: Twist) -> String {
        "The walls close in, ring by ring".into()
    }

    fn before_colliding(&self, round: &mut Round) {
        if round.steps.is_multiple_of(round.ring_interval())
            && let Some(map) = round.twist_state.rings.upcoming.take()
        {
            let rings = &mut round.twist_state.rings;
            (rings.closed, rings.is_reach_stale) = (Some(map), true);
            std::mem::take(&mut rings.marked).into_iter().for_each(|cell| round.add_wall(cell));
            round.events.push(Event::RingClosed);
        }
    }

    fn after_colliding(&self, round: &mut Round, _: Twist) {
        if round.twist_state.rings.is_reach_stale || !round.just_died().is_empty() {
            round.keep_food_in_reach();
        }
    }

    fn before_feeding(&self, round: &mut Round, _: &mut dyn FoodSource) {
        if round.has_rings_left() && round.steps_until_ring() == Round::RING_WARNING {
            round.mark_ring();
        }
    }
}

impl Round {
    /// For how many steps a ring is marked before it closes.
    pub const RING_WARNING: u64 = 20;

    /// The cells that are about to turn to wall, in reading order.
    pub fn marked_ring(&self) -> &[Cell] {
        &self.twist_state.rings.marked
    }

    /// The step, counted from now, from which a head dies on `cell`, if that is marked.
    #[inline]
    pub fn steps_until_wall(&self, cell: Cell) -> Option<u64> {
        self.board.is_marked(cell).then(|| self.steps_until_ring())
    }

    /// Whether `closing` is on, and has not yet found that only the middle is left.
    pub fn has_rings_left(&self) -> bool {
        self.rules.twists.has(TwistKind::CLOSING) && !self.twist_state.rings.has_stopped
    }

    /// In how many steps the next ring is due under `closing`, marked yet or not.
    pub fn steps_until_ring(&self) -> u64 {
        self.ring_interval() - self.steps % self.ring_interval()
    }

    /// The steps from one ring to the next under `closing`.
    pub fn ring_interval(&self) -> u64 {
        (SHARED_INTERVAL / self.snakes.len() as u64).max(SHORTEST_INTERVAL)
    }

    /// What a ring leaves of the floor's columns or rows: all but the first and the last, if there
    /// are enough.
    pub fn span_inside_ring(span: Range<i32>) -> Range<i32> {
        let inset = i32::from(span.len() >= NARROWEST_TO_CLOSE);
        span.start + inset..span.end - inset
    }

    fn mark_ring(&mut self) {
        let Some((ring, map)) = self.next_ring() else {
            self.twist_state.rings.has_stopped = true;
            return;
        };
        for &cell in &ring {
            self.make_barren(cell);
            self.board.mark(cell);
        }
        let rings = &mut self.twist_state.rings;
        (rings.marked, rings.upcoming) = (ring, Some(Arc::new(map)));
        self.events.push(Event::RingMarked);
    }

    /// The cells that close next, and the map that this leaves. `None` if only the middle is left.
    fn next_ring(&self) -> Option<(Vec<Cell>, Map)> {
        let size = self.map.size();
        let columns = narrowed(self.fertile().iter().map(|cell| size.xy(cell).0))?;
        let rows = narrowed(self.fertile().iter().map(|cell| size.xy(cell).1))?;
        let is_inside = |cell| {
            let (x, y) = size.xy(cell);
            columns.contains(&x) && rows.contains(&y) && !self.is_wall(cell)
        };
        if self.fertile().iter().all(is_inside) {
            return None;
        }
        let mut kept = CellSet::new(size);
        kept.extend(size.cells().filter(|&cell| is_inside(cell)));
        let mut sketch = self.map.sketch().clone();
        for portal in self.map.portals() {
            let ends = if portal.is_two_way() { &portal.entrances } else { &portal.exits };
            let open_ends = ends.iter().filter(|&&end| is_inside(end)).count();
            if open_ends < if portal.is_two_way() { 2 } else { 1 } {
                portal.entrances.iter().for_each(|&entrance| kept.remove(entrance));
            }
            if !portal.entrances.iter().any(|&entrance| kept.contains(entrance)) {
                portal.exits.iter().for_each(|&exit| sketch.tiles[exit] = Tile::Floor);
            }
        }
        let lost = || size.cells().filter(|&cell| !kept.contains(cell));
        lost().for_each(|cell| sketch.tiles[cell] = Tile::Wall);
        let map = Map::new(sketch).ok()?;
        let mut left = map.fertile(self.fertile().iter().filter(|&cell| kept.contains(cell)));
        left.retain_all(self.fertile());
        let ring = lost().filter(|&cell| !self.is_wall(cell));
        (left.len() >= LEAST_FLOOR).then(|| (ring.collect(), map))
    }

    /// A ring can cut the floor into parts. Food stays only where a snake can get in and out.
    fn keep_food_in_reach(&mut self) {
        let Some(map) = self.twist_state.rings.closed.clone() else { return };
        let mut starts = self.heads_and_comebacks();
        starts.retain(|&cell| !self.is_wall(cell));
        self.twist_state.rings.is_reach_stale = starts.is_empty();
        if starts.is_empty() {
            starts.extend(self.fertile().iter());
        }
        let reached = map.fertile(starts);
        let lost: Vec<_> = self.fertile().iter().filter(|&cell| !reached.contains(cell)).collect();
        for cell in lost {
            self.remove_item(cell);
            self.make_barren(cell);
        }
    }
}

/// What a ring leaves of the span of these columns or rows.
fn narrowed(mut places: impl Iterator<Item = i32>) -> Option<Range<i32>> {
    let first = places.next()?;
    let (low, high) = places.fold((first, first), |(low, high), at| (low.min(at), high.max(at)));
    Some(Round::span_inside_ring(low..high + 1))
}
