//! Which exit a portal with several of them uses: the one nearest to food.

use std::sync::OnceLock;

use super::Round;
use crate::grid::{BreadthFirst, Cell, Direction};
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
            ref exits => {
                let first_open = || self.open_exits(exits).next();
                self.nearest_to_food(exits).or_else(first_open).unwrap_or(exits[0])
            }
        })
    }

    fn open_exits(&self, exits: &[Cell]) -> impl Iterator<Item = Cell> {
        exits.iter().copied().filter(|&exit| !self.board.is_added_wall(exit))
    }

    /// The exit with the shortest way to food, by a breadth-first search from all exits at once.
    /// A tie goes to the first in reading order.
    fn nearest_to_food(&self, exits: &[Cell]) -> Option<Cell> {
        let is_open = |cell| !self.board.is_added_wall(cell);
        let mut search = BreadthFirst::new(self.map.size());
        self.open_exits(exits).for_each(|exit| search.push(exit, exit));
        // A portal may have thousands of entrances and exits, so its exits are queued only once.
        let mut portals_taken = [false; PortalId::COUNT];
        while let Some((cell, exit)) = search.pop() {
            if self.has_food(cell) {
                return Some(exit);
            }
            for direction in Direction::ALL {
                match self.map.link(cell, direction) {
                    Link::To(next) | Link::Jump(next) if is_open(next) => search.push(next, exit),
                    Link::Fork(id) if !portals_taken[id.index()] => {
                        portals_taken[id.index()] = true;
                        self.open_exits(&self.map.portal(id).exits)
                            .for_each(|next| search.push(next, exit));
                    }
                    _ => {}
                }
            }
        }
        None
    }
}
