//! Judges the position after a meal by how far off the next food is likely to be.

use super::curve::Curve;
use super::flood::Flood;
use super::quest::Quest;
use super::timetable::Time;
use super::tolls::Cost;
use crate::ai::solver::network::Network;
use crate::grid::Grid;
use crate::rules::Segment;

/// For each step of the mean distance to a free cell.
const MEAN: Curve = Curve([85, 170, 125, 90]);
/// For the mean of its square, over the floor: a far cell stays far for several meals.
const SQUARE: Curve = Curve([50, 56, 42, 70]);

/// Holds only scratch space.
#[derive(Clone)]
pub struct Outlook {
    flood: Flood,
    clear: Grid<Time>,
    trail: Vec<Segment>,
}

impl Outlook {
    pub fn new(network: &Network) -> Self {
        let clear = Grid::filled(network.size(), 0);
        Self { flood: Flood::new(network), clear, trail: Vec::new() }
    }

    /// Takes in the snake of a new search.
    pub fn prepare(&mut self, quest: &Quest) {
        self.clear.clone_from(quest.timetable.clear());
        self.trail.clear();
        self.trail.extend_from_slice(quest.timetable.body());
    }

    /// The cost of the position at the end of `path`.
    pub fn judge(&mut self, quest: &Quest, path: &[Segment]) -> Cost {
        let timetable = quest.timetable;
        for (time, segment) in (timetable.length() + 1..).zip(path) {
            self.clear[segment.cell] = time;
        }
        self.trail.extend_from_slice(path);
        let body = &self.trail[self.trail.len() - timetable.length() as usize - 1..];
        // The meal holds the tail back by one step.
        let clear = |cell| self.clear[cell] + 1 - path.len() as Time;
        let sites = i64::from(timetable.free() - 1).max(1);
        let (mut unseen, mut sum, mut squares) = (sites, 0, 0);
        self.flood.run(quest, body, 0, clear, |cell, time| {
            if clear(cell) <= 0 {
                unseen -= 1;
                sum += i64::from(time);
                squares += i64::from(time).pow(2);
            }
            unseen > 0
        });
        self.trail.truncate(timetable.body().len());
        path.iter().for_each(|at| self.clear[at.cell] = timetable.clear()[at.cell]);

        let far = i64::from(timetable.floor());
        let [mean, square] = [MEAN, SQUARE].map(|curve| i64::from(curve.at(timetable)));
        let unreached = unseen.max(0) * far;
        ((mean * (sum + unreached) + square * (squares / far + unreached)) / sites) as Cost
    }
}
