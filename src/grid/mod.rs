//! Cells, directions and sizes, and the tables that are indexed by cell.

mod cell_set;
mod direction;
mod size;
mod table;

pub use cell_set::CellSet;
pub use direction::Direction;
pub use size::{Cell, Size, SizeError};
pub use table::Grid;
