//! How soon a head could reach each cell.

use super::quest::Quest;
use super::timetable::{NEVER, Time};
use crate::ai::solver::network::Network;
use crate::grid::{Cell, Grid};
use crate::rules::Segment;

/// A flood from the head that waits wherever the body is in the way. Waiting is not always
/// possible, so its times are lower bounds.
#[derive(Clone)]
pub struct Flood {
    /// The earliest arrival at each cell: [`NEVER`] or more if there is none.
    times: Grid<Time>,
    queue: Vec<Cell>,
}

/// Marks a covered cell that the flood is waiting at.
const WAITING: Time = NEVER + 1;

impl Flood {
    pub fn new(network: &Network) -> Self {
        Self { times: Grid::filled(network.size(), NEVER), queue: Vec::new() }
    }

    #[inline]
    pub fn time(&self, cell: Cell) -> Time {
        self.times[cell]
    }

    /// Floods from the head of `body`, whose tail stays put for `delay` steps. `clear` gives the
    /// step at which each cell may be entered. It calls `visit` with each cell that the flood
    /// need not wait at, in order of time, until that returns false.
    #[inline]
    pub fn run(
        &mut self,
        quest: &Quest,
        body: &[Segment],
        delay: Time,
        clear: impl Fn(Cell) -> Time,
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
                for way in quest.ways_from(self.queue[index]) {
                    if self.times[way.to] != NEVER {
                        continue;
                    }
                    if clear(way.to) > time {
                        self.times[way.to] = WAITING;
                    } else {
                        self.times[way.to] = time;
                        self.queue.push(way.to);
                        if !visit(way.to, time) {
                            return;
                        }
                    }
                }
            }
            done = end;
        }
    }
}
