//! How long a snake can stay alive, under the twists where reaching its tail proves nothing.
//!
//! Its body may lie on a ring that closes, or span a `warp` pair that has gone. So this plays the
//! snake on, by depth-first search, until it closes a loop that will last or has gone a long way.

use super::meals;
use super::ring_forecast::RingForecast;
use super::virtual_snake::VirtualSnake;
use crate::grid::{Cell, CellSet, Direction};
use crate::map::Link;
use crate::rules::{Round, Segment, TwistKind};

const NEVER: u32 = u32::MAX / 2;
/// A way with no loop is long enough at twice the snake's length, within these limits.
const MIN_STEPS: u32 = 24;
const MAX_STEPS: u32 = 600;
/// With no loop to find, each search goes the whole way.
const MAX_STEPS_UNDER_TRAILS: u32 = 150;

/// Where a way may join the snake's own body.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Join {
    /// Only at its end. Such a way is found again in the next step, and new food does not spoil it.
    AtTail,
    /// The same, and with no meal on the way.
    AtTailUnfed,
    /// Wherever it has moved off in time, if only just.
    Anywhere,
}

/// A move of the way that is being tried.
#[derive(Clone, Copy)]
struct Move {
    step: Segment,
    steps: u32,
    /// The segments gained so far, each of which delays the tail by a step.
    grown: u32,
    /// The last step that ended on the ring. No lasting loop includes it, or what came before.
    left_ring: Option<u32>,
}

#[derive(Default)]
pub(super) struct SurvivalSearch {
    /// For each cell, the first step at which the head may enter it. `NEVER` once it led nowhere.
    opens: Vec<u32>,
    way: Vec<Cell>,
    untried: Vec<Move>,
    avoids_food: bool,
    rings: RingForecast,
    /// The step in which the ring closes, if that is soon enough to matter.
    ring_closes: Option<u32>,
}

impl SurvivalSearch {
    #[inline]
    pub fn is_needed(round: &Round) -> bool {
        use TwistKind as Kind;
        let twists = round.rules().twists;
        let kinds = [Kind::CLOSING, Kind::TRAILS, Kind::FLIP, Kind::GAPS, Kind::WARP];
        kinds.into_iter().any(|kind| twists.has(kind))
    }

    /// For how many steps `snake` can live. `None` if it sees no end.
    pub fn steps_left(&mut self, round: &Round, snake: &VirtualSnake, join: Join) -> Option<u32> {
        let has_trails = round.rules().twists.has(TwistKind::TRAILS);
        let most = if has_trails { MAX_STEPS_UNDER_TRAILS } else { MAX_STEPS };
        let enough = (2 * snake.length as u32).clamp(MIN_STEPS, most);
        self.begin(round, snake, enough);
        let lasting = self.lasting_body(round, snake);
        let mut on_loop = CellSet::new(round.map().size());
        on_loop.extend(lasting.iter().copied());
        self.avoids_food = join == Join::AtTailUnfed || meals::food_ends_route(round);
        if join != Join::Anywhere {
            lasting.iter().rev().skip(1).for_each(|cell| self.opens[cell.index()] = NEVER);
        }
        let left_ring = self.is_on_ring(round, snake.head()).then_some(0);
        let head = Move { step: snake.segments[0], steps: 0, grown: 0, left_ring };
        self.add_moves(round, snake, head, snake.turns());
        let (lifetime, mut longest) = (round.opening_step(snake.length, 0) as u32, 0);
        while let Some(next) = self.untried.pop() {
            let Move { step: Segment { cell, heading }, steps, left_ring, .. } = next;
            for (dead_end, index) in self.way.drain(steps as usize - 1..).zip(steps as usize..) {
                if !snake.is_gap(index) {
                    self.opens[dead_end.index()] = NEVER;
                }
            }
            let opens = self.opens[cell.index()];
            if opens == NEVER {
                continue;
            }
            let is_loop = on_loop.contains(cell)
                && left_ring.is_none_or(|at| opens > at + lifetime)
                && !self.faces_back(snake, cell);
            if is_loop || steps >= left_ring.unwrap_or(0) + enough {
                return None;
            }
            longest = longest.max(steps);
            // Gaps alternate ahead of the head as they do behind it.
            if !snake.is_gap(steps as usize) {
                self.opens[cell.index()] = steps + lifetime;
                on_loop.insert(cell);
            }
            self.way.push(cell);
            self.add_moves(round, snake, next, heading.onward());
        }
        Some(longest)
    }

    fn begin(&mut self, round: &Round, snake: &VirtualSnake, horizon: u32) {
        snake.fill_opening_steps(round, &mut self.opens);
        self.way.clear();
        self.untried.clear();
        self.ring_closes = None;
        if round.rules().twists.has(TwistKind::CLOSING) {
            self.rings.update(round);
            let steps = round.steps_until_ring().saturating_sub(snake.steps as u64) as u32;
            self.ring_closes = Some(steps).filter(|&steps| steps <= horizon);
        }
    }

    /// The cells of the body from which a head could follow it to where the head is now, for good.
    fn lasting_body(&self, round: &Round, snake: &VirtualSnake) -> Vec<Cell> {
        let mut cells = Vec::new();
        let mut ahead = None::<Segment>;
        for (index, &segment) in snake.segments.iter().enumerate() {
            let leads_on =
                |to: Segment| landing(round, snake, segment.cell, to.heading) == Some(to.cell);
            let is_lost = round.is_wall(segment.cell) || self.is_on_ring(round, segment.cell);
            if is_lost || !ahead.is_none_or(leads_on) {
                break;
            }
            if !snake.is_gap(index) {
                cells.push(segment.cell);
            }
            ahead = Some(segment);
        }
        cells
    }

    /// Queues the moves on from `from`. Those off the ring are tried first, and of them the one
    /// with the fewest ways on, which wastes the least room: Warnsdorff's rule.
    fn add_moves(
        &mut self,
        round: &Round,
        snake: &VirtualSnake,
        from: Move,
        turns: impl IntoIterator<Item = Direction>,
    ) {
        let mut moves = [None; 4];
        for (slot, turn) in moves.iter_mut().zip(turns) {
            *slot = self.try_move(round, snake, from, turn).map(|next| {
                let onward = turn.onward().map(|turn| self.try_move(round, snake, next, turn));
                let stays_off = |it: &&Move| it.left_ring != Some(it.steps);
                let ways_on = onward.iter().flatten().filter(stays_off).count();
                match next.left_ring == Some(next.steps) {
                    true => ((true, 3 - ways_on), next),
                    false => ((false, ways_on), next),
                }
            });
        }
        moves.sort_by_key(|slot| slot.map(|(rank, _)| rank));
        self.untried.extend(moves.into_iter().rev().flatten().map(|(_, next)| next));
    }

    #[inline]
    fn try_move(
        &self,
        round: &Round,
        snake: &VirtualSnake,
        from: Move,
        heading: Direction,
    ) -> Option<Move> {
        let cell = landing(round, snake, from.step.cell, heading)?;
        let mut next = Move { step: Segment { cell, heading }, steps: from.steps + 1, ..from };
        let opens = self.opens[cell.index()];
        if opens == 0 && round.has_food(cell) && !snake.has_eaten(round, cell) {
            if self.avoids_food {
                return None;
            }
            next.grown += meals::growth(round) as u32;
        }
        if opens > 0 && opens + next.grown > next.steps {
            return None;
        }
        if self.is_on_ring(round, cell) {
            next.left_ring = Some(next.steps);
            return self.ring_closes.is_some_and(|closes| next.steps < closes).then_some(next);
        }
        Some(next)
    }

    /// Whether the way comes on to the body from the gap in front, and so cannot follow it.
    fn faces_back(&self, snake: &VirtualSnake, cell: Cell) -> bool {
        let from = self.way.last().copied().unwrap_or(snake.head());
        let body = snake.segments.iter().rev().map(|segment| segment.cell);
        let laid = body.chain(self.way.iter().copied());
        laid.clone().zip(laid.skip(1)).any(|pair| pair == (cell, from))
    }

    fn is_on_ring(&self, round: &Round, cell: Cell) -> bool {
        self.ring_closes.is_some() && self.rings.is_on_next_ring(round, cell)
    }
}

/// Where a move will land, once the `warp` pair that `snake` has eaten is gone.
#[inline]
fn landing(round: &Round, snake: &VirtualSnake, from: Cell, heading: Direction) -> Option<Cell> {
    match round.map().link(from, heading) {
        Link::To(cell) if round.has_food(cell) && snake.has_eaten(round, cell) => Some(cell),
        _ => round.landing(from, heading),
    }
}
