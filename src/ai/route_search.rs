//! Breadth-first and depth-first searches for one snake's route. They allow for the cells that
//! bodies will have left by the time the head arrives.

use super::escape::EscapeSearch;
use super::growth_limit::GrowthLimit;
use super::meals;
use super::rng::PlayerRng;
use super::route::Route;
use super::survival_search::{Join, SurvivalSearch};
use super::virtual_snake::VirtualSnake;
use super::way_out::{RecentWayOut, WayOut};
use crate::grid::{Cell, Direction};
use crate::rules::{Round, Seat, Segment};

const NEVER: u32 = u32::MAX;

/// A snake's chances of staying alive, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Survival {
    Dead,
    /// Shut in with this many cells, or steps to live.
    ShutIn(usize),
    /// It can reach a part of its body just as that moves off, unless it eats on the way.
    NarrowEscape,
    /// It cannot reach its tail, but has room for twice its length.
    EnoughRoom,
    /// It can reach its tail, but has grown past its [`GrowthLimit`].
    TooLong,
    /// It can reach its tail. The body and that route then form a loop, which it can follow for
    /// ever. Or it has an escape, or the [`SurvivalSearch`] sees no end.
    Sure,
}

/// A cell that a search has reached.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub step: Segment,
    pub steps: u32,
    /// Whether a body lay on the cell when the search began.
    pub was_covered: bool,
    /// The index of the visit before it.
    parent: u32,
}

/// The working memory of the searches, kept from step to step to save allocating it.
#[derive(Default)]
pub(super) struct RouteSearch {
    /// For each cell, the first step at which a head may enter it. `NEVER` once it is visited.
    opens: Vec<u32>,
    visits: Vec<Visit>,
    /// The step from which the marked ring is wall, or `NEVER`.
    ring_closes: u32,
    survival_search: SurvivalSearch,
    pub escape_search: EscapeSearch,
    /// What the latest check of safety found, unless the [`SurvivalSearch`] made it.
    latest_way_out: Option<WayOut>,
    recent_way_out: Option<RecentWayOut>,
    pub growth_limit: GrowthLimit,
}

impl RouteSearch {
    /// Whether `route` still leads where it did, and each of its cells will be empty in time. Each
    /// food on the route keeps the tail in place for a step.
    pub fn is_clear(
        &mut self,
        round: &Round,
        seat: Seat,
        route: impl IntoIterator<Item = Segment>,
    ) -> bool {
        self.begin(round, &VirtualSnake::of(round, seat));
        let (mut head, growth) = (round.snake(seat).head(), meals::growth(round) as u32);
        let (mut steps, mut grown) = (0_u32, 0);
        route.into_iter().all(|Segment { cell, heading }| {
            steps += 1;
            grown += growth * u32::from(round.has_food(cell));
            round.landing(std::mem::replace(&mut head, cell), heading) == Some(cell)
                && self.opens[cell.index()] <= steps.saturating_sub(grown)
                && !self.is_closed(round, cell, steps)
        })
    }

    /// Visits cells breadth first until `found` accepts one. No route leads on past a food, since
    /// eating would delay the tail.
    pub fn explore(
        &mut self,
        round: &Round,
        snake: &VirtualSnake,
        rng: &mut PlayerRng,
        found: impl FnMut(Visit) -> bool,
    ) -> Option<Visit> {
        self.begin(round, snake);
        let mut turns: Vec<_> = snake.turns().collect();
        rng.shuffle(&mut turns);
        self.breadth_first(round, turns, |cell| !round.has_food(cell), found)
    }

    /// A route that passes the time: the long way to the tail, or else an escape. `None` under the
    /// twists where the tail is not safe to follow.
    pub fn way_to_wait(
        &mut self,
        round: &Round,
        snake: &VirtualSnake,
        rng: &mut PlayerRng,
    ) -> Option<Route> {
        if SurvivalSearch::is_needed(round) {
            return None;
        }
        self.long_way_to_tail(round, snake, rng).or_else(|| self.escape_search.route(round, snake))
    }

    /// A long route to the tail, by depth-first search. Of the routes that it meets, it keeps the
    /// longest.
    fn long_way_to_tail(
        &mut self,
        round: &Round,
        snake: &VirtualSnake,
        rng: &mut PlayerRng,
    ) -> Option<Route> {
        self.begin(round, snake);
        self.block_body(snake);
        let (tail, mut best) = (snake.tail(), None::<Visit>);
        let mut stack = vec![self.visits[0]];
        while let Some(visit) = stack.pop() {
            let Segment { cell, heading } = visit.step;
            if visit.steps > 0 && visit.steps < self.opens[cell.index()] {
                continue;
            }
            if visit.steps > 0 && cell == tail {
                if best.is_none_or(|best| visit.steps > best.steps) {
                    best = Some(visit);
                }
                continue;
            }
            self.opens[cell.index()] = NEVER;
            self.visits.push(visit);
            // Straight on is usually tried first. The exceptions change the body's shape from lap
            // to lap, so that it does not circle the same way for ever.
            let mut turns = heading.onward();
            let kept = usize::from(!rng.one_in(8));
            rng.shuffle(&mut turns[kept..]);
            let (steps, parent) = (visit.steps + 1, self.visits.len() as u32 - 1);
            for heading in turns.into_iter().rev() {
                if let Some(cell) = round.landing(cell, heading) {
                    let step = Segment { cell, heading };
                    stack.push(Visit { step, steps, was_covered: false, parent });
                }
            }
        }
        best.map(|end| self.route_to(end))
    }

    /// Whether `snake` has a way to live on, and has not grown too long to keep it.
    pub fn is_safe(&mut self, round: &Round, snake: &VirtualSnake) -> bool {
        !self.growth_limit.is_exceeded(round, snake) && self.has_way_out(round, snake)
    }

    /// Whether the snake in `seat` would be safe at the end of `route`.
    pub fn ends_safely(&mut self, round: &Round, seat: Seat, route: &Route) -> bool {
        let is_safe = self.is_safe(round, &VirtualSnake::after(round, seat, route.iter().copied()));
        if is_safe && self.latest_way_out == Some(WayOut::Escape) {
            // The snake may have to fall back on the escape before it gets there.
            let snake = round.snake(seat);
            self.escape_search
                .prepend(Segment { cell: snake.head(), heading: snake.heading() }, route);
            self.recent_way_out = None;
        }
        is_safe
    }

    /// Whether `snake` can reach its tail, or has another way to live on.
    fn has_way_out(&mut self, round: &Round, snake: &VirtualSnake) -> bool {
        if SurvivalSearch::is_needed(round) {
            let is_full = self.growth_limit.is_reached(round, snake);
            let join = if is_full { Join::AtTailUnfed } else { Join::AtTail };
            return self.survival_search.steps_left(round, snake, join).is_none();
        }
        self.latest_way_out = match self.escape_search.is_on_escape(round, snake) {
            true => Some(WayOut::Escape),
            false => self.find_way_out(round, snake),
        };
        self.latest_way_out.is_some()
    }

    fn find_way_out(&mut self, round: &Round, snake: &VirtualSnake) -> Option<WayOut> {
        self.begin(round, snake);
        self.block_body(snake);
        // A tail that has yet to move cannot be followed, so enough room to uncoil counts as safe.
        let enough = if snake.is_uncoiling() { 2 * snake.length } else { usize::MAX };
        let (tail, mut room) = (snake.tail(), 0);
        let is_way_out = |visit: Visit| {
            room += 1;
            visit.step.cell == tail || room >= enough
        };
        match self.breadth_first(round, snake.turns(), |_| true, is_way_out) {
            Some(_) => Some(WayOut::Tail),
            None => self.escape_search.finds_new(round, snake).then_some(WayOut::Escape),
        }
    }

    fn survival(&mut self, round: &Round, snake: &VirtualSnake) -> Survival {
        if self.has_way_out(round, snake) {
            let is_too_long = self.growth_limit.is_exceeded(round, snake);
            return if is_too_long { Survival::TooLong } else { Survival::Sure };
        }
        if SurvivalSearch::is_needed(round) {
            let steps = self.survival_search.steps_left(round, snake, Join::Anywhere);
            return steps.map_or(Survival::NarrowEscape, |steps| Survival::ShutIn(steps as usize));
        }
        if self.visits.len() > 2 * snake.length {
            return Survival::EnoughRoom;
        }
        self.begin(round, snake);
        self.breadth_first(round, snake.turns(), |_| true, |_| false);
        let visited = |segment: &Segment| self.opens[segment.cell.index()] == NEVER;
        if snake.segments.iter().any(visited) {
            Survival::NarrowEscape
        } else {
            Survival::ShutIn(self.visits.len())
        }
    }

    /// The snake's chances after one move.
    fn survival_after(&mut self, round: &Round, seat: Seat, heading: Direction) -> Survival {
        let snake = round.snake(seat);
        match round.landing(snake.head(), heading) {
            Some(cell) if snake.can_turn(heading) && !round.is_fatal(seat, heading) => {
                self.survival(round, &VirtualSnake::after(round, seat, [Segment { cell, heading }]))
            }
            _ => Survival::Dead,
        }
    }

    /// The move with the best chance of survival. A tie goes to the first of `turns`.
    pub fn safest(
        &mut self,
        round: &Round,
        seat: Seat,
        turns: impl IntoIterator<Item = Direction>,
    ) -> Direction {
        let (mut best_survival, mut best_turn) = (Survival::Dead, round.snake(seat).heading());
        for turn in turns {
            if let Some(recent) = &mut self.recent_way_out
                && recent.allows(round, seat, turn, &self.escape_search)
            {
                return turn;
            }
            match self.survival_after(round, seat, turn) {
                Survival::Sure => {
                    // A move with no search might take a patient snake past its growth limit.
                    let way_out = self.latest_way_out.filter(|_| !self.growth_limit.is_patient);
                    self.recent_way_out = way_out.and_then(|it| RecentWayOut::new(round, it));
                    return turn;
                }
                survival if survival > best_survival => {
                    (best_survival, best_turn) = (survival, turn)
                }
                _ => {}
            }
        }
        if best_survival < Survival::TooLong
            && !SurvivalSearch::is_needed(round)
            && let Some(escape) = self.escape_search.route(round, &VirtualSnake::of(round, seat))
        {
            return escape[0].heading;
        }
        best_turn
    }

    /// Marks the bodies that are in the way of `snake`, and begins a search at its head.
    fn begin(&mut self, round: &Round, snake: &VirtualSnake) {
        snake.fill_opening_steps(round, &mut self.opens);
        self.ring_closes = snake.ring_closes(round).unwrap_or(NEVER);
        self.visits.clear();
        self.visits.push(Visit { step: snake.segments[0], steps: 0, was_covered: true, parent: 0 });
    }

    /// Treats all of the body but the tail as a wall.
    fn block_body(&mut self, snake: &VirtualSnake) {
        for segment in snake.segments.iter().rev().skip(1) {
            self.opens[segment.cell.index()] = NEVER;
        }
    }

    /// Visits cells breadth first, beginning with `turns`, until `found` accepts one. It goes on
    /// only from cells that are `passable`.
    fn breadth_first(
        &mut self,
        round: &Round,
        turns: impl IntoIterator<Item = Direction>,
        passable: impl Fn(Cell) -> bool,
        mut found: impl FnMut(Visit) -> bool,
    ) -> Option<Visit> {
        turns.into_iter().for_each(|turn| self.try_move(round, self.visits[0], 0, turn));
        let mut index = 1;
        while let Some(&visit) = self.visits.get(index) {
            if found(visit) {
                return Some(visit);
            }
            if passable(visit.step.cell) {
                for turn in visit.step.heading.onward() {
                    self.try_move(round, visit, index, turn);
                }
            }
            index += 1;
        }
        None
    }

    /// Queues where a move leads, if that is open by then. `parent` is the index of `from`.
    #[inline(always)]
    fn try_move(&mut self, round: &Round, from: Visit, parent: usize, heading: Direction) {
        let Visit { step, steps, .. } = from;
        if let Some(cell) = round.landing(step.cell, heading)
            && self.opens[cell.index()] <= steps + 1
            && !self.is_closed(round, cell, steps + 1)
        {
            let was_covered = std::mem::replace(&mut self.opens[cell.index()], NEVER) > 0;
            let step = Segment { cell, heading };
            self.visits.push(Visit { step, steps: steps + 1, was_covered, parent: parent as u32 });
        }
    }

    #[inline(always)]
    fn is_closed(&self, round: &Round, cell: Cell, steps: u32) -> bool {
        steps >= self.ring_closes && round.steps_until_wall(cell).is_some()
    }

    /// The route to a visit of the latest search.
    pub fn route_to(&self, mut visit: Visit) -> Route {
        let mut route = Route::with_capacity(visit.steps as usize);
        while visit.steps > 0 {
            route.push_front(visit.step);
            visit = self.visits[visit.parent as usize];
        }
        route
    }
}
