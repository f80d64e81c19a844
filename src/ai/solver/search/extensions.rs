//! The cheapest few next moves into each cell.

use super::move_cost::Cost;
use crate::grid::{Cell, Direction, Grid, Size};
use crate::rules::Segment;

/// The most paths that reach one cell at one time.
const PATHS_PER_CELL: usize = 3;

/// One more move for a path. Its cost, parent and segment are packed so that the cheaper is the
/// smaller number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Extension(i64);

impl Extension {
    const NONE: Self = Self(i64::MAX);
    /// How many paths a layer may have.
    pub const MAX_PARENTS: usize = 1 << 14;

    #[inline]
    pub fn new(cost: Cost, parent: usize, to: Segment) -> Self {
        let rest = parent << 18 | to.heading.index() << 16 | to.cell.index();
        Self(i64::from(cost) << 32 | rest as i64)
    }

    /// The cost of the whole path.
    pub fn cost(self) -> Cost {
        (self.0 >> 32) as Cost
    }

    /// The index in its layer of the path that it extends.
    pub fn parent(self) -> usize {
        self.0 as u32 as usize >> 18
    }

    pub fn segment(self) -> Segment {
        let cell = Cell::from_index(usize::from(self.0 as u16));
        Segment { cell, heading: Direction::ALL[(self.0 >> 16) as usize & 3] }
    }
}

#[derive(Clone)]
pub struct Extensions {
    cheapest: Grid<[Extension; PATHS_PER_CELL]>,
    /// The cells that have any.
    cells: Vec<Cell>,
}

impl Extensions {
    pub fn new(size: Size) -> Self {
        Self { cheapest: Grid::filled(size, [Extension::NONE; PATHS_PER_CELL]), cells: Vec::new() }
    }

    /// Keeps `extension` if it is among the cheapest into its cell.
    #[inline]
    pub fn offer(&mut self, mut extension: Extension) {
        let cell = extension.segment().cell;
        let cheapest = &mut self.cheapest[cell];
        if cheapest[0] == Extension::NONE {
            self.cells.push(cell);
        }
        for kept in cheapest {
            (*kept, extension) = (extension.min(*kept), extension.max(*kept));
        }
    }

    /// Removes the extensions of each cell in turn, cheapest first.
    #[inline]
    pub fn drain(&mut self) -> impl Iterator<Item = (Cell, impl Iterator<Item = Extension>)> {
        self.cells.drain(..).map(|cell| {
            let kept =
                std::mem::replace(&mut self.cheapest[cell], [Extension::NONE; PATHS_PER_CELL]);
            (cell, kept.into_iter().take_while(|&extension| extension != Extension::NONE))
        })
    }
}
