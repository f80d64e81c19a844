//! What is seen of the map editor: its panel, and its marks on the board.

mod canvas;
pub mod level_form;
mod tools;

use std::ops::RangeInclusive;

use crate::grid::Size;
pub use canvas::show as canvas;
pub use tools::show as tools;

/// The widths and heights on offer.
pub const SIDES: RangeInclusive<usize> = 4..=Size::MAX_SIDE;
