//! What all the parts of one search for food share.

use super::timetable::Timetable;
use super::tolls::Tolls;
use crate::ai::solver::network::{Freedom, Network, Way};
use crate::grid::Cell;

pub struct Quest<'a> {
    pub network: &'a Network,
    pub freedom: Freedom,
    pub timetable: &'a Timetable,
    pub tolls: Tolls<'a>,
}

impl Quest<'_> {
    #[inline]
    pub fn ways_from(&self, cell: Cell) -> &[Way] {
        self.network.ways_from(cell, self.freedom)
    }

    #[inline]
    pub fn ways_into(&self, cell: Cell) -> &[Way] {
        self.network.ways_into(cell, self.freedom)
    }
}
