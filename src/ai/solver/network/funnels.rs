//! Makes a portal with several exits fit for a tour.
//!
//! Which exit is live changes with the food, so a tour cannot rely on any one of them. A *funnel*
//! is a one-way lane from each exit to a common mouth. A tour passes the mouth only once, so the
//! lanes that it does not use are empty, and the head rejoins it wherever the portal puts it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::grid::{BreadthFirst, Cell, CellSet, Direction, Grid};
use crate::map::{Link, Map, Portal};

/// A portal with more exits than this is left alone.
const MOST_EXITS: usize = 8;

/// A lane cannot be crossed, so it would rather go this many cells along a wall than one in the
/// open.
const OPEN_GROUND: u32 = 32;

/// The funnels of one map. A portal gets one only if there is no other way to its exits.
#[derive(Clone)]
pub struct Funnels {
    lanes: Grid<Option<Direction>>,
    /// The moves into portals that have a funnel.
    entries: Vec<(Cell, Direction)>,
    stretch: usize,
}

impl Funnels {
    pub fn new(map: &Map) -> Self {
        let lanes = Grid::filled(map.size(), None);
        let mut funnels = Self { lanes, entries: Vec::new(), stretch: 0 };
        let mut taken = CellSet::new(map.size());
        for portal in map.portals().iter().filter(|it| (2..=MOST_EXITS).contains(&it.exits.len())) {
            let floor = map.size().cells().filter(|&cell| map.tile(cell).is_floor());
            let entries: Vec<_> = floor
                .flat_map(|cell| Direction::ALL.map(|direction| (cell, direction)))
                .filter(|&(cell, direction)| map.link(cell, direction) == Link::Fork(portal.id))
                .collect();
            if !can_reach_all(map, entries.iter().map(|&(cell, _)| cell), &portal.exits) {
                funnels.dig(map, portal, &entries, &mut taken);
            }
        }
        funnels.entries.sort_unstable();
        funnels
    }

    /// The only way on from `cell`, if it is in a lane.
    pub fn direction(&self, cell: Cell) -> Option<Direction> {
        self.lanes[cell]
    }

    pub fn entries(&self) -> &[(Cell, Direction)] {
        &self.entries
    }

    pub fn is_entry(&self, cell: Cell, direction: Direction) -> bool {
        self.entries.binary_search(&(cell, direction)).is_ok()
    }

    /// By how many cells a tour's length can change with the live exits.
    pub fn stretch(&self) -> usize {
        self.stretch
    }

    /// Does nothing unless every exit has a way to one mouth.
    fn dig(
        &mut self,
        map: &Map,
        portal: &Portal,
        entries: &[(Cell, Direction)],
        taken: &mut CellSet,
    ) {
        let walks: Vec<_> = portal.exits.iter().map(|&exit| walk(map, exit, taken)).collect();
        let farthest =
            |cell: Cell| walks.iter().try_fold(0, |most, it| Some(it[cell]?.0.max(most)));
        let sites = map.size().cells().filter(|cell| !portal.exits.contains(cell));
        let Some((_, mouth)) = sites.filter_map(|cell| Some((farthest(cell)?, cell))).min() else {
            return;
        };
        let home = walk(map, mouth, taken);
        let mut lengths = Vec::new();
        for &exit in &portal.exits {
            let (mut cell, mut length) = (exit, 0);
            while let Some((_, direction)) = home[cell].filter(|_| cell != mouth) {
                self.lanes[cell] = Some(direction);
                taken.insert(cell);
                (cell, length) = (map.landings(cell, direction)[0], length + 1);
            }
            lengths.push(length);
        }
        taken.insert(mouth);
        lengths.sort_unstable();
        self.stretch += lengths[lengths.len() - 1] - lengths[0];
        // A head keeps its heading through a portal, and cannot turn straight back into a lane.
        for &(cell, heading) in entries {
            let suits = |&exit: &Cell| self.lanes[exit] != Some(heading.opposite());
            // The cell before the portal joins the lane, so that a body never bars the way in.
            if portal.exits.iter().all(suits) && taken.insert(cell) {
                self.lanes[cell] = Some(heading);
                self.entries.push((cell, heading));
            }
        }
    }
}

/// Whether every one of `goals` can be reached from `starts` without a portal with several exits.
fn can_reach_all(map: &Map, starts: impl Iterator<Item = Cell>, goals: &[Cell]) -> bool {
    let mut search = BreadthFirst::new(map.size());
    starts.for_each(|start| search.push(start, ()));
    while let Some((cell, ())) = search.pop() {
        for direction in Direction::ALL {
            if let Link::To(next) | Link::Jump(next) = map.link(cell, direction) {
                search.push(next, ());
            }
        }
    }
    goals.iter().all(|&goal| search.has_reached(goal))
}

/// For each cell, the cost of a lane between it and `start`, and that lane's first move.
fn walk(map: &Map, start: Cell, taken: &CellSet) -> Grid<Option<(u32, Direction)>> {
    let mut best = Grid::filled(map.size(), None);
    let mut heap = BinaryHeap::from([Reverse((0, start, Direction::Up))]);
    while let Some(Reverse((cost, cell, back))) = heap.pop() {
        if best[cell].is_some() || taken.contains(cell) {
            continue;
        }
        best[cell] = Some((cost, back));
        for direction in Direction::ALL {
            let Link::To(next) = map.link(cell, direction) else { continue };
            let sides = Direction::ALL.map(|side| map.link(next, side));
            let at_portal = sides.iter().any(|side| matches!(side, Link::Jump(_) | Link::Fork(_)));
            let aside = sides.contains(&Link::Blocked) && !at_portal;
            let cost = cost + if aside { 1 } else { OPEN_GROUND };
            if best[next].is_none() {
                heap.push(Reverse((cost, next, direction.opposite())));
            }
        }
    }
    best
}
