//! When each cell is clear, and how soon a head could be there.

use super::network::{Freedom, Network};
use crate::grid::{Cell, Grid};

/// A number of steps from now.
pub type Time = i32;

pub const NEVER: Time = 1 << 24;

/// A flood from the head that waits wherever the body is in the way. Waiting is not always
/// possible, so its times are lower bounds.
pub struct Flood {
    /// The earliest arrival at each cell.
    pub times: Grid<Time>,
    queue: Vec<Cell>,
}

/// Marks a covered cell that the flood is waiting at.
const WAITING: Time = NEVER + 1;

impl Flood {
    pub fn new(network: &Network) -> Self {
        Self { times: Grid::filled(network.size(), NEVER), queue: Vec::new() }
    }

    /// Floods from the last cell of `body`, whose first cell is clear after `delay` + 1 steps.
    /// `clear` gives that time for every cell, counted from `now` steps ago. It calls `visit` for
    /// each cell in order of time until that returns false.
    #[inline]
    pub fn run(
        &mut self,
        network: &Network,
        freedom: Freedom,
        body: &[Cell],
        delay: Time,
        clear: impl Fn(Cell) -> Time,
        mut visit: impl FnMut(Cell, Time, Time) -> bool,
    ) {
        self.times.fill(NEVER);
        self.queue.clear();
        let head = body[body.len() - 1];
        self.times[head] = 0;
        self.queue.push(head);
        let (mut done, mut time) = (0, 0);
        while done < self.queue.len() || time < body.len() as Time + delay {
            time += 1;
            let end = self.queue.len();
            if let Some(&cell) = body.get((time - delay - 1) as usize)
                && self.times[cell] == WAITING
            {
                self.times[cell] = time;
                self.queue.push(cell);
            }
            for index in done..end {
                for way in network.ways_from(self.queue[index], freedom) {
                    if self.times[way.to] == NEVER {
                        let clear = clear(way.to);
                        if clear > time {
                            self.times[way.to] = WAITING;
                        } else {
                            self.times[way.to] = time;
                            self.queue.push(way.to);
                            if !visit(way.to, time, clear) {
                                return;
                            }
                        }
                    }
                }
            }
            done = end;
        }
    }
}
