//! Portals and the letters that name them.

use std::fmt;

use super::Problem;
use crate::grid::Cell;

/// A portal's letter, from `A` to `U`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PortalId(u8);

impl PortalId {
    /// The letters stop short of `V`, because `v` is a start that heads down.
    pub const COUNT: usize = 21;

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).map(Self)
    }

    /// The portal that a capital or small letter stands for.
    pub fn from_letter(letter: char) -> Option<Self> {
        let capital = letter.to_ascii_uppercase();
        ('A'..='U').contains(&capital).then(|| Self(capital as u8 - b'A'))
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn entrance_letter(self) -> char {
        (b'A' + self.0).into()
    }

    pub fn exit_letter(self) -> char {
        (b'a' + self.0).into()
    }
}

impl fmt::Display for PortalId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.entrance_letter().fmt(f)
    }
}

/// All the cells that share a portal's letter, in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Portal {
    pub id: PortalId,
    pub entrances: Vec<Cell>,
    /// Empty for a two-way portal, where a snake lands on the other entrance.
    pub exits: Vec<Cell>,
}

impl Portal {
    pub(super) fn new(id: PortalId) -> Self {
        Self { id, entrances: Vec::new(), exits: Vec::new() }
    }

    pub fn is_two_way(&self) -> bool {
        self.exits.is_empty() && self.entrances.len() == 2
    }

    /// Where a head that enters at `entrance` may land.
    pub fn landings(&self, entrance: Cell) -> &[Cell] {
        if self.is_two_way() {
            std::slice::from_ref(&self.entrances[usize::from(self.entrances[0] == entrance)])
        } else {
            &self.exits
        }
    }

    pub(super) fn problem(&self) -> Option<Problem> {
        match (self.entrances.first(), self.exits.first()) {
            (Some(&cell), None) if !self.is_two_way() => Some(Problem::NoExit(self.id, cell)),
            (None, Some(&cell)) => Some(Problem::NoEntrance(self.id, cell)),
            _ => None,
        }
    }
}
