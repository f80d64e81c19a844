//! Starts for the seats that a map draws none for.

#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use super::{Link, Map};
use crate::grid::{BreadthFirst, Cell, CellSet, Direction};

/// How many clear cells a start should have ahead of it, to give a player time to react.
const CLEAR_RUN: usize = 5;
/// How many cells near the ideal spot are tried for a full clear run.
const MAX_TRIED: usize = 200;

type Point = (i32, i32);

/// Where a snake begins, and the way it faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Start {
    pub cell: Cell,
    pub heading: Direction,
}

impl Start {
    /// How many snakes a round can have. A map may draw more starts, but nobody takes them.
    pub const MOST_IN_USE: usize = 8;
}

impl Map {
    /// A start for each of `seats`: the drawn ones, then safe ones that are well spread out.
    /// `None` if the floor is too small for that many.
    pub fn starts_for(&self, seats: usize) -> Option<Vec<Start>> {
        let mut starts: Vec<Start> = self.starts().iter().copied().take(seats).collect();
        if starts.len() == seats {
            return Some(starts);
        }
        let candidates = self.candidate_cells(seats);
        if seats == 1 {
            return self.lone_start(&candidates).map(|start| vec![start]);
        }
        while starts.len() < seats {
            starts.push(self.next_start(&candidates, &starts)?);
        }
        Some(starts)
    }

    /// The cells to choose from: those that are fertile for the drawn starts, or else the largest
    /// room, or else any floor.
    fn candidate_cells(&self, seats: usize) -> Vec<Cell> {
        let mut candidates: Vec<_> =
            self.fertile(self.starts().iter().map(|start| start.cell)).iter().collect();
        if candidates.is_empty() {
            // What lies past a portal is left out, as there may be no way back from it.
            candidates = self.largest_room();
            candidates.retain(|&cell| self.is_on_a_route(cell));
        }
        if candidates.len() < seats {
            candidates = self.size().cells().filter(|&cell| self.tile(cell).is_floor()).collect();
        }
        candidates
    }

    /// The most floor that is joined without portals, and is not all dead ends.
    fn largest_room(&self) -> Vec<Cell> {
        let (mut search, mut largest) = (BreadthFirst::new(self.size()), Vec::new());
        for first in self.size().cells().filter(|&cell| self.is_on_a_route(cell)) {
            let mut room = Vec::new();
            search.push(first, ());
            while let Some((cell, ())) = search.pop() {
                room.push(cell);
                for direction in Direction::ALL {
                    if let Link::To(next) = self.link(cell, direction) {
                        search.push(next, ());
                    }
                }
            }
            if room.len() > largest.len() {
                largest = room;
            }
        }
        largest
    }

    /// Nearest the centre with `x + y` even, heading right if that is safe. On a board with two
    /// odd sides, only such a cell begins a route through all the others.
    fn lone_start(&self, candidates: &[Cell]) -> Option<Start> {
        let size = self.size();
        let distance = |cell| {
            let (x, y) = size.xy(cell);
            ((x + y) % 2, squared_distance((2 * x + 1, 2 * y + 1), (size.width(), size.height())))
        };
        self.safest(
            nearest(candidates.iter().copied(), distance),
            Direction::Right,
            &CellSet::new(size),
        )
    }

    /// A safe start near the next spot around the centre or, if some starts are drawn, near the
    /// spot that is farthest from those `taken`.
    fn next_start(&self, candidates: &[Cell], taken: &[Start]) -> Option<Start> {
        let size = self.size();
        let gap =
            |spot| taken.iter().map(|start| squared_distance(size.xy(start.cell), spot)).min();
        let spots = self.spots_around_centre();
        let (spot, heading) = match self.starts() {
            [] => spots[taken.len() % spots.len()],
            _ => spots.into_iter().min_by_key(|&(spot, _)| Reverse(gap(spot)))?,
        };
        let mut claimed = CellSet::new(size);
        for &start in taken {
            for cell in self.run_from(start).take(self.wanted_clear_run()).chain([start.cell]) {
                claimed.insert(cell);
            }
        }
        // Ties go by where a cell lies as the snake sees it, so that on a symmetric map
        // opposite spots get opposite starts.
        let distance = |cell| {
            let (x, y) = size.xy(cell);
            let along = |(dx, dy): Point| (x - spot.0) * dx + (y - spot.1) * dy;
            let (ahead, inward) = (along(heading.offset()), along(heading.clockwise().offset()));
            (claimed.contains(cell), squared_distance((x, y), spot), ahead, inward)
        };
        let free = candidates.iter().filter(|&&cell| taken.iter().all(|start| start.cell != cell));
        self.safest(nearest(free.copied(), distance), heading, &claimed)
    }

    /// The first of `cells` with a full clear run, facing `heading` if it can. Failing that, the
    /// one with the longest.
    fn safest(&self, cells: Vec<Cell>, heading: Direction, claimed: &CellSet) -> Option<Start> {
        let headings = [heading, heading.clockwise(), heading.anticlockwise(), heading.opposite()];
        let starts =
            cells.into_iter().flat_map(|cell| headings.map(|heading| Start { cell, heading }));
        starts.min_by_key(|&start| {
            let clear = |&cell: &Cell| !claimed.contains(cell);
            let run = || self.run_from(start).take(self.wanted_clear_run()).take_while(clear);
            let leading_on = run().take_while(|&cell| self.is_looping(cell, start.heading));
            let blocked = self.link(start.cell, start.heading) == Link::Blocked;
            (claimed.contains(start.cell), Reverse((leading_on.count(), run().count())), blocked)
        })
    }

    /// Eight spots around the centre in opposite pairs, each with the heading that circles it.
    fn spots_around_centre(&self) -> [(Point, Direction); 8] {
        let (width, height) = (self.size().width(), self.size().height());
        let (left, top) = ((width - 1) / 4, (height - 1) / 4);
        let (right, bottom) = (width - 1 - left, height - 1 - top);
        [
            ((left, top), Direction::Right),
            ((right, bottom), Direction::Left),
            ((right, top), Direction::Down),
            ((left, bottom), Direction::Up),
            ((width / 2, top), Direction::Right),
            (((width - 1) / 2, bottom), Direction::Left),
            ((right, height / 2), Direction::Down),
            ((left, (height - 1) / 2), Direction::Up),
        ]
    }

    /// The clear run to look for. A small board has no room for eight full ones, and symmetry
    /// matters more there.
    fn wanted_clear_run(&self) -> usize {
        (self.size().width().min(self.size().height()) as usize / 4).clamp(1, CLEAR_RUN)
    }

    /// The cells straight ahead, as far as a wall or a portal.
    fn run_from(&self, start: Start) -> impl Iterator<Item = Cell> {
        let next = move |&cell: &Cell| match self.link(cell, start.heading) {
            Link::To(next) if next != start.cell => Some(next),
            _ => None,
        };
        std::iter::successors(next(&start.cell), next)
    }
}

/// The [`MAX_TRIED`] of `cells` with the least `distance`, in order.
fn nearest<K: Ord>(cells: impl Iterator<Item = Cell>, distance: impl Fn(Cell) -> K) -> Vec<Cell> {
    let mut ranked: Vec<_> = cells.map(|cell| (distance(cell), cell)).collect();
    if ranked.len() > MAX_TRIED {
        ranked.select_nth_unstable(MAX_TRIED);
        ranked.truncate(MAX_TRIED);
    }
    ranked.sort_unstable();
    ranked.into_iter().map(|(_, cell)| cell).collect()
}

fn squared_distance(a: Point, b: Point) -> i32 {
    (a.0 - b.0).pow(2) + (a.1 - b.1).pow(2)
}
