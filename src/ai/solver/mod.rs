//! The player that never dies and fills the board.
