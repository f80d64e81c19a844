//! Where to wait once a race is lost: wherever is best placed for the next one.

use super::atlas::Atlas;
use crate::grid::{Cell, Grid};
use crate::rules::Round;

const LANDMARKS: usize = 32;

/// The steps from each cell to a few landmarks, which stand for where the next food may grow.
pub(super) struct Posts(Grid<[u16; LANDMARKS]>);

impl Posts {
    pub fn new(round: &Round, atlas: &Atlas) -> Self {
        let (size, mut fertile) = (round.map().size(), round.fertile().iter().collect::<Vec<_>>());
        let mut steps = Grid::filled(size, [0; LANDMARKS]);
        let count = fertile.len();
        for landmark in 0..LANDMARKS.min(count) {
            // One from each band of rows, in columns that the golden ratio spreads evenly.
            let bands = LANDMARKS.min(count);
            let band = &mut fertile[landmark * count / bands..(landmark + 1) * count / bands];
            let place = (landmark * 13 % 21 * 2 + 1) * band.len() / 42;
            let (_, &mut cell, _) = band.select_nth_unstable_by_key(place, |&cell| size.xy(cell));
            for (from, distance) in size.cells().zip(atlas.distances_to(&[cell])) {
                steps[from][landmark] = distance;
            }
        }
        Self(steps)
    }

    /// How many more landmarks a head on `post` would reach first than one on `opponent`.
    pub fn advantage(&self, post: Cell, opponent: Cell) -> i16 {
        let races = self.0[post].iter().zip(&self.0[opponent]);
        races.map(|(own, other)| i16::from(own < other) - i16::from(own > other)).sum()
    }
}
