//! Which exit a portal with several of them uses: the one nearest to food.

use std::collections::VecDeque;
use std::sync::OnceLock;

use super::Round;
use crate::grid::{Cell, CellSet, Direction};
use crate::map::{Link, Map, PortalId};

/// Each portal's live exit, by letter: found when first asked for, and kept until food changes.
#[derive(Clone, Debug)]
pub(super) struct LiveExits(Vec<OnceLock<Cell>>);

impl LiveExits {
    pub fn new(map: &Map) -> Self {
        let letters = map.portals().last().map_or(0, |portal| portal.id.index() + 1);
        Self(vec![OnceLock::new(); letters])
    }

    pub fn forget(&mut self) {
        self.0.fill(OnceLock::new());
    }
}

impl Round {
    /// Where a head that enters this one-way portal of the map lands, as the food lies now.
    pub fn live_exit(&self, portal: PortalId) -> Cell {
        *self.live_exits.0[portal.index()].get_or_init(|| match self.map.portal(portal).exits[..] {
            [only] => only,
            ref exits => self.nearest_to_food(exits).unwrap_or(exits[0]),
        })
    }

    /// A breadth-first walk from all exits at once. The queue keeps their reading order within
    /// each distance, so a tie goes to the first.
    fn nearest_to_food(&self, exits: &[Cell]) -> Option<Cell> {
        let mut seen = CellSet::new(self.map.size());
        let mut forks_taken = [false; PortalId::COUNT];
        let mut queue: VecDeque<_> =
            exits.iter().filter(|&&exit| seen.insert(exit)).map(|&exit| (exit, exit)).collect();
        while let Some((cell, exit)) = queue.pop_front() {
            if self.has_food(cell) {
                return Some(exit);
            }
            for direction in Direction::ALL {
                if let Link::Fork(id) = self.map.link(cell, direction)
                    && std::mem::replace(&mut forks_taken[id.index()], true)
                {
                    continue;
                }
                let landings = self.map.landings(cell, direction).iter();
                queue.extend(landings.filter(|&&next| seen.insert(next)).map(|&next| (next, exit)));
            }
        }
        None
    }
}
