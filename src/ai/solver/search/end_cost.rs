//! The cost of the position after a meal: an estimate of the steps that it adds to later meals.
//!
//! It is a weighted sum of how far off the next foods are likely to be, and of the body's
//! [shape](super::shape).

use super::arrival_times::{ArrivalTimes, Front, Start};
use super::context::SearchContext;
use super::occupancy::Time;
use super::shape::Shape;
use crate::ai::solver::graph::{EdgeSet, Graph};
use crate::grid::{CellSet, Grid};
use crate::rules::Segment;

/// Measuring the shape of this many cells counts as a visit to one.
const CELLS_PER_VISIT: usize = 2;

/// A weight for the steps by which the way to a cell is longer than so many usual meals.
struct Hinge {
    meals: f32,
    weight: f32,
}

/// Evaluates the ends of paths. It holds only working memory.
#[derive(Clone)]
pub struct EndCost {
    arrival_times: ArrivalTimes,
    shape: Shape,
    opens: Grid<Time>,
    body_and_path: Vec<Segment>,
    work: usize,
}

impl EndCost {
    pub fn new(graph: &Graph, fertile: &CellSet) -> Self {
        Self {
            arrival_times: ArrivalTimes::new(graph),
            shape: Shape::new(graph.size(), fertile),
            opens: Grid::filled(graph.size(), 0),
            body_and_path: Vec::new(),
            work: 0,
        }
    }

    /// How many cells it has visited in all.
    pub fn work(&self) -> usize {
        self.work
    }

    /// Copies the snake of a new search.
    pub fn prepare(&mut self, context: &SearchContext) {
        self.opens.clone_from(context.occupancy.opens());
        self.shape.prepare(&self.opens, context.occupancy.length() + 1);
        self.body_and_path.clear();
        self.body_and_path.extend_from_slice(context.occupancy.body());
    }

    /// The steps of `path` plus the cost of the position at its end. Only differences between the
    /// paths of one search have a meaning.
    pub fn evaluate(&mut self, context: &SearchContext, path: &[Segment]) -> f64 {
        let (occupancy, weights) = (context.occupancy, &context.weights.end);
        for (time, segment) in (occupancy.length() + 1..).zip(path) {
            self.opens[segment.cell] = time;
        }
        self.body_and_path.extend_from_slice(path);

        let cost = f64::from(weights.step) * path.len() as f64
            + f64::from(self.distance_cost(context) + self.lattice_cost(context))
            + self.shape.cost(context, path);
        self.work += context.graph.size().area() / CELLS_PER_VISIT;

        self.body_and_path.truncate(occupancy.body().len());
        path.iter().for_each(|at| self.opens[at.cell] = occupancy.opens()[at.cell]);
        cost
    }

    /// How far the tail has moved by the end of the path. The meal delays it by one step.
    fn elapsed(&self, context: &SearchContext) -> Time {
        (self.body_and_path.len() - context.occupancy.body().len()) as Time - 1
    }

    /// The cost of the way to the next food, and to one that grows when the tail has moved on.
    fn distance_cost(&mut self, context: &SearchContext) -> f32 {
        let (weights, edge_set) = (&context.weights.end, context.edge_set);
        let next = [
            Hinge { meals: 0.0, weight: weights.distance },
            Hinge { meals: 0.5, weight: weights.distance_over_half },
            Hinge { meals: 1.0, weight: weights.distance_over_one },
            Hinge { meals: 2.0, weight: weights.distance_over_two },
            Hinge { meals: 4.0, weight: weights.distance_over_four },
        ];
        let later = [
            Hinge { meals: 0.0, weight: weights.later_distance },
            Hinge { meals: 1.0, weight: weights.later_distance_over_one },
            Hinge { meals: 3.0, weight: weights.later_distance_over_three },
        ];
        let meals_ahead = if edge_set == EdgeSet::All { 1.0 } else { 2.0 };
        let ahead = (meals_ahead * context.occupancy.usual_meal()) as Time;
        self.mean_over_empty_cells(context, edge_set, 0, next)
            + self.mean_over_empty_cells(context, edge_set, ahead, later)
    }

    /// The cost of getting back on the lattice, for a search that may leave it.
    fn lattice_cost(&mut self, context: &SearchContext) -> f32 {
        if context.edge_set == EdgeSet::Lattice {
            return 0.0;
        }
        let (weights, body) = (&context.weights.end, fed_body(&self.body_and_path, context));
        let (mut lives, mut newest) = (0.0, 0.0);
        for (index, [from, to]) in (1..).zip(body.array_windows()) {
            if !context.graph.is_lattice_edge(from.cell, to.cell) {
                newest = index as f32 / body.len() as f32;
                lives += newest;
            }
        }
        let along_lattice = [
            Hinge { meals: 0.0, weight: weights.lattice_distance },
            Hinge { meals: 2.0, weight: weights.lattice_distance_over_two },
        ];
        weights.off_lattice * lives
            + weights.newest_off_lattice * newest
            + self.mean_over_empty_cells(context, EdgeSet::Lattice, 0, along_lattice)
    }

    /// The mean cost of the way to an empty cell, with the tail `ahead` more steps on.
    fn mean_over_empty_cells<const HINGES: usize>(
        &mut self,
        context: &SearchContext,
        edge_set: EdgeSet,
        ahead: Time,
        hinges: [Hinge; HINGES],
    ) -> f32 {
        let (occupancy, body) = (context.occupancy, fed_body(&self.body_and_path, context));
        let ahead = ahead.min(occupancy.length());
        let delay = occupancy.length() + 1 - body.len() as Time - ahead;
        let start =
            Start { body, delay, opens: &self.opens, elapsed: self.elapsed(context) + ahead };
        let starts = hinges.each_ref().map(|hinge| (hinge.meals * occupancy.usual_meal()) as Time);
        let cells = occupancy.free() - 1 + ahead;
        // Each step adds one to the way to every cell that is still unreached.
        let (mut unreached, mut sums) = (cells, [0_i64; HINGES]);
        self.arrival_times.run(context.graph, edge_set, start, |Front { time, empty, .. }| {
            for (sum, start) in sums.iter_mut().zip(starts) {
                *sum += i64::from(if time > start { unreached } else { 0 });
            }
            unreached -= empty;
            unreached > 0
        });
        self.work += self.arrival_times.visited();
        let never = i64::from(unreached.max(0)) * i64::from(occupancy.floor() / 2);
        let costs = hinges.iter().zip(sums).map(|(hinge, sum)| hinge.weight * (sum + never) as f32);
        costs.sum::<f32>() / cells.max(1) as f32
    }
}

/// The part of `body_and_path` that the snake covers after its meal.
fn fed_body<'a>(body_and_path: &'a [Segment], context: &SearchContext) -> &'a [Segment] {
    let length = context.occupancy.length() as usize + 1;
    &body_and_path[body_and_path.len().saturating_sub(length)..]
}
