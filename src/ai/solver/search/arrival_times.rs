//! How soon a head could reach each cell.

use super::occupancy::Time;
use crate::ai::solver::graph::{EdgeSet, Graph};
use crate::grid::{Cell, Grid};
use crate::rules::Segment;

/// The state of a cell that the search has reached.
const REACHED: Time = 1 << 30;

/// The snake that a search starts from.
#[derive(Clone, Copy)]
pub struct Start<'a> {
    /// From tail to head.
    pub body: &'a [Segment],
    /// For how many steps the tail stays in place. If negative, so many segments have left.
    pub delay: Time,
    /// The step at which each cell may be entered.
    pub opens: &'a Grid<Time>,
    /// How many of those steps have passed.
    pub elapsed: Time,
}

/// The cells that are first reached in one step.
pub struct Front<'a> {
    pub time: Time,
    pub cells: &'a [Cell],
    /// How many of them were empty from the start.
    pub empty: i32,
}

/// A breadth-first search from the head that waits wherever the body is in the way. Waiting is not
/// always possible, so its times are lower bounds.
#[derive(Clone)]
pub struct ArrivalTimes {
    /// Twice the step at which each cell opens, plus 1 once the search is waiting at it. One number
    /// holds both, so that the inner loop needs no branch.
    states: Vec<Time>,
    queue: Vec<Cell>,
    visited: usize,
}

impl ArrivalTimes {
    pub fn new(graph: &Graph) -> Self {
        let area = graph.size().area();
        Self { states: vec![0; area], queue: vec![Cell::from_index(0); area + 1], visited: 0 }
    }

    /// How many cells the last search visited.
    pub fn visited(&self) -> usize {
        self.visited
    }

    /// Calls `visit` for each step in turn, until that returns false or no cell is left.
    #[inline]
    pub fn run(
        &mut self,
        graph: &Graph,
        edge_set: EdgeSet,
        start: Start,
        visit: impl FnMut(Front) -> bool,
    ) {
        match edge_set {
            EdgeSet::Lattice => self.search(&graph.successors().lattice, start, visit),
            EdgeSet::All => self.search(&graph.successors().all, start, visit),
        }
    }

    fn search<const DEGREE: usize>(
        &mut self,
        successors: &Grid<[Cell; DEGREE]>,
        Start { body, delay, opens, elapsed }: Start,
        mut visit: impl FnMut(Front) -> bool,
    ) {
        let (states, queue) = (&mut self.states[..], &mut self.queue[..]);
        for (state, step) in states.iter_mut().zip(opens.values()) {
            *state = 2 * (step - elapsed).max(0);
        }
        queue[0] = body[body.len() - 1].cell;
        states[queue[0].index()] = REACHED;
        let (mut done, mut end, mut time) = (0, 1, 0);
        while done < end || time < body.len() as Time + delay {
            time += 1;
            let (first, mut empty) = (end, 0);
            if let Some(left) = usize::try_from(time - delay - 1).ok().and_then(|at| body.get(at))
                && states[left.cell.index()] == 2 * time + 1
            {
                states[left.cell.index()] = REACHED;
                queue[end] = left.cell;
                end += 1;
            }
            for index in done..first {
                for next in successors[queue[index]] {
                    let state = states[next.index()];
                    let is_open = state <= 2 * time;
                    queue[end] = next;
                    end += usize::from(is_open);
                    empty += i32::from(state == 0);
                    states[next.index()] = if is_open { REACHED } else { state | 1 };
                }
            }
            done = first;
            if !visit(Front { time, cells: &queue[first..end], empty }) {
                break;
            }
        }
        self.visited = end;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::Occupancy;
    use super::*;
    use crate::ai::Player;
    use crate::ai::solver::Solver;
    use crate::ai::solver::tests::{alone, rectangle, seeded};
    use crate::grid::CellSet;
    use crate::rules::{Seat, SeededFood};

    /// The same times, by relaxing every edge until none gives an earlier one.
    fn naive(graph: &Graph, edge_set: EdgeSet, occupancy: &Occupancy) -> Grid<Option<Time>> {
        let mut times = Grid::filled(graph.size(), None);
        times[occupancy.head().cell] = Some(0);
        loop {
            let before = times.clone();
            for edge in graph.size().cells().flat_map(|cell| graph.edges_from(cell, edge_set)) {
                if let Some(time) = times[edge.from] {
                    let arrival = occupancy.opens()[edge.to].max(time + 1);
                    times[edge.to] = Some(times[edge.to].map_or(arrival, |old| old.min(arrival)));
                }
            }
            if times == before {
                return times;
            }
        }
    }

    proptest! {
        #![proptest_config(seeded(40))]

        #[test]
        fn they_agree_with_a_naive_search(
            (width, height, wraps) in (4..=8_usize, 4..=8_usize, any::<bool>()),
            (length, steps, seed) in (1..=6_usize, 0..60, any::<u64>()),
            edge_set in prop::sample::select(&[EdgeSet::Lattice, EdgeSet::All]),
        ) {
            let (mut food, mut solver) = (SeededFood::new(seed), Solver::new(seed));
            let mut round = alone(rectangle(width, height, wraps), length, 1, &mut food);
            while round.steps() < steps as u64 && round.outcome().is_none() {
                round.step(&[solver.steer(&round, Seat::FIRST)], &mut food);
            }
            let graph = Graph::new(&round);
            let mut occupancy = Occupancy::new(&graph);
            occupancy.read(&graph, &round, Seat::FIRST, &CellSet::new(graph.size()));

            let mut times = Grid::filled(graph.size(), None);
            times[occupancy.head().cell] = Some(0);
            let (body, opens) = (occupancy.body(), occupancy.opens());
            let start = Start { body, delay: occupancy.growing(), opens, elapsed: 0 };
            ArrivalTimes::new(&graph).run(&graph, edge_set, start, |front| {
                front.cells.iter().for_each(|&cell| times[cell] = Some(front.time));
                true
            });
            prop_assert_eq!(times, naive(&graph, edge_set, &occupancy));
        }
    }
}
