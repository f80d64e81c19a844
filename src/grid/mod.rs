//! Cells, directions and sizes, tables that are indexed by cell, and a search over cells.

mod breadth_first;
mod cell_set;
mod direction;
mod size;
mod table;

pub(crate) use breadth_first::BreadthFirst;
pub use cell_set::CellSet;
pub use direction::Direction;
pub use size::{Cell, Size, SizeError};
pub use table::Grid;
