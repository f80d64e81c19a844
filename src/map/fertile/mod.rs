//! Where food may grow: wherever a snake can get in and out again.
//!
//! A snake cannot turn straight back, so the searches run on a graph of *poses*: a place, and the
//! heading with which it was entered. A place is a cell, or a *junction*: one extra node between
//! all the entrances and all the exits of a portal with several exits. The edges of such a portal
//! then number their sum and not their product.

mod directions;
#[cfg(test)]
mod tests;
mod traps;

pub(super) use directions::Directions;
pub use traps::Trap;

use super::{Link, Map, PortalId, Start, Tile};
use crate::grid::{Cell, CellSet, Direction};

/// The index of a cell or, after the cells, of the junction for a portal letter.
type Place = usize;

impl Map {
    /// The floor that snakes from `starts` can reach, and that lies on a loop or between loops.
    pub fn fertile(&self, starts: impl IntoIterator<Item = Cell>) -> CellSet {
        let mut reached = vec![Directions::NONE; self.places()];
        let mut open: Vec<(Place, Directions)> = Vec::new();
        for start in starts {
            reached[start.index()] = Directions::ALL;
            open.push((start.index(), Directions::ALL));
        }
        while let Some((place, ways)) = open.pop() {
            self.each_move(place, ways, |next, heading| {
                let before = self.ways_on(next, reached[next]);
                reached[next] = reached[next].with(heading);
                let opened = self.ways_on(next, reached[next]).except(before);
                if !opened.is_empty() {
                    open.push((next, opened));
                }
            });
        }
        let (looping, mut fertile) = (self.looping(), CellSet::new(self.size()));
        for cell in self.size().cells() {
            if reached[cell.index()].intersects(looping[cell.index()]) && self.tile(cell).is_floor()
            {
                fertile.insert(cell);
            }
        }
        fertile
    }

    /// The floor that food never uses, in reading order: sealed rooms and dead ends. It goes by
    /// all the drawn starts or, if there are none, by the one that the game would choose.
    pub fn barren(&self) -> Vec<Cell> {
        let fertile = self.in_play();
        let barren = |&cell: &Cell| self.tile(cell).is_floor() && !fertile.contains(cell);
        self.size().cells().filter(barren).collect()
    }

    /// Whether there is any floor for food, beyond the cells that the snakes start on.
    pub fn has_room_for_food(&self) -> bool {
        let starts = self.starts_in_use();
        self.fertile(starts.iter().copied()).iter().any(|cell| !starts.contains(&cell))
    }

    /// The starts from which a snake can reach no food.
    pub fn starts_without_food(&self) -> Vec<Cell> {
        self.starts_in_use().into_iter().filter(|&start| self.fertile([start]).is_empty()).collect()
    }

    /// The drawn starts that a seat can take or, if there are none, the one that the game chooses.
    fn starts_in_use(&self) -> Vec<Cell> {
        let seats = self.starts().len().clamp(1, Start::MOST_IN_USE);
        self.starts_for(seats).into_iter().flatten().map(|start| start.cell).collect()
    }

    /// The floor that is not [barren](Self::barren).
    pub(super) fn in_play(&self) -> CellSet {
        match self.starts() {
            [] => self.fertile(self.starts_for(1).into_iter().flatten().map(|start| start.cell)),
            drawn => self.fertile(drawn.iter().map(|start| start.cell)),
        }
    }

    /// Whether a snake that enters `cell` with `heading` is on a loop, or between two.
    pub fn is_looping(&self, cell: Cell, heading: Direction) -> bool {
        self.looping()[cell.index()].contains(heading)
    }

    /// Whether `cell` is floor that is on a loop or between two, with some heading.
    pub(super) fn is_on_a_route(&self, cell: Cell) -> bool {
        !self.looping()[cell.index()].is_empty() && self.tile(cell).is_floor()
    }

    /// By place, the poses that both come from a loop and lead to one.
    fn looping(&self) -> &[Directions] {
        self.looping.get_or_init(|| self.leading_to_a_loop(&self.coming_from_a_loop()))
    }

    /// The poses that a loop leads to. As in Kahn's topological sort, it removes poses with no way
    /// in until none is left.
    fn coming_from_a_loop(&self) -> Vec<Directions> {
        let is_wall = |place| self.cell_at(place).is_some_and(|cell| self.tile(cell) == Tile::Wall);
        let places = || (0..self.places()).filter(|&place| !is_wall(place));
        let mut ways_in = vec![[0_u32; 4]; self.places()];
        let mut entered = vec![Directions::NONE; self.places()];
        for place in places() {
            self.each_move(place, Directions::ALL, |next, heading| {
                ways_in[next][heading.index()] += 1;
                entered[next] = entered[next].with(heading);
            });
        }
        let unused_ways =
            |place| (place, Directions::ALL.except(self.ways_on(place, entered[place])));
        let mut removed: Vec<_> =
            places().map(unused_ways).filter(|(_, ways)| !ways.is_empty()).collect();
        while let Some((place, ways)) = removed.pop() {
            self.each_move(place, ways, |next, heading| {
                ways_in[next][heading.index()] -= 1;
                if ways_in[next][heading.index()] == 0 {
                    let before = self.ways_on(next, entered[next]);
                    entered[next] = entered[next].without(heading);
                    removed.push((next, before.except(self.ways_on(next, entered[next]))));
                }
            });
        }
        entered
    }

    /// Those of `poses` that lead to a loop, by depth-first search. A pose does if it reaches the
    /// search's current path, or another such pose.
    fn leading_to_a_loop(&self, poses: &[Directions]) -> Vec<Directions> {
        let mut seen = vec![Directions::NONE; self.places()];
        // Holds a pose from when it is first visited until all that follows it proves to be a dead
        // end.
        let mut leads = seen.clone();
        let mut stack = Vec::new();
        for (root, &headings) in poses.iter().enumerate() {
            for heading in headings.except(seen[root]) {
                stack.push((root, heading, false));
                while let Some((place, heading, opened)) = stack.pop() {
                    if opened {
                        leads[place] = leads[place].without(heading);
                    } else if leads[place].contains(heading) {
                        stack.clear();
                    } else if !seen[place].contains(heading) {
                        seen[place] = seen[place].with(heading);
                        leads[place] = leads[place].with(heading);
                        stack.push((place, heading, true));
                        let ways = self.ways_on(place, Directions::NONE.with(heading));
                        self.each_move(place, ways, |next, way| stack.push((next, way, false)));
                    }
                }
            }
        }
        leads
    }

    fn places(&self) -> usize {
        self.size().area() + PortalId::COUNT
    }

    /// `None` for a junction.
    fn cell_at(&self, place: Place) -> Option<Cell> {
        (place < self.size().area()).then(|| Cell::from_index(place))
    }

    /// The ways to leave `place` after entering it with one of `headings`.
    fn ways_on(&self, place: Place, headings: Directions) -> Directions {
        if self.cell_at(place).is_some() { headings.onward() } else { headings }
    }

    /// Visits each pose that is one move from `place`, by one of `ways`.
    #[inline]
    fn each_move(&self, place: Place, ways: Directions, mut visit: impl FnMut(Place, Direction)) {
        let area = self.size().area();
        let Some(cell) = self.cell_at(place) else {
            let portal = self.portals().iter().find(|portal| area + portal.id.index() == place);
            for exit in portal.iter().flat_map(|portal| &portal.exits) {
                ways.for_each(|way| visit(exit.index(), way));
            }
            return;
        };
        for way in ways {
            match self.link(cell, way) {
                Link::Blocked => {}
                Link::To(next) | Link::Jump(next) => visit(next.index(), way),
                Link::Fork(id) => visit(area + id.index(), way),
            }
        }
    }
}
