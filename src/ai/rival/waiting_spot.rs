//! Where to wait when an opponent will get the food first: the cell that is best placed for the
//! next food.

use super::move_table::MoveTable;
use crate::grid::{Cell, Grid};
use crate::rules::Round;

const LANDMARKS: usize = 32;

/// The steps from each cell to a few landmarks, which stand for where the next food may grow.
pub(super) struct WaitingSpots(Grid<[u16; LANDMARKS]>);

impl WaitingSpots {
    pub fn new(round: &Round, move_table: &MoveTable) -> Self {
        let (size, mut fertile) = (round.map().size(), round.fertile().iter().collect::<Vec<_>>());
        let mut steps = Grid::filled(size, [0; LANDMARKS]);
        let count = fertile.len();
        for landmark in 0..LANDMARKS.min(count) {
            // One from each band of rows, in columns that the golden ratio spreads evenly.
            let bands = LANDMARKS.min(count);
            let band = &mut fertile[landmark * count / bands..(landmark + 1) * count / bands];
            let index = (landmark * 13 % 21 * 2 + 1) * band.len() / 42;
            let (_, &mut cell, _) = band.select_nth_unstable_by_key(index, |&cell| size.xy(cell));
            for (from, distance) in size.cells().zip(move_table.distances_to(&[cell])) {
                steps[from][landmark] = distance;
            }
        }
        Self(steps)
    }

    /// How many more landmarks a head on `spot` would reach first than one on `opponent`.
    pub fn advantage(&self, spot: Cell, opponent: Cell) -> i16 {
        let distances = self.0[spot].iter().zip(&self.0[opponent]);
        distances.map(|(own, other)| i16::from(own < other) - i16::from(own > other)).sum()
    }
}
