//! The beam search's heuristic: for every cell, an estimate of the rest of the way to food.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::arrival_times::{ArrivalTimes, Front, Start};
use super::context::{NEAREST_FOODS, SearchContext};
use super::move_cost::{Cost, PathSoFar, STEP};
use super::occupancy::{NEVER, Time};
use crate::ai::solver::graph::{Edge, Face, Graph};
use crate::grid::{Cell, Grid};
use crate::rules::{Round, Segment};

/// A path to food may be longer than the shortest by this many steps divided by the board's area.
/// That keeps the search local on the largest boards, and hardly limits it on the rest.
const SLACK: Time = 2_097_152;

/// A visit by Dijkstra's algorithm counts as this many by breadth-first search.
const HEAP_WORK: usize = 4;

/// The cheapest way from one cell to food, for a head that could wait where it liked.
#[derive(Clone, Copy)]
pub struct Estimate {
    pub cost: Cost,
    pub steps: Time,
    /// The earliest end of that way, however soon it is begun.
    earliest_meal: Time,
}

impl Estimate {
    const NONE: Self = Self { cost: 1 << 28, steps: NEVER, earliest_meal: NEVER };

    /// When a head that is here at `time` would eat.
    #[inline]
    pub fn meal_time(&self, time: Time) -> Time {
        self.earliest_meal.max(time + self.steps)
    }
}

/// Stands for any path, since the heuristic does not know how a path came to a cell.
struct Unknown;

impl PathSoFar for Unknown {
    fn covers(&self, _: Cell) -> bool {
        false
    }

    fn touches(&self, _: Face) -> bool {
        false
    }
}

#[derive(Clone)]
pub struct Heuristic {
    arrival_times: ArrivalTimes,
    /// The earliest arrival at each cell, or [`NEVER`].
    times: Grid<Time>,
    estimates: Grid<Estimate>,
    /// Ways that end later than this are not looked at.
    horizon: Time,
    /// How many cells it has visited in all.
    work: usize,
}

impl Heuristic {
    pub fn new(graph: &Graph) -> Self {
        Self {
            arrival_times: ArrivalTimes::new(graph),
            times: Grid::filled(graph.size(), NEVER),
            estimates: Grid::filled(graph.size(), Estimate::NONE),
            horizon: 0,
            work: 0,
        }
    }

    pub fn work(&self) -> usize {
        self.work
    }

    #[inline]
    pub fn estimate(&self, cell: Cell) -> &Estimate {
        &self.estimates[cell]
    }

    /// The fewest steps in which the head might reach food.
    pub fn steps_to_food(&mut self, context: &SearchContext, round: &Round) -> Option<Time> {
        let occupancy = context.occupancy;
        let (growing, earliest) = (occupancy.growing(), occupancy.earliest_meal());
        let slack = SLACK / context.graph.size().area() as Time;
        let (mut soonest, mut horizon, mut foods) = (None, NEVER, 0);
        self.times.fill(NEVER);
        self.times[occupancy.head().cell] = 0;
        let start =
            Start { body: occupancy.body(), delay: growing, opens: occupancy.opens(), elapsed: 0 };
        self.arrival_times.run(
            context.graph,
            context.edge_set,
            start,
            |Front { time, cells, .. }| {
                for &cell in cells {
                    self.times[cell] = time;
                    if round.has_food(cell) {
                        let first = *soonest.get_or_insert(time.max(earliest));
                        foods += usize::from(time >= earliest);
                        horizon =
                            horizon.min(if foods > NEAREST_FOODS { time } else { first + slack });
                    }
                }
                time < horizon
            },
        );
        self.horizon = horizon;
        self.work += self.arrival_times.visited();
        soonest
    }

    /// The path to food that follows the estimates, unless it would have to wait for the body.
    pub fn descend(&self, context: &SearchContext) -> Option<Vec<Segment>> {
        let (mut at, mut path) = (context.occupancy.head(), Vec::new());
        while self.estimates[at.cell].steps > 0 {
            let (steps, time) = (self.estimates[at.cell].steps, path.len() as Time + 1);
            let leads_on = |edge: &&Edge| {
                self.estimates[edge.to].steps == steps - 1
                    && context.occupancy.opens()[edge.to] <= time
                    && edge.direction != at.heading.opposite()
            };
            let edges = context.edges_from(at.cell).iter().filter(leads_on);
            at = edges.min_by_key(|edge| self.estimates[edge.to].cost)?.segment();
            path.push(at);
        }
        (path.len() as Time >= context.occupancy.earliest_meal()).then_some(path)
    }

    /// Works out the estimates, by Dijkstra's algorithm backward from `food`. It must follow
    /// [`Heuristic::steps_to_food`].
    pub fn fill_estimates(&mut self, context: &SearchContext, food: &[Cell]) {
        self.estimates.fill(Estimate::NONE);
        let min_move = (context.weights.beam.min_move * STEP as f32) as Cost;
        let mut heap = BinaryHeap::new();
        for &food in food.iter().filter(|&&food| self.times[food] < NEVER) {
            let earliest_meal = self.times[food].max(context.occupancy.earliest_meal());
            self.estimates[food] = Estimate { cost: 0, steps: 0, earliest_meal };
            heap.push(Reverse((0, food)));
        }
        while let Some(Reverse((cost, cell))) = heap.pop() {
            let (estimate, time) = (self.estimates[cell], self.times[cell]);
            if cost > estimate.cost || time == 0 {
                continue;
            }
            self.work += HEAP_WORK;
            for edge in context.edges_into(cell) {
                let before = self.times[edge.from];
                if before + estimate.steps > self.horizon {
                    continue;
                }
                let at = time.max(before + 1);
                let earliest_meal = estimate.meal_time(at);
                let move_cost =
                    context.move_cost.of(edge, at, earliest_meal, &Unknown).max(min_move);
                let cost = cost + (at - before - 1) * STEP + move_cost;
                if cost < self.estimates[edge.from].cost {
                    self.estimates[edge.from] =
                        Estimate { cost, steps: estimate.steps + 1, earliest_meal };
                    heap.push(Reverse((cost, edge.from)));
                }
            }
        }
    }
}
