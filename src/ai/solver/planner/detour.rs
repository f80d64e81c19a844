//! Lengthens a path that reaches food too soon, while the tail still blocks the way back.

use crate::ai::solver::safety::{TourBuilder, TourRequest};
use crate::ai::solver::search::Occupancy;
use crate::grid::Cell;
use crate::rules::Segment;

/// `path` with enough detours for the tail to be out of the way by its end.
///
/// The detours take only cells that are empty now, and the rest of the path is played later than
/// was planned, when more of the body has gone. So the new path is as clear as the old.
pub fn with_detours(
    request: TourRequest,
    tour_builder: &mut TourBuilder,
    occupancy: &Occupancy,
    path: &[Segment],
) -> Option<Vec<Segment>> {
    let TourRequest { graph, round, blocked, .. } = request;
    let body_and_path = [occupancy.body(), path].concat();
    let fed = (occupancy.length() as usize + 1).min(body_and_path.len());
    let mut tour_along = |kept: usize| {
        let body = &body_and_path[body_and_path.len() - kept..];
        tour_builder.tour_along(request, body, kept)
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
    let longer = before.iter().copied().chain(tour.stretch(start, food));
    Some(longer.skip(occupancy.body().len()).collect())
}
