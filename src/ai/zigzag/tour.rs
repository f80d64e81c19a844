//! Closed routes through every cell, on the maps where one is easy to build.

use std::collections::VecDeque;

use crate::grid::Direction::{self, Down, Left, Right, Up};
use crate::grid::{Cell, CellSet, Grid};
use crate::map::Link;
use crate::rules::{Round, Segment};

/// The way on from each cell of a route.
type Ways = Grid<Option<Direction>>;

/// A tour of `cells`, if they are a rectangle with an even side or joined, aligned 2×2 blocks.
pub(super) fn through(round: &Round, cells: &CellSet) -> Option<Ways> {
    let first = cells.iter().next()?;
    let is_tour = |ways: &Ways| {
        let lap = lap(round, ways, first);
        let last = lap[lap.len() - 1];
        lap.len() == cells.len()
            && lap.iter().all(|&cell| cells.contains(cell))
            && ways[last].is_some_and(|way| round.link(last, way) == Link::To(first))
    };
    let of_blocks = || {
        // On a wrapping map, the first cell may be any corner of its block.
        let corners = [&[][..], &[Left], &[Up], &[Left, Up]].into_iter().filter_map(|moves| {
            moves.iter().try_fold(first, |cell, &way| beside(round, cell, way))
        });
        corners.map(|corner| blocks(round, corner)).find(is_tour)
    };
    Some(rectangle(round, cells)).filter(is_tour).or_else(of_blocks)
}

/// The cells that `ways` lead through, once round from `start`.
pub(super) fn lap(round: &Round, ways: &Ways, start: Cell) -> Vec<Cell> {
    let rest = ahead(round, ways, start).map(|step| step.cell).take_while(|&cell| cell != start);
    std::iter::once(start).chain(rest).take(round.map().size().area()).collect()
}

/// The moves that `ways` lead to from `start`, lap after lap.
pub(super) fn ahead(round: &Round, ways: &Ways, start: Cell) -> impl Iterator<Item = Segment> {
    let step = |cell| {
        let heading = ways[cell]?;
        Some(Segment { cell: beside(round, cell, heading)?, heading })
    };
    std::iter::successors(step(start), move |last| step(last.cell))
}

fn beside(round: &Round, cell: Cell, way: Direction) -> Option<Cell> {
    match round.link(cell, way) {
        Link::To(next) => Some(next),
        _ => None,
    }
}

/// To and fro along the rows, and back up the first column. With an odd number of rows, the
/// same on its side.
fn rectangle(round: &Round, cells: &CellSet) -> Ways {
    let size = round.map().size();
    let corner = |cell: Option<Cell>| cell.map_or((0, 0), |cell| size.xy(cell));
    let ((left, top), (right, bottom)) = (corner(cells.iter().next()), corner(cells.iter().last()));
    let way = |x, y, last_x, last_y, [out, on, back, home]: [Direction; 4]| match (x, y) {
        (0, 0) => out,
        (0, _) => home,
        _ if y % 2 == 0 && x < last_x => out,
        _ if y % 2 == 1 && (x > 1 || y == last_y) => back,
        _ => on,
    };
    let (last_x, last_y) = (right - left, bottom - top);
    Grid::from_fn(size, |cell| {
        let (x, y) = (size.xy(cell).0 - left, size.xy(cell).1 - top);
        cells.contains(cell).then(|| match last_y % 2 {
            1 => way(x, y, last_x, last_y, [Right, Down, Left, Up]),
            _ => way(y, x, last_y, last_x, [Down, Right, Up, Left]),
        })
    })
}

/// Grows a tour from the block at `corner`. Each further block's ring is spliced in where it
/// lies along the tour, sideways first, which makes long rows.
fn blocks(round: &Round, corner: Cell) -> Ways {
    let mut ways = Grid::filled(round.map().size(), None);
    // A cell to begin a clockwise ring at, the way it leaves, and the tour's cell before it.
    let mut waiting = VecDeque::from([(corner, Right, None)]);
    while let Some((start, side, joint)) = waiting.pop_front() {
        let clockwise = |&(cell, side): &(Cell, Direction)| {
            Some((beside(round, cell, side)?, side.clockwise()))
        };
        let sides = std::iter::successors(Some((start, side)), clockwise).take(4);
        let ring: Vec<_> = sides.filter(|&(cell, _)| ways[cell].is_none()).collect();
        if ring.len() < 4 {
            continue;
        }
        for &(cell, side) in &ring {
            ways[cell] = Some(side);
            // The next block's ring enters at the cell outside this one, and heads on outward.
            let outward = side.anticlockwise();
            if let Some(next) = beside(round, cell, outward) {
                match outward {
                    Left | Right => waiting.push_front((next, outward, Some(cell))),
                    Up | Down => waiting.push_back((next, outward, Some(cell))),
                }
            }
        }
        if let Some(joint) = joint {
            ways[joint] = Some(side);
            ways[ring[3].0] = Some(side.opposite());
        }
    }
    ways
}
