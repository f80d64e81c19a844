//! Lets a tour use a portal that has several exits.
//!
//! Which exit is live changes with the food, so a tour cannot rely on any one of them. Each exit
//! gets a one-way *exit path*, and all of them end on one *merge cell*. A tour passes that cell
//! only once, so the paths that it does not use are empty, and the head rejoins it wherever the
//! portal puts it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::grid::{BreadthFirst, Cell, CellSet, Direction, Grid};
use crate::map::{Link, Map, Portal};

/// A portal with more exits than this is left alone.
const MAX_EXITS: usize = 8;

/// The cost of a cell in the open, where a cell along a wall costs 1. An exit path cannot be
/// crossed, so it should keep to the walls.
const OPEN_CELL_COST: u32 = 32;

/// The exit paths of one map. A portal gets them only if there is no other way to its exits.
#[derive(Clone)]
pub struct ExitPaths {
    directions: Grid<Option<Direction>>,
    /// The moves into portals that have exit paths.
    entries: Vec<(Cell, Direction)>,
    length_variation: usize,
}

impl ExitPaths {
    pub fn new(map: &Map) -> Self {
        let directions = Grid::filled(map.size(), None);
        let mut exit_paths = Self { directions, entries: Vec::new(), length_variation: 0 };
        let mut taken = CellSet::new(map.size());
        for portal in map.portals().iter().filter(|it| (2..=MAX_EXITS).contains(&it.exits.len())) {
            let floor = map.size().cells().filter(|&cell| map.tile(cell).is_floor());
            let entries: Vec<_> = floor
                .flat_map(|cell| Direction::ALL.map(|direction| (cell, direction)))
                .filter(|&(cell, direction)| map.link(cell, direction) == Link::Fork(portal.id))
                .collect();
            if !can_reach_all(map, entries.iter().map(|&(cell, _)| cell), &portal.exits) {
                exit_paths.add_portal(map, portal, &entries, &mut taken);
            }
        }
        exit_paths.entries.sort_unstable();
        exit_paths
    }

    /// The only way on from `cell`, if it is on an exit path.
    pub fn direction(&self, cell: Cell) -> Option<Direction> {
        self.directions[cell]
    }

    pub fn entries(&self) -> &[(Cell, Direction)] {
        &self.entries
    }

    pub fn is_entry(&self, cell: Cell, direction: Direction) -> bool {
        self.entries.binary_search(&(cell, direction)).is_ok()
    }

    /// By how many cells a tour's length can change with the live exits.
    pub fn length_variation(&self) -> usize {
        self.length_variation
    }

    /// Adds the exit paths of `portal`. Does nothing unless all its exits can reach one merge cell.
    fn add_portal(
        &mut self,
        map: &Map,
        portal: &Portal,
        entries: &[(Cell, Direction)],
        taken: &mut CellSet,
    ) {
        let from_exits: Vec<_> =
            portal.exits.iter().map(|&exit| cheapest_paths(map, exit, taken)).collect();
        let farthest =
            |cell: Cell| from_exits.iter().try_fold(0, |most, it| Some(it[cell]?.0.max(most)));
        let candidates = map.size().cells().filter(|cell| !portal.exits.contains(cell));
        let Some((_, merge_cell)) =
            candidates.filter_map(|cell| Some((farthest(cell)?, cell))).min()
        else {
            return;
        };
        let to_merge_cell = cheapest_paths(map, merge_cell, taken);
        let mut lengths = Vec::new();
        for &exit in &portal.exits {
            let (mut cell, mut length) = (exit, 0);
            while let Some((_, direction)) = to_merge_cell[cell].filter(|_| cell != merge_cell) {
                self.directions[cell] = Some(direction);
                taken.insert(cell);
                (cell, length) = (map.landings(cell, direction)[0], length + 1);
            }
            lengths.push(length);
        }
        taken.insert(merge_cell);
        lengths.sort_unstable();
        self.length_variation += lengths[lengths.len() - 1] - lengths[0];
        // A head keeps its heading through a portal, so it cannot follow an exit path that begins
        // straight back.
        for &(cell, heading) in entries {
            let suits = |&exit: &Cell| self.directions[exit] != Some(heading.opposite());
            // The cell before the portal is one-way too, so that a body never blocks the way in.
            if portal.exits.iter().all(suits) && taken.insert(cell) {
                self.directions[cell] = Some(heading);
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

/// Dijkstra's algorithm: for each cell, the cost of the cheapest path to `start`, and that path's
/// first move.
fn cheapest_paths(map: &Map, start: Cell, taken: &CellSet) -> Grid<Option<(u32, Direction)>> {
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
            let along_wall = sides.contains(&Link::Blocked) && !at_portal;
            let cost = cost + if along_wall { 1 } else { OPEN_CELL_COST };
            if best[next].is_none() {
                heap.push(Reverse((cost, next, direction.opposite())));
            }
        }
    }
    best
}
