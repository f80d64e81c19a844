//! Mends a path that reaches food too soon, while the tail still bars the way back.

use crate::ai::solver::network::Network;
use crate::ai::solver::safety::{Margin, Surveyor};
use crate::ai::solver::search::Timetable;
use crate::grid::{Cell, CellSet};
use crate::rules::{Round, Segment};

/// `path` with enough detours for the tail to be out of the way by its end.
///
/// The detours take only cells that are empty now, and the rest of the path is played later than
/// was planned, when more of the body has gone. So the new path is as clear as the old.
pub fn dawdle(
    network: &Network,
    surveyor: &mut Surveyor,
    round: &Round,
    timetable: &Timetable,
    blocked: &CellSet,
    path: &[Segment],
) -> Option<Vec<Segment>> {
    let trail = [timetable.body(), path].concat();
    let fed = timetable.length() as usize + 1;
    let mut close = |kept: usize| {
        surveyor.close(network, &trail[trail.len() - kept..], kept, blocked, Margin::Full)
    };
    // The longest end of the trail that has a way back. Its tour keeps that way free of detours.
    let lengths: Vec<_> = (2..fed).collect();
    let kept = *lengths[..lengths.partition_point(|&kept| close(kept).is_some())].last()?;
    let mut tour = close(kept)?;

    let (before, last) = trail.split_at(trail.len() - kept.min(path.len() + 1));
    let (start, food) = (last[0], last[last.len() - 1].cell);
    let mut taken = blocked.clone();
    trail.iter().for_each(|segment| _ = taken.insert(segment.cell));
    let open = |cell: Cell| !taken.contains(cell) && !round.has_food(cell);
    let wanted = tour.len() + fed - kept;
    if !surveyor.lengthen(network, &mut tour, (start, food), wanted, open) {
        return None;
    }
    let onward = |at: &Segment| tour.after(at.cell).filter(|_| at.cell != food);
    let longer = before.iter().copied().chain(std::iter::successors(Some(start), onward));
    Some(longer.skip(timetable.body().len()).collect())
}
