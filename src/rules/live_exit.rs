//! Which exit a portal with several of them uses: the one nearest to food.

use std::sync::OnceLock;

use super::Round;
use crate::grid::Cell;
use crate::map::{Map, PortalId};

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

    /// The exit with the shortest walk to food. A tie goes to the first in reading order.
    fn nearest_to_food(&self, exits: &[Cell]) -> Option<Cell> {
        // With no food, the walk would cover the whole board.
        self.food().first()?;
        self.walk(exits.iter().copied()).find(|it| self.has_food(it.cell)).map(|it| it.start)
    }
}
