//! The cost of the position after a meal, by how far off the next food is likely to be.

use super::arrival_times::ArrivalTimes;
use super::context::SearchContext;
use super::move_cost::Cost;
use super::occupancy::Time;
use super::weight::Weight;
use crate::ai::solver::graph::Graph;
use crate::grid::Grid;
use crate::rules::Segment;

/// The weight of the mean distance to a free cell.
const MEAN: Weight = Weight([85, 170, 125, 90]);
/// The weight of the mean squared distance, divided by the floor. A far cell stays far for several
/// meals.
const SQUARE: Weight = Weight([50, 56, 42, 70]);

/// Evaluates the ends of paths. It holds only working memory.
#[derive(Clone)]
pub struct EndCost {
    arrival_times: ArrivalTimes,
    opens: Grid<Time>,
    body_and_path: Vec<Segment>,
}

impl EndCost {
    pub fn new(graph: &Graph) -> Self {
        let opens = Grid::filled(graph.size(), 0);
        Self { arrival_times: ArrivalTimes::new(graph), opens, body_and_path: Vec::new() }
    }

    /// How many cells the last evaluation visited.
    pub fn visited(&self) -> usize {
        self.arrival_times.visited()
    }

    /// Copies the snake of a new search.
    pub fn prepare(&mut self, context: &SearchContext) {
        self.opens.clone_from(context.occupancy.opens());
        self.body_and_path.clear();
        self.body_and_path.extend_from_slice(context.occupancy.body());
    }

    /// The cost of the position at the end of `path`.
    pub fn evaluate(&mut self, context: &SearchContext, path: &[Segment]) -> Cost {
        let occupancy = context.occupancy;
        for (time, segment) in (occupancy.length() + 1..).zip(path) {
            self.opens[segment.cell] = time;
        }
        self.body_and_path.extend_from_slice(path);
        let length = occupancy.length() as usize + 1;
        let body = &self.body_and_path[self.body_and_path.len().saturating_sub(length)..];
        let growing = (length - body.len()) as Time;
        // The meal delays the tail by one step.
        let opens = |cell| self.opens[cell] + 1 - path.len() as Time;
        let free_cells = i64::from(occupancy.free() - 1).max(1);
        let (mut unseen, mut sum, mut squares) = (free_cells, 0, 0);
        self.arrival_times.run(context, body, growing, opens, |cell, time| {
            if opens(cell) <= 0 {
                unseen -= 1;
                sum += i64::from(time);
                squares += i64::from(time).pow(2);
            }
            unseen > 0
        });
        self.body_and_path.truncate(occupancy.body().len());
        path.iter().for_each(|at| self.opens[at.cell] = occupancy.opens()[at.cell]);

        let far = i64::from(occupancy.floor());
        let [mean, square] = [MEAN, SQUARE].map(|weight| i64::from(weight.at(occupancy)));
        let unreached = unseen.max(0) * far;
        ((mean * (sum + unreached) + square * (squares / far + unreached)) / free_cells) as Cost
    }
}
