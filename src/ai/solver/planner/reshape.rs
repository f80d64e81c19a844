//! Changes the tour of a snake that finds no safe path to the food, to make one likelier.
//!
//! Food off the tour is reached by a *bypass*: a route that leaves the tour, passes the food, and
//! joins the tour again. The body must stay off the arc of the tour that the bypass cuts out, so
//! that arc must fit between the head and the tail. Lap by lap, the snake makes it shorter: along
//! the arc it gives up the cells beside the rest of its body, and along the rest it takes them.

use super::{Planner, is_stuck};
use crate::ai::rng::PlayerRng;
use crate::ai::solver::graph::{EdgeSet, Graph};
use crate::ai::solver::safety::{Capacity, Margin, Tour, TourRequest};
use crate::grid::{BreadthFirst, Cell, CellSet};
use crate::rules::{Round, Seat};

/// The direct path avoids one free cell in this many, at random, so that it varies.
const NOISE: u32 = 4;
/// How many stretches of the tour are laid anew in a step.
const REROUTES: u32 = 8;
/// With no more cells than this between head and tail, a new stretch may reach past the tail.
const SHORT_GAP: usize = 8;
/// Once in so many steps the snake tries to move in behind a door.
const MOVE_IN_PERIOD: u64 = 8;

impl Planner {
    /// Takes a way to the food if there is one by now, and otherwise changes the tour.
    pub(super) fn reshape(&mut self, round: &Round, seat: Seat, rng: &mut PlayerRng) {
        let snake = round.snake(seat);
        let holds_body = |tour: &&Tour| {
            tour.capacity() == Capacity::Any && snake.growing() == 0 && tour.contains(snake.tail())
        };
        let Some(tour) = self.tour.as_ref().filter(holds_body) else { return };
        self.budget.spend(self.overhead(snake) + round.fertile().len());
        // Some food may be out of reach for good, so each has its turn.
        let turn = round.steps_since_meal() as usize / (3 * round.fertile().len());
        let food = round.food()[turn % round.food().len()];
        let arc = bypassed_arc(&self.graph, tour, food);
        self.occupancy.read(&self.graph, round, seat, &self.blocked);
        let may_move_in =
            (arc.is_none() || is_stuck(round)) && round.steps().is_multiple_of(MOVE_IN_PERIOD);
        if self.take_direct_path(round, food, rng) || may_move_in && self.move_in(round, food, rng)
        {
            self.is_shortening = false;
            return;
        }
        let arc = arc.filter(|arc| arc.contains(snake.head()));
        self.is_shortening = arc.is_some();
        let mut unwanted = CellSet::new(self.graph.size());
        if let Some(arc) = arc {
            let rest = snake.body().filter(|&cell| !arc.contains(cell));
            let beside = rest.flat_map(|cell| self.graph.edges_from(cell, EdgeSet::All));
            unwanted.extend(beside.map(|edge| edge.to));
        }
        self.reroute_gap(round, &unwanted, rng);
    }

    /// Takes a lasso round the room of `food` that passes no food. Behind a door, a snake that
    /// moves in whole before it eats takes no risk.
    fn move_in(&mut self, round: &Round, food: Cell, rng: &mut PlayerRng) -> bool {
        let (body, blocked) = (self.occupancy.body(), self.blocked_or_food(round));
        let request =
            TourRequest { margin: Margin::None, ..TourRequest::new(&self.graph, round, &blocked) };
        let waypoint = wander(&self.graph, food, rng);
        let lasso = self.tour_builder.lasso(request, body, body.len(), waypoint, rng);
        let Some(lasso) = lasso.filter(|it| it.capacity() == Capacity::Unsettled) else {
            return false;
        };
        (self.tour, self.is_tour_checked) = (Some(lasso), true);
        true
    }

    /// Lays stretches of the tour ahead anew, to take in all cells but the `unwanted`.
    fn reroute_gap(&mut self, round: &Round, unwanted: &CellSet, rng: &mut PlayerRng) {
        let Self { graph, tour_builder, blocked, occupancy, tour: Some(tour), .. } = self else {
            return;
        };
        let (body, open) = (occupancy.body(), |cell| !blocked.contains(cell));
        let worth = |cell| if unwanted.contains(cell) { -1 } else { 1 };
        for _ in 0..REROUTES {
            tour_builder.reroute(graph, tour, (occupancy.head(), body[0].cell), open, worth, rng);
        }
        if tour.len() <= body.len() + SHORT_GAP && !tour.passes_food(graph, round) {
            let empty = |cell| open(cell) && !round.has_food(cell) && occupancy.opens()[cell] == 0;
            if let Some(new) = tour_builder.reroute_past_tail(graph, tour, body, empty, worth, rng)
            {
                (*tour, self.is_tour_checked) = (new, true);
            }
        }
    }

    /// Takes a path to `food` over cells that are empty now, if it is safe.
    fn take_direct_path(&mut self, round: &Round, food: Cell, rng: &mut PlayerRng) -> bool {
        let mut taken = self.blocked_or_food(round);
        taken.extend(self.occupancy.body().iter().map(|at| at.cell));
        taken.remove(food);
        let mut avoided = CellSet::new(self.graph.size());
        avoided.extend(round.free().iter().filter(|_| rng.one_in(NOISE)));
        let head = self.occupancy.head();
        let path = self.tour_builder.route_to(&self.graph, head, food, &taken, &avoided);
        path.is_some_and(|path| {
            self.take_if_safe(round, &path) || self.take_with_lasso(round, &path, rng)
        })
    }
}

/// The end of a short random walk from `cell`.
fn wander(graph: &Graph, mut cell: Cell, rng: &mut PlayerRng) -> Option<Cell> {
    for _ in 0..rng.in_range(1..=9) {
        cell = super::pick_random(graph.edges_from(cell, EdgeSet::All), rng)?.to;
    }
    Some(cell)
}

/// The shortest arc of `tour` that a bypass through `food` cuts out, of the bypasses that have one
/// end on the nearest cell of the tour.
fn bypassed_arc(graph: &Graph, tour: &Tour, food: Cell) -> Option<CellSet> {
    if tour.contains(food) {
        return None;
    }
    let mut first_half = CellSet::new(graph.size());
    let mut search = BreadthFirst::new(graph.size());
    let mut parents = Vec::new();
    search.push(food, 0);
    let (start, mut parent) = loop {
        let (cell, parent) = search.pop()?;
        if tour.contains(cell) {
            break (cell, parent);
        }
        parents.push((cell, parent));
        for edge in graph.edges_into(cell, EdgeSet::All) {
            search.push(edge.from, parents.len() - 1);
        }
    };
    while parent > 0 {
        first_half.insert(parents[parent].0);
        parent = parents[parent].1;
    }

    let mut search = BreadthFirst::new(graph.size());
    search.push(food, ());
    while let Some((cell, ())) = search.pop() {
        if !tour.contains(cell) && !first_half.contains(cell) {
            graph.edges_from(cell, EdgeSet::All).iter().for_each(|edge| search.push(edge.to, ()));
        }
    }
    let onward = |&cell: &Cell| tour.after(cell).map(|next| next.cell);
    let lap: Vec<_> = std::iter::successors(Some(start), onward).take(tour.len() + 1).collect();
    let is_end = |&cell: &Cell| cell != start && search.has_reached(cell);
    let (ahead, behind) = (lap.iter().position(is_end)?, lap.iter().rposition(is_end)?);
    let mut arc = CellSet::new(graph.size());
    let shorter = if ahead <= tour.len() - behind { &lap[..ahead] } else { &lap[behind..] };
    arc.extend(shorter.iter().copied());
    Some(arc)
}
