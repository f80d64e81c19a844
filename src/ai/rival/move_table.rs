//! The map as flat tables: where each move lands, and how far each cell is from a target.

use crate::grid::{BreadthFirst, Cell, Direction, Grid};
use crate::map::{Link, Map};
use crate::rules::{Round, TwistKind};

/// A cell's index, or the one past the last, which stands for every wall and solid edge.
pub(super) type CellIndex = u32;

/// The distance of a cell that has no way to the target.
pub(super) const UNREACHABLE: u16 = u16::MAX;

/// Lets a search look a move up with no branch for walls, edges or portals.
pub(super) struct MoveTable {
    /// Where each move lands, as the board lay at the last [`MoveTable::update`].
    pub moves: Vec<[CellIndex; 4]>,
    /// The moves into portals with several exits.
    forks: Vec<(Cell, Direction)>,
    /// The cell that each move comes from, portals aside. Where there is none, the cell itself.
    origins: Grid<[Cell; 4]>,
    /// For each cell that a portal leads to, that portal's index in `portal_origins`.
    portal_into: Grid<Option<u8>>,
    /// For each portal, the cells from which a move enters it. A two-way portal counts as two.
    portal_origins: Vec<Vec<Cell>>,
    /// How many of the round's added walls the tables have.
    added_walls: usize,
    /// The toadstools and `warp` apples at the last update.
    items: Vec<Cell>,
}

pub(super) fn index_of(cell: Cell) -> CellIndex {
    cell.index() as CellIndex
}

impl MoveTable {
    pub fn new(map: &Map) -> Self {
        let wall = map.size().area();
        let mut move_table = Self {
            moves: vec![[wall as CellIndex; 4]; wall + 1],
            forks: Vec::new(),
            origins: Grid::from_fn(map.size(), |cell| [cell; 4]),
            portal_into: Grid::filled(map.size(), None),
            portal_origins: Vec::new(),
            added_walls: 0,
            items: Vec::new(),
        };
        for cell in map.size().cells() {
            for direction in Direction::ALL {
                move_table.add_move(map, cell, direction);
            }
        }
        move_table
    }

    fn add_move(&mut self, map: &Map, cell: Cell, direction: Direction) {
        let landings = map.landings(cell, direction);
        let Some(&first) = landings.first() else { return };
        self.moves[cell.index()][direction.index()] = index_of(first);
        match map.link(cell, direction) {
            Link::Blocked => {}
            Link::To(next) => self.origins[next][direction.index()] = cell,
            Link::Jump(_) => self.add_portal_move(cell, landings),
            Link::Fork(_) => {
                self.add_portal_move(cell, landings);
                self.forks.push((cell, direction));
            }
        }
    }

    fn add_portal_move(&mut self, from: Cell, exits: &[Cell]) {
        if let Some(portal) = self.portal_into[exits[0]] {
            self.portal_origins[usize::from(portal)].push(from);
        } else {
            let portal = self.portal_origins.len() as u8;
            exits.iter().for_each(|&exit| self.portal_into[exit] = Some(portal));
            self.portal_origins.push(vec![from]);
        }
    }

    /// The index on which every blocked move lands.
    pub fn wall(&self) -> CellIndex {
        self.moves.len() as CellIndex - 1
    }

    /// Points the portals with several exits at their live ones, and follows the twists' changes.
    pub fn update(&mut self, round: &Round) {
        if !round.rules().twists.is_empty() {
            self.follow_twists(round);
        }
        for &(cell, direction) in &self.forks {
            let exit = round.landing(cell, direction).map_or(self.wall(), index_of);
            self.moves[cell.index()][direction.index()] = exit;
        }
    }

    /// Looks up again the moves into each new wall, and each item that blocks or redirects a head.
    fn follow_twists(&mut self, round: &Round) {
        let twists = round.rules().twists;
        let mut changed = round.added_walls()[self.added_walls..].to_vec();
        self.added_walls += changed.len();
        for &wall in &changed {
            (self.origins[wall], self.portal_into[wall]) = ([wall; 4], None);
        }
        if twists.has(TwistKind::POISON) || twists.has(TwistKind::WARP) {
            changed.append(&mut self.items);
            self.items.extend(round.items().map(|(cell, _)| cell));
            changed.extend(&self.items);
        }
        if changed.is_empty() {
            return;
        }
        let map = round.map();
        let beside = |&cell: &Cell| Direction::ALL.map(|way| map.ahead(cell, way));
        let into_portals = self.portal_origins.iter().flatten().copied();
        let wall = self.wall();
        for cell in changed.iter().flat_map(beside).flatten().chain(into_portals) {
            self.moves[cell.index()] =
                Direction::ALL.map(|way| round.landing(cell, way).map_or(wall, index_of));
        }
    }

    /// The steps from each cell to the nearest of `targets`, ignoring bodies, by a breadth-first
    /// search backward from them. A portal counts as using its best exit, as it does for the
    /// nearest food.
    pub fn distances_to(&self, targets: &[Cell]) -> Vec<u16> {
        self.distances_within(targets, usize::MAX).0
    }

    /// The same for only the nearest `max_cells`. If that leaves cells out, it also gives the least
    /// distance that they can have.
    pub fn distances_within(
        &self,
        targets: &[Cell],
        mut max_cells: usize,
    ) -> (Vec<u16>, Option<u16>) {
        let mut distances = vec![UNREACHABLE; self.moves.len()];
        let mut portals_taken = vec![false; self.portal_origins.len()];
        let mut search = BreadthFirst::new(self.origins.size());
        targets.iter().for_each(|&target| search.push(target, 0));
        while let Some((cell, distance)) = search.pop() {
            if max_cells == 0 {
                return (distances, Some(distance));
            }
            max_cells -= 1;
            distances[cell.index()] = distance;
            let farther = (distance + 1).min(UNREACHABLE - 1);
            for origin in self.origins[cell] {
                search.push(origin, farther);
            }
            if let Some(portal) = self.portal_into[cell].map(usize::from)
                && !portals_taken[portal]
            {
                portals_taken[portal] = true;
                self.portal_origins[portal].iter().for_each(|&origin| search.push(origin, farther));
            }
        }
        (distances, None)
    }
}
