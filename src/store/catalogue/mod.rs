//! The maps that a player can choose from.
