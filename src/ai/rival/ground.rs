//! Divides the board among the snakes: a cell is the ground of the head that can be there first.

use std::cmp::Reverse;
use std::ops::Range;

use super::atlas::{Atlas, FAR, Spot};
use super::model::{MOVERS, Model, NEVER};

/// What one snake reaches first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Share {
    pub cells: i32,
    /// How many foods lie on those, and the steps to the nearest.
    pub foods: i32,
    pub to_food: u16,
    /// Whether its ground was still growing at the horizon.
    pub unbounded: bool,
}

/// A flood from all heads at once, and its working memory.
#[derive(Default)]
pub(super) struct Flood {
    opens: Vec<u16>,
    queue: Vec<Spot>,
    /// Each snake's newest cells, as places in `queue`.
    fronts: [Range<usize>; MOVERS],
    /// How many steps it has spread for.
    pub steps: u16,
}

impl Flood {
    /// Spreads until the board is full or `horizon` cells are taken. `claim` hears of each cell.
    #[inline]
    pub fn divide(
        &mut self,
        atlas: &Atlas,
        model: &Model,
        horizon: usize,
        mut claim: impl FnMut(usize, Spot),
    ) -> [Share; MOVERS] {
        self.opens.clone_from(&model.opens);
        self.queue.resize(model.opens.len() + MOVERS, 0);
        let (opens, queue) = (&mut self.opens[..], &mut self.queue[..]);
        let mut shares = [Share { cells: 0, foods: 0, to_food: FAR, unbounded: false }; MOVERS];
        // A cell that two reach at once goes to the longer, and among equals to an opponent.
        let mut order: [usize; MOVERS] = std::array::from_fn(|index| index);
        let rank = |&index: &usize| (model.movers[index].alive, model.movers[index].length, index);
        order.sort_unstable_by_key(|index| Reverse(rank(index)));
        let order = &order[..model.movers.iter().filter(|mover| mover.alive).count()];
        self.fronts = Default::default();
        for (place, &index) in order.iter().enumerate() {
            (queue[place], self.fronts[index]) = (model.movers[index].head, place..place + 1);
        }
        let (mut end, mut before, mut steps) = (order.len(), 0, 0);
        while before < end && end < horizon {
            (before, steps) = (end, steps + 1);
            let time = model.time.saturating_add(steps).min(NEVER - 1);
            for &index in order {
                let (start, share) = (end, &mut shares[index]);
                for place in self.fronts[index].clone() {
                    // Written without branches, which would be mispredicted half the time.
                    for next in atlas.moves[queue[place] as usize] {
                        let opening = &mut opens[next as usize];
                        let is_open = *opening <= time;
                        *opening |= NEVER * u16::from(is_open);
                        queue[end] = next;
                        end += usize::from(is_open);
                    }
                }
                for &cell in &queue[start..end] {
                    claim(index, cell);
                    if model.food[cell as usize] {
                        share.foods += 1;
                        share.to_food = share.to_food.min(steps);
                    }
                }
                share.cells += (end - start) as i32;
                share.unbounded = end > start;
                self.fronts[index] = start..end;
            }
        }
        self.steps = steps;
        shares
    }

    /// The cells at which a snake's ground met the horizon.
    pub fn front(&self, mover: usize) -> &[Spot] {
        &self.queue[self.fronts[mover].clone()]
    }
}
