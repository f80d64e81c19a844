//! Limits on the work of a step, for floors that are too large to search at every step.

use crate::rules::{Round, Seat};

/// The most cells that a player searches at every step. Every built-in map has fewer.
pub(super) const SMALL_SEARCH: usize = 4_096;

pub(super) fn is_large(round: &Round) -> bool {
    round.map().floor() > SMALL_SEARCH
}

/// How many steps a player lets pass before it repeats a search of the whole floor.
pub(super) fn search_interval(round: &Round) -> u64 {
    if is_large(round) { (2 * round.map().floor() / SMALL_SEARCH) as u64 } else { 1 }
}

/// Whether it is time to repeat such a search. The seats take turns.
pub(super) fn is_search_due(round: &Round, seat: Seat) -> bool {
    (round.steps() + seat.index() as u64).is_multiple_of(search_interval(round))
}
