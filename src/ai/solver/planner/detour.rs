//! Lengthens a path that reaches food too soon, while the tail still blocks the way back.

use crate::ai::solver::graph::Graph;
use crate::ai::solver::safety::{Margin, TourBuilder};
use crate::ai::solver::search::Occupancy;
use crate::grid::{Cell, CellSet};
use crate::rules::{Round, Segment};

/// `path` with enough detours for the tail to be out of the way by its end.
///
/// The detours take only cells that are empty now, and the rest of the path is played later than
/// was planned, when more of the body has gone. So the new path is as clear as the old.
pub fn with_detours(
    graph: &Graph,
    tour_builder: &mut TourBuilder,
    round: &Round,
    occupancy: &Occupancy,
    blocked: &CellSet,
    path: &[Segment],
) -> Option<Vec<Segment>> {
    let body_and_path = [occupancy.body(), path].concat();
    let fed = occupancy.length() as usize + 1;
    let mut tour_along = |kept: usize| {
        let body = &body_and_path[body_and_path.len() - kept..];
        tour_builder.tour_along(graph, body, kept, blocked, Margin::Full)
    };
    // A binary search for the most cells at the head's end that still have a tour. The detours keep
    // off that tour, so the way back stays open.
    let lengths: Vec<_> = (2..fed).collect();
    let kept = *lengths[..lengths.partition_point(|&kept| tour_along(kept).is_some())].last()?;
    let mut tour = tour_along(kept)?;

    let (before, last) = body_and_path.split_at(body_and_path.len() - kept.min(path.len() + 1));
    let (start, food) = (last[0], last[last.len() - 1].cell);
    let mut taken = blocked.clone();
    body_and_path.iter().for_each(|segment| _ = taken.insert(segment.cell));
    let open = |cell: Cell| !taken.contains(cell) && !round.has_food(cell);
    let wanted = tour.len() + fed - kept;
    if !tour_builder.lengthen(graph, &mut tour, (start, food), wanted, open) {
        return None;
    }
    let onward = |at: &Segment| tour.after(at.cell).filter(|_| at.cell != food);
    let longer = before.iter().copied().chain(std::iter::successors(Some(start), onward));
    Some(longer.skip(occupancy.body().len()).collect())
}
