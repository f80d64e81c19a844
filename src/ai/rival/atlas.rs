//! The map as flat tables: where each move lands, and how far each cell is from a target.

use crate::grid::{Cell, Direction};
use crate::map::{Link, Map};
use crate::rules::Round;

/// A cell's index, or the one past the last, which stands for every wall and solid edge.
pub(super) type Spot = u32;

/// The distance of a spot that has no way to the target.
pub(super) const FAR: u16 = u16::MAX;

const NO_GATE: u8 = u8::MAX;

pub(super) struct Atlas {
    /// Where each move lands, as the portals' exits stood at the last [`Atlas::update`].
    pub moves: Vec<[Spot; 4]>,
    /// The moves into portals with several exits.
    forks: Vec<(Cell, Direction)>,
    /// Where each move comes from, portals aside.
    origins: Vec<[Spot; 4]>,
    /// For each cell that a portal leads to, the place in `gates` of the cells it leads from.
    gate_of: Vec<u8>,
    gates: Vec<Vec<Spot>>,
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
            origins: vec![[wall as Spot; 4]; wall + 1],
            gate_of: vec![NO_GATE; wall + 1],
            gates: Vec::new(),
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
            Link::To(_) => return self.origins[first.index()][direction.index()] = spot(cell),
            Link::Fork(_) => self.forks.push((cell, direction)),
            Link::Jump(_) | Link::Blocked => {}
        }
        if self.gate_of[first.index()] == NO_GATE {
            landings.iter().for_each(|exit| self.gate_of[exit.index()] = self.gates.len() as u8);
            self.gates.push(Vec::new());
        }
        self.gates[usize::from(self.gate_of[first.index()])].push(spot(cell));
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
        let mut queue = Vec::with_capacity(self.moves.len());
        let mut gates_used = vec![false; self.gates.len()];
        queue.extend(targets.iter().copied().map(spot));
        queue.iter().chain(&[self.wall()]).for_each(|&target| distances[target as usize] = 0);
        let mut place = 0;
        while let Some(&here) = queue.get(place) {
            let distance = (distances[here as usize] + 1).min(FAR - 1);
            let mut reach = |&origin: &Spot| {
                if distances[origin as usize] == FAR {
                    distances[origin as usize] = distance;
                    queue.push(origin);
                }
            };
            self.origins[here as usize].iter().for_each(&mut reach);
            let gate = usize::from(self.gate_of[here as usize]);
            if gates_used.get_mut(gate).is_some_and(|used| !std::mem::replace(used, true)) {
                self.gates[gate].iter().for_each(reach);
            }
            place += 1;
        }
        distances[self.wall() as usize] = FAR;
        distances
    }
}
