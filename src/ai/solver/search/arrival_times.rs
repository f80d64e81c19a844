//! How soon a head could reach each cell.

use super::context::SearchContext;
use super::occupancy::{NEVER, Time};
use crate::ai::solver::graph::Graph;
use crate::grid::{Cell, Grid};
use crate::rules::Segment;

/// A breadth-first search from the head that waits wherever the body is in the way. Waiting is not
/// always possible, so its times are lower bounds.
#[derive(Clone)]
pub struct ArrivalTimes {
    /// The earliest arrival at each cell: [`NEVER`] or more if there is none.
    times: Grid<Time>,
    queue: Vec<Cell>,
}

/// Marks a covered cell that the search is waiting at.
const WAITING: Time = NEVER + 1;

impl ArrivalTimes {
    pub fn new(graph: &Graph) -> Self {
        Self { times: Grid::filled(graph.size(), NEVER), queue: Vec::new() }
    }

    #[inline]
    pub fn time(&self, cell: Cell) -> Time {
        self.times[cell]
    }

    /// How many cells the last search visited.
    pub fn visited(&self) -> usize {
        self.queue.len()
    }

    /// Searches from the head of `body`, whose tail stays in place for `delay` steps. `opens` gives
    /// the step at which each cell may be entered. It calls `visit` with each cell that it need not
    /// wait at, in order of time, until that returns false.
    #[inline]
    pub fn run(
        &mut self,
        context: &SearchContext,
        body: &[Segment],
        delay: Time,
        opens: impl Fn(Cell) -> Time,
        mut visit: impl FnMut(Cell, Time) -> bool,
    ) {
        self.times.fill(NEVER);
        self.queue.clear();
        let head = body[body.len() - 1].cell;
        self.times[head] = 0;
        self.queue.push(head);
        let (mut done, mut time) = (0, 0);
        while done < self.queue.len() || time < body.len() as Time + delay {
            time += 1;
            let end = self.queue.len();
            if let Some(left) = usize::try_from(time - delay - 1).ok().and_then(|at| body.get(at))
                && self.times[left.cell] == WAITING
            {
                self.times[left.cell] = time;
                self.queue.push(left.cell);
            }
            for index in done..end {
                for edge in context.edges_from(self.queue[index]) {
                    if self.times[edge.to] != NEVER {
                        continue;
                    }
                    if opens(edge.to) > time {
                        self.times[edge.to] = WAITING;
                    } else {
                        self.times[edge.to] = time;
                        self.queue.push(edge.to);
                        if !visit(edge.to, time) {
                            return;
                        }
                    }
                }
            }
            done = end;
        }
    }
}
