//! The player's files: where they live, and how they are written so that nothing is lost.

pub mod catalogue;
mod folders;

pub use folders::Folders;
