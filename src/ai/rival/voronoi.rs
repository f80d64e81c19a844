//! The Voronoi partition of the board: each cell belongs to the snake whose head can be there
//! first.

use std::cmp::Reverse;
use std::ops::Range;

use super::forward_model::{ForwardModel, MAX_MOVERS, NEVER};
use super::move_table::{CellIndex, MoveTable, UNREACHABLE};

/// A marked ring is no room to live in, so it counts only as a way out, for under this many steps.
const RING_STEPS: u16 = 4;

/// The cells that one snake reaches first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Region {
    pub cells: i32,
    /// The points of the food on those, and the steps to the nearest food.
    pub foods: i32,
    pub to_food: u16,
    /// Whether the region was still growing when the search stopped.
    pub unbounded: bool,
}

/// A breadth-first search from all heads at once, which allows for the cells that tails will have
/// left. It holds its working memory.
#[derive(Default)]
pub(super) struct Voronoi {
    /// `NEVER` for a cell that is taken, and otherwise 0. A search clears only what it has set, so
    /// that its time does not grow with the board.
    taken: Vec<u16>,
    queue: Vec<CellIndex>,
    /// Each snake's newest cells, as positions in `queue`.
    frontiers: [Range<usize>; MAX_MOVERS],
    /// How many steps deep the latest search went.
    pub steps: u16,
}

impl Voronoi {
    /// Searches until the board is full or `horizon` cells are taken. It calls `on_claim` with each
    /// cell and the mover that gets it.
    #[inline]
    pub fn partition(
        &mut self,
        move_table: &MoveTable,
        model: &ForwardModel,
        horizon: usize,
        mut on_claim: impl FnMut(usize, CellIndex),
    ) -> [Region; MAX_MOVERS] {
        self.taken.resize(model.opens.len(), 0);
        self.queue.resize(model.opens.len() + MAX_MOVERS, 0);
        let (taken, queue) = (&mut self.taken[..], &mut self.queue[..]);
        let opens = &model.opens[..taken.len()];
        let mut regions =
            [Region { cells: 0, foods: 0, to_food: UNREACHABLE, unbounded: false }; MAX_MOVERS];
        // A cell that two reach at once goes to the longer, and among equals to an opponent.
        let mut order: [usize; MAX_MOVERS] = std::array::from_fn(|index| index);
        let rank = |&index: &usize| (model.movers[index].alive, model.movers[index].length, index);
        order.sort_unstable_by_key(|index| Reverse(rank(index)));
        let order = &order[..model.movers.iter().filter(|mover| mover.alive).count()];
        self.frontiers = Default::default();
        for (position, &index) in order.iter().enumerate() {
            (queue[position], self.frontiers[index]) =
                (model.movers[index].head, position..position + 1);
        }
        let (mut end, mut before, mut steps) = (order.len(), 0, 0);
        let ring_closes = model.ring_closes.saturating_sub(model.time).clamp(1, RING_STEPS);
        while before < end && end < horizon {
            (before, steps) = (end, steps + 1);
            let time = model.time.saturating_add(steps).min(NEVER - 1);
            if steps == ring_closes {
                model.ring.iter().for_each(|&cell| taken[cell as usize] = NEVER);
            }
            for &index in order {
                let (start, region) = (end, &mut regions[index]);
                for position in self.frontiers[index].clone() {
                    // Written without branches, which would be mispredicted half the time.
                    for next in move_table.moves[queue[position] as usize] {
                        let mark = &mut taken[next as usize];
                        let is_open = opens[next as usize] | *mark <= time;
                        *mark |= NEVER * u16::from(is_open);
                        queue[end] = next;
                        end += usize::from(is_open);
                    }
                }
                for &cell in &queue[start..end] {
                    on_claim(index, cell);
                    if model.food[cell as usize] > 0 {
                        region.foods += i32::from(model.food[cell as usize]);
                        region.to_food = region.to_food.min(steps);
                    }
                }
                region.cells += (end - start) as i32;
                region.unbounded = end > start;
                self.frontiers[index] = start..end;
            }
        }
        queue[..end].iter().chain(&model.ring).for_each(|&cell| taken[cell as usize] = 0);
        self.steps = steps;
        regions
    }

    /// The cells that a snake's region gained last, before the search stopped.
    pub fn frontier(&self, mover: usize) -> &[CellIndex] {
        &self.queue[self.frontiers[mover].clone()]
    }
}
