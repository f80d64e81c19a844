//! Starts for the seats that a map draws none for.

use std::cmp::Reverse;

use super::{Link, Map};
use crate::grid::{Cell, CellSet, Direction};

/// The clear run ahead of a start that gives a player time to react.
const RUNWAY: usize = 5;
/// How many cells near the ideal spot are tried for a full runway.
const TRIED: usize = 200;

/// Where a snake begins, and the way it faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Start {
    pub cell: Cell,
    pub heading: Direction,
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

    /// The cells to choose from: those in play for the drawn starts, or else the largest room.
    fn ground(&self, seats: usize) -> Vec<Cell> {
        let mut ground = self.fertile(self.starts().iter().map(|start| start.cell));
        if ground.is_empty() {
            ground = self.fertile(self.heart_of_largest_room());
        }
        if ground.len() >= seats {
            return ground.iter().collect();
        }
        self.size().cells().filter(|&cell| self.tile(cell).is_floor()).collect()
    }

    pub(super) fn heart_of_largest_room(&self) -> Option<Cell> {
        let loops = |cell| Direction::ALL.into_iter().any(|heading| self.is_looping(cell, heading));
        let mut seen = CellSet::new(self.size());
        let rooms = self.size().cells().filter_map(|heart| {
            if !self.tile(heart).is_floor() || !loops(heart) || !seen.insert(heart) {
                return None;
            }
            let (mut stack, mut area) = (vec![heart], 0);
            while let Some(cell) = stack.pop() {
                area += 1;
                for direction in Direction::ALL {
                    if let Link::To(next) = self.link(cell, direction)
                        && seen.insert(next)
                    {
                        stack.push(next);
                    }
                }
            }
            Some((Reverse(area), heart))
        });
        rooms.min().map(|(_, heart)| heart)
    }

    /// Nearest the centre with `x + y` even, heading right if that is safe. On a board with two
    /// odd sides, only such a cell begins a route through all the others.
    fn lone_start(&self, ground: &[Cell]) -> Option<Start> {
        let size = self.size();
        let cell = ground.iter().copied().min_by_key(|&cell| {
            let (x, y) = size.xy(cell);
            ((x + y) % 2, square((2 * x + 1, 2 * y + 1), (size.width(), size.height())))
        })?;
        let nobody = CellSet::new(size);
        let safe = |heading| self.runway(Start { cell, heading }, &nobody) > 0;
        let headings = [Direction::Right, Direction::Left, Direction::Down, Direction::Up];
        Some(Start {
            cell,
            heading: headings
                .into_iter()
                .find(|&heading| safe(heading))
                .unwrap_or(Direction::Right),
        })
    }

    /// The start with the longest clear run, near the spot that is farthest from those `taken`.
    fn further_start(&self, ground: &[Cell], taken: &[Start]) -> Option<Start> {
        let size = self.size();
        let room = |spot| taken.iter().map(|start| square(size.xy(start.cell), spot)).min();
        let (spot, clockwise) =
            self.ring().into_iter().min_by_key(|&(spot, _)| Reverse(room(spot)))?;
        let mut claimed = CellSet::new(size);
        for &start in taken {
            for cell in self.run_from(start).take(RUNWAY / 2).chain([start.cell]) {
                claimed.insert(cell);
            }
        }
        let free = ground.iter().filter(|&&cell| taken.iter().all(|start| start.cell != cell));
        let mut near: Vec<_> =
            free.map(|&cell| (claimed.contains(cell), square(size.xy(cell), spot), cell)).collect();
        if near.len() > TRIED {
            near.select_nth_unstable(TRIED);
            near.truncate(TRIED);
        }
        near.sort_unstable();
        // A small board has no room for a full runway, and symmetry matters more there.
        let wanted = RUNWAY.min(size.width().min(size.height()) as usize / 3).max(1);
        let headings =
            [clockwise, clockwise.clockwise(), clockwise.anticlockwise(), clockwise.opposite()];
        let starts = near
            .into_iter()
            .flat_map(|(_, _, cell)| headings.map(|heading| Start { cell, heading }));
        starts.min_by_key(|&start| {
            (claimed.contains(start.cell), Reverse(self.runway(start, &claimed).min(wanted)))
        })
    }

    /// Eight spots around the centre in opposite pairs, each with the heading that circles it.
    fn ring(&self) -> [((i32, i32), Direction); 8] {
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

    /// How many steps straight on are safe, up to [`RUNWAY`].
    fn runway(&self, start: Start, claimed: &CellSet) -> usize {
        let open = |&cell: &Cell| !claimed.contains(cell) && self.is_looping(cell, start.heading);
        self.run_from(start).take(RUNWAY).take_while(open).count()
    }

    fn run_from(&self, start: Start) -> impl Iterator<Item = Cell> {
        let next = move |&cell: &Cell| match self.link(cell, start.heading) {
            Link::To(next) if next != start.cell => Some(next),
            _ => None,
        };
        std::iter::successors(next(&start.cell), next)
    }
}

fn square(a: (i32, i32), b: (i32, i32)) -> i32 {
    (a.0 - b.0).pow(2) + (a.1 - b.1).pow(2)
}
