//! Whether a snake will settle on its tour before meals make it too long for that tour.
//!
//! Only a step with no meal moves the tail or uncoils the snake. So it needs a number of such steps
//! before its head has been round, and each food that grows on the way ahead takes one away.

use super::tour::Tour;
use crate::rules::{Round, Segment};

/// Beyond this many spare cells, [`tail_bound`] is replaced by a simpler test.
const MAX_EXACT_SPARE: usize = 64;

/// Whether food would overfill `tour` with a chance of at most `risk`. The `body` runs from tail to
/// head and will uncoil to `length`. Any food under it counts as just eaten.
pub fn is_likely_to_settle(
    tour: &Tour,
    round: &Round,
    body: &[Segment],
    length: usize,
    risk: f64,
) -> bool {
    let head = body[body.len() - 1];
    let lead_in = tour.lead_in_from(head.cell);
    let on_cycle = body.iter().filter(|at| tour.contains(at.cell)).count();
    let before_cycle = lead_in.len().saturating_sub(1);
    let needed = length - on_cycle + before_cycle;
    let first = lead_in.last().copied().or(tour.after(head.cell));
    let gap = std::iter::successors(first, |at| tour.after(at.cell)).take(tour.len() - on_cycle);

    let unfilled = round.fertile().len().saturating_sub(body.len() + round.food().len());
    let free = unfilled.min(round.free().len());
    let mut meals = body.iter().filter(|at| round.has_food(at.cell)).count();
    let mut empty = 0;
    // The bound holds for any first part of the way, so one good part is enough.
    for at in lead_in[..before_cycle].iter().copied().chain(gap) {
        if round.has_food(at.cell) {
            meals += 1;
            continue;
        }
        empty += 1;
        if let Some(spare) = (empty + 1_usize).checked_sub(needed).filter(|&spare| spare > 0) {
            let share = empty as f64 / free.saturating_sub(meals).max(empty) as f64;
            if tail_bound(meals as f64 * share, spare) <= risk {
                return true;
            }
        }
    }
    needed == 0
}

/// An upper bound on the chance that `count` foods grow on the way ahead, when the meals that are
/// already known put `mean` there on average. Each such food is a meal that may add one further on.
/// Summing over those chains gives `mean^count / count!`.
fn tail_bound(mean: f64, count: usize) -> f64 {
    match count {
        ..=MAX_EXACT_SPARE => (1..=count).map(|nth| mean / nth as f64).product(),
        // By Stirling's formula the bound is below (e / 4)^64 here.
        _ if 4.0 * mean <= count as f64 => 1e-10,
        _ => 1.0,
    }
}

/// Whether every food being a meal would clear the board, with the tail still at `tail`. Any other
/// run of food settles the snake, so then `tour` is certain.
pub fn ends_in_clear_board(tour: &Tour, round: &Round, tail: Segment) -> bool {
    tour.len() + 1 >= round.fertile().len()
        && round.fertile().iter().all(|cell| tour.contains(cell) || cell == tail.cell)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::rng::PlayerRng;

    #[test]
    fn the_bound_is_above_the_chance_of_a_run_of_meals() {
        let (ahead, free, trials) = (40, 50, 20_000);
        let mut rng = PlayerRng::new(0);
        let run = |_| {
            // Each food grows on a random cell, and is eaten only if it is further along the way.
            let grow =
                |&at: &u32| Some(rng.in_range(1..=free)).filter(|&to| at < to && to <= ahead);
            std::iter::successors(Some(0), grow).count() - 1
        };
        let runs: Vec<_> = (0..trials).map(run).collect();
        for count in 2..=4 {
            let share = runs.iter().filter(|&&meals| meals >= count).count() as f64 / trials as f64;
            let bound = tail_bound(f64::from(ahead) / f64::from(free), count);
            assert!(bound / 2.0 < share && share < bound, "{count}: {share} and {bound}");
        }
    }
}
