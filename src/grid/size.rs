//! A board's size, and the cells that it numbers.

use std::fmt;

use super::Direction;

/// A cell of a board, numbered in reading order. [`Size::xy`] gives its column and row.
///
/// ```
/// use coil::grid::{Cell, Size};
///
/// let cell = Cell::from_index(6);
/// assert_eq!(Size::new(4, 3)?.xy(cell), (2, 1));
/// # Ok::<(), coil::grid::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u16);

impl Cell {
    /// The cell that is `index`th in reading order.
    pub const fn from_index(index: usize) -> Self {
        debug_assert!(index <= u16::MAX as usize);
        Self(index as u16)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Width and height in cells, each from 1 to [`Size::MAX_SIDE`].
///
/// ```
/// use coil::grid::{Direction, Size};
///
/// let size = Size::new(4, 3)?;
/// let corner = size.cell(3, 0).unwrap();
/// assert_eq!(size.beside(corner, Direction::Down), size.cell(3, 1));
/// assert_eq!(size.beside(corner, Direction::Right), None);
/// assert_eq!(size.xy(size.wrapped(corner, Direction::Right)), (0, 0));
/// # Ok::<(), coil::grid::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u16,
    height: u16,
}

/// A width or height that no board can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a board is from 1 to {max} cells each way, not {width}x{height}", max = Size::MAX_SIDE)]
pub struct SizeError {
    width: usize,
    height: usize,
}

impl Size {
    pub const MAX_SIDE: usize = 256;

    pub fn new(width: usize, height: usize) -> Result<Self, SizeError> {
        let sides = 1..=Self::MAX_SIDE;
        if !sides.contains(&width) || !sides.contains(&height) {
            return Err(SizeError { width, height });
        }
        Ok(Self { width: width as u16, height: height as u16 })
    }

    pub const fn width(self) -> i32 {
        self.width as i32
    }

    pub const fn height(self) -> i32 {
        self.height as i32
    }

    /// How many cells the board has.
    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// The cell at column `x` and row `y`, if that is on the board.
    pub const fn cell(self, x: i32, y: i32) -> Option<Cell> {
        if x < 0 || y < 0 || x >= self.width() || y >= self.height() {
            return None;
        }
        Some(Cell((y * self.width() + x) as u16))
    }

    /// The column and row of `cell`.
    pub const fn xy(self, cell: Cell) -> (i32, i32) {
        ((cell.0 % self.width) as i32, (cell.0 / self.width) as i32)
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + Clone {
        (0..self.area()).map(Cell::from_index)
    }

    /// The next cell that way, unless `cell` is on that edge.
    pub const fn beside(self, cell: Cell, direction: Direction) -> Option<Cell> {
        let ((x, y), (dx, dy)) = (self.xy(cell), direction.offset());
        self.cell(x + dx, y + dy)
    }

    /// The next cell that way, coming back in on the far side past an edge.
    pub const fn wrapped(self, cell: Cell, direction: Direction) -> Cell {
        let ((x, y), (dx, dy)) = (self.xy(cell), direction.offset());
        let x = (x + dx).rem_euclid(self.width());
        let y = (y + dy).rem_euclid(self.height());
        Cell((y * self.width() + x) as u16)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
