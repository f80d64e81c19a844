//! Where a twist may put a wall, a toadstool or a snake without being unfair.

use super::{FoodSource, Purpose, Round};
use crate::grid::{Cell, CellSet, Size};

/// Nothing deadly appears this near to a head.
const SAFE_STEPS: u64 = 3;

impl Round {
    /// The living heads, and the places where snakes are about to come back.
    pub(super) fn heads_and_comebacks(&self) -> Vec<Cell> {
        let heads = self.living.map(|seat| self.snake(seat).head());
        heads.chain(self.waiting.filter_map(|seat| Some(self.comeback(seat)?.start.cell))).collect()
    }

    /// The free cells that are no portal's exit, and that no head can reach in three steps.
    pub(super) fn cells_clear_of_heads(&self) -> CellSet {
        let mut cells = self.free().clone();
        let near = self.walk(self.heads_and_comebacks()).take_while(|it| it.steps <= SAFE_STEPS);
        let exits = self.map.portals().iter().flat_map(|portal| portal.exits.iter().copied());
        near.map(|it| it.cell).chain(exits).for_each(|cell| cells.remove(cell));
        cells
    }

    /// Those of `cells` with harmless, fertile floor on all eight sides. That floor is a loop, so
    /// an obstacle in its middle can neither seal anything off nor make a dead end.
    pub(super) fn open_among(&self, cells: &CellSet) -> CellSet {
        let size = self.map.size();
        let mut floor = self.fertile().clone();
        let deadly = self.board.non_food().iter().filter(|&&cell| self.has_deadly_item(cell));
        deadly.for_each(|&cell| floor.remove(cell));
        let mut open = floor.eroded(size);
        open.retain_all(cells);
        open
    }

    /// Where an obstacle may appear: open cells that are clear of heads.
    pub(super) fn obstacle_sites(&self) -> CellSet {
        self.open_among(&self.cells_clear_of_heads())
    }

    /// Where a head may be put down, from the best choice to the worst.
    pub(super) fn landing_sites(&self) -> Vec<CellSet> {
        let clear = self.cells_clear_of_heads();
        vec![self.open_among(&clear), clear, self.free().clone()]
    }

    /// Picks a cell from the first of `choices` that has any, and takes it out of them all.
    pub(super) fn pick_site(
        &mut self,
        purpose: Purpose,
        choices: &mut [CellSet],
        source: &mut dyn FoodSource,
    ) -> Option<Cell> {
        let among = choices.iter().find(|cells| !cells.is_empty())?;
        let cell = self.pick_cell(purpose, Some(among), source)?;
        choices.iter_mut().for_each(|cells| cells.remove(cell));
        Some(cell)
    }
}

/// The cells of the board that are at most `reach` columns and rows from `middle`.
pub(super) fn square_around(size: Size, middle: Cell, reach: i32) -> impl Iterator<Item = Cell> {
    let (x, y) = size.xy(middle);
    let row = move |y| (x - reach..=x + reach).filter_map(move |x| size.cell(x, y));
    (y - reach..=y + reach).flat_map(row)
}
