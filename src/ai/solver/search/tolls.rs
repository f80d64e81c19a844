//! What a move costs: its step, and tolls for the harm that it does to later meals.
//!
//! A body is a wall for as long as it lies there. Two tolls keep that wall short and open:
//!
//! - **Crossings.** The first pass over a crossing settles which way the second must go. A move
//!   pays for the time that it adds to this, so running back beside itself is nearly free.
//! - **Islands.** A move that closes a ring shuts cells in until the tail opens it. Food may grow
//!   there at every meal until then, so the toll grows with the square of the ring's life.

use super::curve::Curve;
use super::timetable::{Time, Timetable};
use crate::ai::solver::network::{Face, Kind, Way};
use crate::grid::Cell;

/// Steps, in 64ths.
pub type Cost = i32;
pub const STEP: Cost = 64;

/// For settling a crossing that was open.
const CROSSING: Curve = Curve([80, 160, 100, 95]);
/// How many 64ths of that are waived if the body has only just passed there.
const REBATE: Curve = Curve([70, 84, 96, 68]);
/// For four steps of an island's life.
const ISLAND: Curve = Curve([12, 35, 75, 36]);
/// For the square of its life, over sixteen times the free cells.
const ISLAND_SQUARED: Curve = Curve([70, 80, 55, 14]);
/// For leaving the streets, on top of the toll for a crossing.
const OFF_STREET: Cost = 4 * STEP;
/// All that a short snake pays for a crossing, or for leaving the streets.
const SHORT: Cost = 12;
/// No ring costs more, so that sums cannot overflow.
const DEAREST: i64 = 1 << 18;

/// What a path has done so far.
pub trait Past {
    fn covers(&self, cell: Cell) -> bool;
    fn touches(&self, face: Face) -> bool;
}

/// The tolls for one search.
pub struct Tolls<'a> {
    timetable: &'a Timetable,
    crossing: Cost,
    /// In 1024ths, for each step that the crossing is settled anyway.
    rebate: Cost,
    off_street: Cost,
    /// In 65536ths, for an island's life and for its square.
    island: [i64; 2],
    /// Scatters small tolls over the cells, unless it is 0.
    whim: u32,
}

impl<'a> Tolls<'a> {
    pub fn new(timetable: &'a Timetable, whim: Option<u32>) -> Self {
        let short = timetable.is_roomy();
        let crossing = if short { SHORT } else { CROSSING.at(timetable) };
        let squared = (ISLAND_SQUARED.at(timetable) << 12) / (timetable.free() + 16);
        Self {
            timetable,
            crossing,
            rebate: 16 * crossing * REBATE.at(timetable) / timetable.length(),
            off_street: if short { crossing } else { crossing + OFF_STREET },
            island: [ISLAND.at(timetable) << 14, squared.max(1)].map(i64::from),
            whim: whim.unwrap_or(0).wrapping_mul(0x9e37_79b9),
        }
    }

    /// The cost of taking `way` at `time`, on a path that will reach food at `meal`.
    #[inline]
    pub fn price(&self, way: &Way, time: Time, meal: Time, past: &impl Past) -> Cost {
        let (timetable, length) = (self.timetable, self.timetable.length());
        let toll = match way.kind {
            Kind::Plain => 0,
            Kind::OffStreet | Kind::Fork => self.off_street,
            Kind::Crossing { other, .. } if past.covers(other) => 0,
            Kind::Crossing { other, touches } => {
                let settled = timetable.clear()[other];
                let rebate = ((settled - time).clamp(0, length) * self.rebate) >> 10;
                let opens =
                    if past.touches(touches) { time + length } else { timetable.touched(touches) };
                let mut toll = self.crossing - rebate;
                if opens > settled.max(meal) {
                    toll += self.island(opens - meal) - self.island(settled - meal);
                }
                toll
            }
        };
        STEP + toll + (self.whim.wrapping_mul(way.to.index() as u32) >> 24) as Cost
    }

    #[inline]
    fn island(&self, life: Time) -> Cost {
        let life = i64::from(life.max(0));
        ((life * (self.island[0] + life * self.island[1])) >> 16).min(DEAREST) as Cost
    }
}
