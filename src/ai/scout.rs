//! Searches for one snake's way across the board, which know when each tail will have left.

use super::dice::Dice;
use super::ghost::{Ghost, Route};
use crate::grid::{Cell, Direction};
use crate::rules::{Round, Seat, Segment};

const NEVER: u32 = u32::MAX;

/// A snake's chances of staying alive, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Outlook {
    Dead,
    /// Shut in with this many cells.
    Cramped(usize),
    /// It can reach a part of its body just as that moves off, unless it eats on the way.
    Tight,
    /// It cannot reach its tail, but has more room than it is long.
    Roomy,
    /// It can reach its tail. Body and way then form a ring, which it can follow for ever.
    Safe,
}

/// A cell that a search has reached.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub step: Segment,
    pub steps: u32,
    /// Whether a body lay on the cell when the search began.
    pub was_covered: bool,
    /// The place of the visit before it.
    parent: u32,
}

/// The working memory of the searches, kept from step to step to save allocating it.
#[derive(Default)]
pub(super) struct Scout {
    /// For each cell, the first step at which a head may enter it. `NEVER` once it is visited.
    opens: Vec<u32>,
    visits: Vec<Visit>,
}

impl Scout {
    /// The shortest route to the nearest food. It prefers straight lines.
    pub fn route_to_food(
        &mut self,
        round: &Round,
        ghost: &Ghost,
        dice: &mut Dice,
    ) -> Option<Route> {
        let food = self.survey(round, ghost, dice, |visit| round.has_food(visit.step.cell));
        food.map(|end| self.route_to(end))
    }

    /// Whether `route` still leads where it did, and each cell of it will be empty in time, though
    /// the food on it holds up the tail.
    pub fn is_clear(&mut self, round: &Round, seat: Seat, route: &Route) -> bool {
        self.lay_out(round, &Ghost::of(round, seat));
        let (mut head, mut tail_moves) = (round.snake(seat).head(), 0);
        route.iter().all(|&Segment { cell, heading }| {
            tail_moves += u32::from(!round.has_food(cell));
            round.landing(std::mem::replace(&mut head, cell), heading) == Some(cell)
                && self.opens[cell.index()] <= tail_moves
        })
    }

    /// Visits cells breadth first until it has `found` one. No route leads on past a food, since
    /// eating would hold up the tail.
    pub fn survey(
        &mut self,
        round: &Round,
        ghost: &Ghost,
        dice: &mut Dice,
        found: impl FnMut(Visit) -> bool,
    ) -> Option<Visit> {
        self.lay_out(round, ghost);
        let mut turns: Vec<_> = ghost.turns().collect();
        dice.shuffle(&mut turns);
        self.spread(round, turns, |cell| !round.has_food(cell), found)
    }

    /// A long route to the tail. It goes depth first, and keeps the deepest way in that it meets.
    pub fn long_way_to_tail(
        &mut self,
        round: &Round,
        ghost: &Ghost,
        dice: &mut Dice,
    ) -> Option<Route> {
        self.lay_out(round, ghost);
        self.freeze_body(ghost);
        let (tail, mut best) = (ghost.tail(), None::<Visit>);
        let mut stack = vec![self.visits[0]];
        while let Some(visit) = stack.pop() {
            let Segment { cell, heading } = visit.step;
            if visit.steps > 0 && visit.steps < self.opens[cell.index()] {
                continue;
            }
            if visit.steps > 0 && cell == tail {
                best = best.filter(|best| best.steps >= visit.steps).or(Some(visit));
                continue;
            }
            self.opens[cell.index()] = NEVER;
            self.visits.push(visit);
            // Straight on is tried first, but not always: that changes the coil on each lap.
            let mut turns = heading.onward();
            let kept = usize::from(!dice.one_in(8));
            dice.shuffle(&mut turns[kept..]);
            let (steps, parent) = (visit.steps + 1, self.visits.len() as u32 - 1);
            stack.extend(turns.into_iter().rev().filter_map(|heading| {
                let step = Segment { cell: round.landing(cell, heading)?, heading };
                Some(Visit { step, steps, was_covered: false, parent })
            }));
        }
        best.map(|end| self.route_to(end))
    }

    /// Whether the ghost can reach its tail.
    pub fn is_safe(&mut self, round: &Round, ghost: &Ghost) -> bool {
        self.lay_out(round, ghost);
        self.freeze_body(ghost);
        // A tail that has yet to move cannot be followed, so room to uncoil has to do.
        let enough = if ghost.is_uncoiling() { 2 * ghost.length } else { usize::MAX };
        let (tail, mut room) = (ghost.tail(), 0);
        let is_way_out = |visit: Visit| {
            room += 1;
            visit.step.cell == tail || room >= enough
        };
        self.spread(round, ghost.turns(), |_| true, is_way_out).is_some()
    }

    fn outlook(&mut self, round: &Round, ghost: &Ghost) -> Outlook {
        if self.is_safe(round, ghost) {
            return Outlook::Safe;
        }
        if self.visits.len() > 2 * ghost.length {
            return Outlook::Roomy;
        }
        self.lay_out(round, ghost);
        self.spread(round, ghost.turns(), |_| true, |_| false);
        let visited = |segment: &Segment| self.opens[segment.cell.index()] == NEVER;
        if ghost.segments.iter().any(visited) {
            Outlook::Tight
        } else {
            Outlook::Cramped(self.visits.len())
        }
    }

    /// The outlook after one move.
    fn outlook_after(&mut self, round: &Round, seat: Seat, heading: Direction) -> Outlook {
        let snake = round.snake(seat);
        match round.landing(snake.head(), heading) {
            Some(cell) if snake.can_turn(heading) && !round.is_fatal(seat, heading) => {
                self.outlook(round, &Ghost::after(round, seat, [Segment { cell, heading }]))
            }
            _ => Outlook::Dead,
        }
    }

    /// The move with the best outlook. Of equals, that is the first of `turns`.
    pub fn safest(
        &mut self,
        round: &Round,
        seat: Seat,
        turns: impl IntoIterator<Item = Direction>,
    ) -> Direction {
        let mut best = (Outlook::Dead, round.snake(seat).heading());
        for turn in turns {
            match self.outlook_after(round, seat, turn) {
                Outlook::Safe => return turn,
                outlook if outlook > best.0 => best = (outlook, turn),
                _ => {}
            }
        }
        best.1
    }

    /// Marks the bodies that are in the ghost's way, and begins a search at its head.
    fn lay_out(&mut self, round: &Round, ghost: &Ghost) {
        ghost.mark_bodies(round, &mut self.opens);
        self.visits.clear();
        self.visits.push(Visit { step: ghost.segments[0], steps: 0, was_covered: true, parent: 0 });
    }

    /// Makes a wall of all the body but the tail.
    fn freeze_body(&mut self, ghost: &Ghost) {
        for segment in ghost.segments.iter().rev().skip(1) {
            self.opens[segment.cell.index()] = NEVER;
        }
    }

    /// Visits cells breadth first, beginning with `turns`, until it has `found` one.
    fn spread(
        &mut self,
        round: &Round,
        turns: impl IntoIterator<Item = Direction>,
        passable: impl Fn(Cell) -> bool,
        mut found: impl FnMut(Visit) -> bool,
    ) -> Option<Visit> {
        turns.into_iter().for_each(|turn| self.enter(round, 0, turn));
        let mut place = 1;
        while let Some(&visit) = self.visits.get(place) {
            if found(visit) {
                return Some(visit);
            }
            if passable(visit.step.cell) {
                for turn in visit.step.heading.onward() {
                    self.enter(round, place, turn);
                }
            }
            place += 1;
        }
        None
    }

    #[inline(always)]
    fn enter(&mut self, round: &Round, parent: usize, heading: Direction) {
        let Visit { step, steps, .. } = self.visits[parent];
        if let Some(cell) = round.landing(step.cell, heading)
            && self.opens[cell.index()] <= steps + 1
        {
            let was_covered = std::mem::replace(&mut self.opens[cell.index()], NEVER) > 0;
            let step = Segment { cell, heading };
            self.visits.push(Visit { step, steps: steps + 1, was_covered, parent: parent as u32 });
        }
    }

    /// The route to a visit of the latest search.
    fn route_to(&self, mut visit: Visit) -> Route {
        let mut route = Route::with_capacity(visit.steps as usize);
        while visit.steps > 0 {
            route.push_front(visit.step);
            visit = self.visits[visit.parent as usize];
        }
        route
    }
}
