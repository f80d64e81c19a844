//! How far a player has come in one pack, and which of its levels that opens.

use super::packs::Pack;
use crate::level::{Finish, Stars};

/// How many levels a finished one opens. As many are open from the start.
const OPENED: usize = 2;

/// Levels go by their index in the pack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackProgress {
    bests: Vec<Option<Finish>>,
    is_open: Vec<bool>,
}

impl PackProgress {
    pub(super) fn new(pack: &Pack, bests: Vec<Option<Finish>>) -> Self {
        let mut left_to_open = OPENED;
        // A broken level is passed over, so that it blocks no other.
        let is_open = pack.entries.iter().zip(&bests).map(|(entry, best)| {
            let is_open = entry.summary.is_ok() && (left_to_open > 0 || best.is_some());
            left_to_open = match best {
                Some(_) => OPENED,
                None => left_to_open - usize::from(is_open),
            };
            is_open
        });
        Self { is_open: is_open.collect(), bests }
    }

    pub fn best(&self, index: usize) -> Option<Finish> {
        self.bests[index]
    }

    pub fn is_open(&self, index: usize) -> bool {
        self.is_open[index]
    }

    pub fn stars(&self, index: usize) -> u8 {
        self.best(index).map_or(0, |best| best.stars)
    }

    pub fn total_stars(&self) -> usize {
        self.bests.iter().flatten().map(|best| usize::from(best.stars)).sum()
    }

    /// The level to continue with: the one past the furthest finished, or else one that was passed
    /// over, or else one that has a star left to earn.
    pub fn current(&self) -> usize {
        let open = || (0..self.bests.len()).filter(|&index| self.is_open(index));
        let furthest = self.bests.iter().rposition(Option::is_some);
        (furthest.and_then(|furthest| open().find(|&index| index > furthest)))
            .or_else(|| open().find(|&index| self.stars(index) == 0))
            .or_else(|| open().find(|&index| self.stars(index) < Stars::MOST))
            .or(furthest)
            .unwrap_or(0)
    }
}
