//! Builds a Hamiltonian cycle, a closed route through every cell, on the maps where that is easy.

use std::collections::VecDeque;

use crate::grid::Direction::{self, Down, Left, Right, Up};
use crate::grid::{Cell, CellSet, Grid};
use crate::map::Link;
use crate::rules::{Round, Segment};

/// The direction in which a tour leaves each of its cells.
type Directions = Grid<Option<Direction>>;

/// A tour of `cells`, if they are a rectangle with an even side or joined, aligned 2×2 blocks.
pub(super) fn through(round: &Round, cells: &CellSet) -> Option<Directions> {
    let first = cells.iter().next()?;
    let is_tour = |directions: &Directions| {
        let lap = lap(round, directions, first);
        let last = lap[lap.len() - 1];
        lap.len() == cells.len()
            && lap.iter().all(|&cell| cells.contains(cell))
            && directions[last].is_some_and(|way| round.link(last, way) == Link::To(first))
    };
    let of_blocks = || {
        // On a wrapping map, the first cell may be any corner of its block.
        let corners = [&[][..], &[Left], &[Up], &[Left, Up]].into_iter().filter_map(|moves| {
            moves.iter().try_fold(first, |cell, &way| beside(round, cell, way))
        });
        corners.map(|corner| blocks(round, corner)).find(is_tour)
    };
    let of_rows = rectangle(round, cells);
    if is_tour(&of_rows) { Some(of_rows) } else { of_blocks() }
}

/// The cells of one lap of the tour, beginning with `start`.
pub(super) fn lap(round: &Round, directions: &Directions, start: Cell) -> Vec<Cell> {
    let rest =
        ahead(round, directions, start).map(|step| step.cell).take_while(|&cell| cell != start);
    std::iter::once(start).chain(rest).take(round.map().size().area()).collect()
}

/// The moves of the tour from `start`, lap after lap.
pub(super) fn ahead(
    round: &Round,
    directions: &Directions,
    start: Cell,
) -> impl Iterator<Item = Segment> {
    let step = |cell| {
        let heading = directions[cell]?;
        Some(Segment { cell: beside(round, cell, heading)?, heading })
    };
    std::iter::successors(step(start), move |last| step(last.cell))
}

#[inline]
fn beside(round: &Round, cell: Cell, way: Direction) -> Option<Cell> {
    match round.link(cell, way) {
        Link::To(next) => Some(next),
        _ => None,
    }
}

/// Back and forth along the rows, and then up the first column. With an odd number of rows, the
/// same with rows and columns swapped.
fn rectangle(round: &Round, cells: &CellSet) -> Directions {
    let size = round.map().size();
    let corner = |cell: Option<Cell>| cell.map_or((0, 0), |cell| size.xy(cell));
    let ((left, top), (right, bottom)) = (corner(cells.iter().next()), corner(cells.iter().last()));
    let way = |x, y, last_x, last_y, [out, next_row, back, to_start]: [Direction; 4]| match (x, y) {
        (0, 0) => out,
        (0, _) => to_start,
        _ if y % 2 == 0 && x < last_x => out,
        _ if y % 2 == 1 && (x > 1 || y == last_y) => back,
        _ => next_row,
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

/// Grows a tour from the 2×2 block at `corner`, along a spanning tree of blocks. Each further block
/// is a ring of four cells, spliced in where it touches the tour. Blocks to the side go first,
/// which makes long rows.
fn blocks(round: &Round, corner: Cell) -> Directions {
    let mut directions = Grid::filled(round.map().size(), None);
    // A cell to begin a clockwise ring at, the way it leaves, and the tour's cell before it.
    let mut waiting = VecDeque::from([(corner, Right, None)]);
    while let Some((start, side, splice_at)) = waiting.pop_front() {
        let clockwise = |&(cell, side): &(Cell, Direction)| {
            Some((beside(round, cell, side)?, side.clockwise()))
        };
        let sides = std::iter::successors(Some((start, side)), clockwise).take(4);
        let ring: Vec<_> = sides.filter(|&(cell, _)| directions[cell].is_none()).collect();
        if ring.len() < 4 {
            continue;
        }
        for &(cell, side) in &ring {
            directions[cell] = Some(side);
            // The next block's ring enters at the cell outside this one, and heads on outward.
            let outward = side.anticlockwise();
            if let Some(next) = beside(round, cell, outward) {
                match outward {
                    Left | Right => waiting.push_front((next, outward, Some(cell))),
                    Up | Down => waiting.push_back((next, outward, Some(cell))),
                }
            }
        }
        if let Some(splice_at) = splice_at {
            directions[splice_at] = Some(side);
            directions[ring[3].0] = Some(side.opposite());
        }
    }
    directions
}
