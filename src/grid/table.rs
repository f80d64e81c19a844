//! A value for every cell of a board.

use std::ops::{Index, IndexMut};

use super::{Cell, Size};

/// A table indexed by [`Cell`].
///
/// ```
/// use coil::grid::{Grid, Size};
///
/// let size = Size::new(4, 3)?;
/// let cell = size.cell(2, 1).unwrap();
/// let mut visits = Grid::filled(size, 0);
/// visits[cell] += 1;
/// assert_eq!(visits.iter().find(|(_, count)| **count > 0), Some((cell, &1)));
/// # Ok::<(), coil::grid::SizeError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    size: Size,
    values: Vec<T>,
}

impl<T> Grid<T> {
    pub fn filled(size: Size, value: T) -> Self
    where
        T: Clone,
    {
        Self { size, values: vec![value; size.area()] }
    }

    pub fn from_fn(size: Size, value: impl FnMut(Cell) -> T) -> Self {
        Self { size, values: size.cells().map(value).collect() }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn fill(&mut self, value: T)
    where
        T: Clone,
    {
        self.values.fill(value);
    }

    /// Every value, in reading order.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// Every cell with its value, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, &T)> {
        self.size.cells().zip(&self.values)
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.values[cell.index()]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.values[cell.index()]
    }
}
