//! The map as flat tables: where each move lands, and how far each cell is from a target.

use crate::grid::{BreadthFirst, Cell, Direction, Grid};
use crate::map::{Link, Map};
use crate::rules::Round;

/// A cell's index, or the one past the last, which stands for every wall and solid edge.
pub(super) type Spot = u32;

/// The distance of a spot that has no way to the target.
pub(super) const FAR: u16 = u16::MAX;

pub(super) struct Atlas {
    /// Where each move lands, as the portals' exits stood at the last [`Atlas::update`].
    pub moves: Vec<[Spot; 4]>,
    /// The moves into portals with several exits.
    forks: Vec<(Cell, Direction)>,
    /// The cell that each move comes from, portals aside. Where there is none, the cell itself.
    origins: Grid<[Cell; 4]>,
    /// For each cell that a portal leads to, that portal's index in `portal_origins`.
    portal_into: Grid<Option<u8>>,
    /// For each portal, the cells from which a move enters it. A two-way portal counts as two.
    portal_origins: Vec<Vec<Cell>>,
}

pub(super) fn spot(cell: Cell) -> Spot {
    cell.index() as Spot
}

impl Atlas {
    pub fn new(map: &Map) -> Self {
        let wall = map.size().area();
        let mut atlas = Self {
            moves: vec![[wall as Spot; 4]; wall + 1],
            forks: Vec::new(),
            origins: Grid::from_fn(map.size(), |cell| [cell; 4]),
            portal_into: Grid::filled(map.size(), None),
            portal_origins: Vec::new(),
        };
        for cell in map.size().cells() {
            for direction in Direction::ALL {
                atlas.add_move(map, cell, direction);
            }
        }
        atlas
    }

    fn add_move(&mut self, map: &Map, cell: Cell, direction: Direction) {
        let landings = map.landings(cell, direction);
        let Some(&first) = landings.first() else { return };
        self.moves[cell.index()][direction.index()] = spot(first);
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

    pub fn wall(&self) -> Spot {
        self.moves.len() as Spot - 1
    }

    /// Points the portals with several exits at their live ones.
    pub fn update(&mut self, round: &Round) {
        for &(cell, direction) in &self.forks {
            let exit = round.landing(cell, direction).map_or(self.wall(), spot);
            self.moves[cell.index()][direction.index()] = exit;
        }
    }

    /// The steps from each spot to the nearest of `targets`, ignoring bodies. A portal counts as
    /// using its best exit, as it does for the nearest food.
    pub fn distances_to(&self, targets: &[Cell]) -> Vec<u16> {
        let mut distances = vec![FAR; self.moves.len()];
        let mut portals_taken = vec![false; self.portal_origins.len()];
        let mut search = BreadthFirst::new(self.origins.size());
        targets.iter().for_each(|&target| search.push(target, 0));
        while let Some((cell, distance)) = search.pop() {
            distances[cell.index()] = distance;
            let farther = (distance + 1).min(FAR - 1);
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
        distances
    }
}
