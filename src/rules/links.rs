//! Where a move leads in a round: as on its map, but for what the round has put there.

use super::{Event, Round};
use crate::grid::{BreadthFirst, Cell, Direction};
use crate::map::{Link, PortalId, Tile};

impl Round {
    /// What a move from `cell` leads to. An added wall or a deadly item blocks it, and an apple
    /// with a [twin](Round::twin) makes it a jump.
    #[inline(always)]
    pub fn link(&self, cell: Cell, direction: Direction) -> Link {
        let link = self.map.link(cell, direction);
        // Most rounds have none of those, and their players' searches are spared the look-up.
        if !self.has_own_links || matches!(link, Link::To(next) if self.board.is_bare(next)) {
            return link;
        }
        self.own_link(cell, direction)
    }

    #[cold]
    #[inline(never)]
    fn own_link(&self, cell: Cell, direction: Direction) -> Link {
        match self.landing_past_walls(cell, direction).filter(|&it| !self.has_deadly_item(it)) {
            Some(landing) => match self.twin(landing) {
                Some(twin) => Link::Jump(twin.cell),
                None => self.map.link(cell, direction),
            },
            None => Link::Blocked,
        }
    }

    /// Where a head on `cell` would land in this step. `None` if the [link](Round::link) is
    /// blocked.
    #[inline(always)]
    pub fn landing(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        self.landing_of(self.link(cell, direction))
    }

    /// The map's landing, unless the round has walled up that or the portal to it.
    #[inline]
    pub(super) fn landing_past_walls(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        let link = self.map.link(cell, direction);
        let landing = self.landing_of(link).filter(|&it| !self.board.is_added_wall(it))?;
        (link == Link::To(landing) || self.is_open_ahead(cell, direction)).then_some(landing)
    }

    fn is_open_ahead(&self, cell: Cell, direction: Direction) -> bool {
        self.map.ahead(cell, direction).is_some_and(|ahead| !self.board.is_added_wall(ahead))
    }

    #[inline(always)]
    fn landing_of(&self, link: Link) -> Option<Cell> {
        match link {
            Link::To(landing) | Link::Jump(landing) => Some(landing),
            Link::Blocked => None,
            Link::Fork(portal) => Some(self.live_exit(portal)),
        }
    }

    /// The walls that this round has and its map has not, in the order of adding.
    #[inline]
    pub fn added_walls(&self) -> &[Cell] {
        self.board.added_walls()
    }

    /// Whether `cell` is a wall, of the map's or added.
    pub fn is_wall(&self, cell: Cell) -> bool {
        self.map.tile(cell) == Tile::Wall || self.board.is_added_wall(cell)
    }

    /// Turns a cell to wall for the rest of the round. An item there is lost, and a body slides
    /// out.
    pub fn add_wall(&mut self, cell: Cell) {
        if !self.is_wall(cell) {
            self.remove_item(cell);
            self.make_barren(cell);
            self.board.add_wall(cell);
            self.has_own_links = true;
            self.live_exits.forget();
            self.events.push(Event::WallAdded { cell });
        }
    }

    /// The cells that a walk from `starts` reaches, nearest first. A walk ignores bodies and
    /// headings, and may use any exit of any portal. Ties go to the earlier start.
    pub(super) fn walk(
        &self,
        starts: impl IntoIterator<Item = Cell>,
    ) -> impl Iterator<Item = Reached> {
        let mut search = BreadthFirst::new(self.map.size());
        for start in starts.into_iter().filter(|&start| !self.board.is_added_wall(start)) {
            search.push(start, (start, 0_u16));
        }
        // A portal may have thousands of entrances and exits, so its exits are queued only once.
        let mut portals_taken = [false; PortalId::COUNT];
        std::iter::from_fn(move || {
            let (cell, (start, steps)) = search.pop()?;
            for direction in Direction::ALL {
                match self.map.link(cell, direction) {
                    Link::To(_) => {}
                    _ if !self.is_open_ahead(cell, direction) => continue,
                    Link::Fork(id) if std::mem::replace(&mut portals_taken[id.index()], true) => {
                        continue;
                    }
                    _ => {}
                }
                for &next in self.map.landings(cell, direction) {
                    if !self.board.is_added_wall(next) {
                        let reached = (start, steps.saturating_add(1));
                        search.push(next, reached);
                        self.twin(next).into_iter().for_each(|it| search.push(it.cell, reached));
                    }
                }
            }
            Some(Reached { cell, start, steps: steps.into() })
        })
    }
}

/// A cell that [`Round::walk`] has come to.
pub(super) struct Reached {
    pub cell: Cell,
    /// The nearest of the starts, and the steps from there.
    pub start: Cell,
    pub steps: u64,
}
