//! Chooses the paths that the beam goes on with.
//!
//! The cheapest paths so far are much alike, and may all have shut the food in. So the beam is
//! stratified: the best path at each distance from the food comes before all the others.

use super::context::SearchContext;
use super::extensions::{Extension, Extensions};
use super::heuristic::Heuristic;
use super::move_cost::{Cost, STEP};
use super::occupancy::Time;

/// How many steps of distance from the food make one stratum.
const STRATUM_STEPS: Time = 8;
/// Strata this many apart count as one.
const STRATA: usize = 256;
/// Taken off the rank of the best path in each stratum.
const STRATUM_BONUS: Cost = 1 << 20;

/// An extension that may join the next layer.
#[derive(Clone, Copy)]
struct Ranked {
    /// Its cost so far plus an estimate of the rest. The lowest are kept.
    rank: Cost,
    extension: Extension,
}

#[derive(Clone)]
pub struct Pruning {
    ranked: Vec<Ranked>,
    ranks: Vec<Cost>,
    /// The index in `ranked` of the best in each stratum.
    leaders: [Option<u32>; STRATA],
    /// The strata that have any.
    strata: Vec<usize>,
}

impl Pruning {
    pub fn new() -> Self {
        Self { ranked: Vec::new(), ranks: Vec::new(), leaders: [None; STRATA], strata: Vec::new() }
    }

    /// Ranks the extensions that could still reach food within `bound`, in place of the last ones.
    pub fn rank(
        &mut self,
        context: &SearchContext,
        heuristic: &Heuristic,
        extensions: &mut Extensions,
        time: Time,
        bound: Cost,
    ) {
        let weights = &context.weights.beam;
        let [same_cell, min_gap] =
            [weights.same_cell, weights.min_gap].map(|it| context.margin(it));
        self.ranked.clear();
        for (cell, cheapest) in extensions.drain() {
            let estimate = heuristic.estimate(cell);
            let steps = ((estimate.meal_time(time) - time) * STEP) as f32;
            let rest =
                |of_steps, of_cost| (of_steps * steps + of_cost * estimate.cost as f32) as Cost;
            let limit = bound - rest(weights.bound_steps, weights.bound_cost);
            let mut penalty = rest(weights.rank_steps, weights.rank_cost);
            let (first, mut min_cost) = (self.ranked.len(), Cost::MIN);
            for extension in cheapest.take_while(|extension| extension.cost() <= limit) {
                if extension.cost() >= min_cost {
                    self.ranked.push(Ranked { rank: extension.cost() + penalty, extension });
                    penalty += same_cell;
                    min_cost = extension.cost() + min_gap;
                }
            }
            if first < self.ranked.len() {
                self.enter((estimate.steps / STRATUM_STEPS) as usize % STRATA, first);
            }
        }
        for stratum in self.strata.drain(..) {
            if let Some(leader) = self.leaders[stratum].take() {
                self.ranked[leader as usize].rank -= STRATUM_BONUS;
            }
        }
    }

    /// Makes `ranked[index]` the leader of `stratum` if it is the best there.
    #[inline]
    fn enter(&mut self, stratum: usize, index: usize) {
        match self.leaders[stratum] {
            Some(leader) if self.ranked[leader as usize].rank <= self.ranked[index].rank => return,
            Some(_) => {}
            None => self.strata.push(stratum),
        }
        self.leaders[stratum] = Some(index as u32);
    }

    /// The best `width` extensions, and some that tie with them.
    pub fn best(&mut self, width: usize) -> impl Iterator<Item = Extension> + Clone {
        if self.ranked.len() > width {
            self.ranks.clear();
            self.ranks.extend(self.ranked.iter().map(|ranked| ranked.rank));
            let worst = *self.ranks.select_nth_unstable(width - 1).1;
            self.ranked.retain(|ranked| ranked.rank <= worst);
            self.ranked.truncate((2 * width).min(Extension::MAX_PARENTS));
        }
        self.ranked.iter().map(|ranked| ranked.extension)
    }
}
