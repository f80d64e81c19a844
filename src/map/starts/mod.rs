//! Starts for the seats that a map draws none for.

#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use super::{Link, Map};
use crate::grid::{BreadthFirst, Cell, CellSet, Direction};

/// The clear run ahead of a start that gives a player time to react.
const RUNWAY: usize = 5;
/// How many cells near the ideal spot are tried for a full runway.
const TRIED: usize = 200;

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
        let ground = self.ground(seats);
        if seats == 1 {
            return self.lone_start(&ground).map(|start| vec![start]);
        }
        while starts.len() < seats {
            starts.push(self.further_start(&ground, &starts)?);
        }
        Some(starts)
    }

    /// The cells to choose from: those in play for the drawn starts, or else for the largest
    /// room, or else any floor.
    fn ground(&self, seats: usize) -> Vec<Cell> {
        let mut ground: Vec<_> =
            self.fertile(self.starts().iter().map(|start| start.cell)).iter().collect();
        if ground.is_empty() {
            // What lies past a portal is left out, as there may be no way back from it.
            ground = self.largest_room();
            ground.retain(|&cell| self.is_on_a_route(cell));
        }
        if ground.len() < seats {
            ground = self.size().cells().filter(|&cell| self.tile(cell).is_floor()).collect();
        }
        ground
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
    fn lone_start(&self, ground: &[Cell]) -> Option<Start> {
        let size = self.size();
        let remoteness = |cell| {
            let (x, y) = size.xy(cell);
            ((x + y) % 2, square((2 * x + 1, 2 * y + 1), (size.width(), size.height())))
        };
        self.safest(
            nearest(ground.iter().copied(), remoteness),
            Direction::Right,
            &CellSet::new(size),
        )
    }

    /// A safe start near the ring's next spot or, if some starts are drawn, the one that is
    /// farthest from those `taken`.
    fn further_start(&self, ground: &[Cell], taken: &[Start]) -> Option<Start> {
        let size = self.size();
        let room = |spot| taken.iter().map(|start| square(size.xy(start.cell), spot)).min();
        let ring = self.ring();
        let (spot, heading) = match self.starts() {
            [] => ring[taken.len() % ring.len()],
            _ => ring.into_iter().min_by_key(|&(spot, _)| Reverse(room(spot)))?,
        };
        let mut claimed = CellSet::new(size);
        for &start in taken {
            for cell in self.run_from(start).take(self.wanted_runway()).chain([start.cell]) {
                claimed.insert(cell);
            }
        }
        // Ties go by where a cell lies as the snake sees it, so that on a symmetric map
        // opposite spots get opposite starts.
        let remoteness = |cell| {
            let (x, y) = size.xy(cell);
            let along = |(dx, dy): Point| (x - spot.0) * dx + (y - spot.1) * dy;
            let (ahead, inward) = (along(heading.offset()), along(heading.clockwise().offset()));
            (claimed.contains(cell), square((x, y), spot), ahead, inward)
        };
        let free = ground.iter().filter(|&&cell| taken.iter().all(|start| start.cell != cell));
        self.safest(nearest(free.copied(), remoteness), heading, &claimed)
    }

    /// The first of `cells` with a full runway, facing `heading` if it can. Failing that, the best.
    fn safest(&self, cells: Vec<Cell>, heading: Direction, claimed: &CellSet) -> Option<Start> {
        let headings = [heading, heading.clockwise(), heading.anticlockwise(), heading.opposite()];
        let starts =
            cells.into_iter().flat_map(|cell| headings.map(|heading| Start { cell, heading }));
        starts.min_by_key(|&start| {
            let clear = |&cell: &Cell| !claimed.contains(cell);
            let run = || self.run_from(start).take(self.wanted_runway()).take_while(clear);
            let leading_on = run().take_while(|&cell| self.is_looping(cell, start.heading));
            let blocked = self.link(start.cell, start.heading) == Link::Blocked;
            (claimed.contains(start.cell), Reverse((leading_on.count(), run().count())), blocked)
        })
    }

    /// Eight spots around the centre in opposite pairs, each with the heading that circles it.
    fn ring(&self) -> [(Point, Direction); 8] {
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

    /// A small board has no room for eight full runways, and symmetry matters more there.
    fn wanted_runway(&self) -> usize {
        (self.size().width().min(self.size().height()) as usize / 4).clamp(1, RUNWAY)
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

/// The [`TRIED`] least remote of `cells`, in order.
fn nearest<K: Ord>(cells: impl Iterator<Item = Cell>, remoteness: impl Fn(Cell) -> K) -> Vec<Cell> {
    let mut ranked: Vec<_> = cells.map(|cell| (remoteness(cell), cell)).collect();
    if ranked.len() > TRIED {
        ranked.select_nth_unstable(TRIED);
        ranked.truncate(TRIED);
    }
    ranked.sort_unstable();
    ranked.into_iter().map(|(_, cell)| cell).collect()
}

fn square(a: Point, b: Point) -> i32 {
    (a.0 - b.0).pow(2) + (a.1 - b.1).pow(2)
}
