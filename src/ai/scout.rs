//! Searches for one snake's way across the board, which know when each tail will have left.

use super::dice::Dice;
use super::ghost::{Ghost, Route};
use crate::grid::{Cell, Direction};
use crate::rules::{Contact, Round, Seat, Segment};

const NEVER: u32 = u32::MAX;

/// A snake's chances of staying alive, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Outlook {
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

    /// What the latest search has reached, nearest first.
    pub fn visits(&self) -> &[Visit] {
        &self.visits[1..]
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
                Some(Visit { step, steps, parent })
            }));
        }
        best.map(|end| self.route_to(end))
    }

    pub fn outlook(&mut self, round: &Round, ghost: &Ghost) -> Outlook {
        self.lay_out(round, ghost);
        self.freeze_body(ghost);
        // A tail that has yet to move cannot be followed, so room to uncoil has to do.
        let enough = if ghost.is_uncoiling() { 2 * ghost.length } else { usize::MAX };
        let (tail, mut room) = (ghost.tail(), 0);
        let way_out = self.spread(
            round,
            ghost.turns(),
            |_| true,
            |visit| {
                room += 1;
                visit.step.cell == tail || room >= enough
            },
        );
        if way_out.is_some() {
            return Outlook::Safe;
        }
        if room > 2 * ghost.length {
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
    pub fn outlook_after(&mut self, round: &Round, seat: Seat, heading: Direction) -> Outlook {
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
        self.opens.clear();
        self.opens.resize(round.map().size().area(), 0);
        if round.rules().contact == Contact::Solid {
            for snake in round.living().without(ghost.seat).map(|other| round.snake(other)) {
                for (place, cell) in snake.body().enumerate() {
                    let opens = (snake.length() - place).saturating_sub(ghost.steps);
                    self.opens[cell.index()] = opens as u32;
                }
            }
        }
        for (place, segment) in ghost.segments.iter().enumerate() {
            self.opens[segment.cell.index()] = (ghost.length - place) as u32;
        }
        self.visits.clear();
        self.visits.push(Visit { step: ghost.segments[0], steps: 0, parent: 0 });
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
            self.opens[cell.index()] = NEVER;
            let step = Segment { cell, heading };
            self.visits.push(Visit { step, steps: steps + 1, parent: parent as u32 });
        }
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
