//! A weight that changes as the board fills.

use super::occupancy::Occupancy;

/// Its values on a board that is empty, a third full, two thirds full and full. Those in use were
/// fitted to whole games on 30×30.
pub struct Weight(pub [i32; 4]);

impl Weight {
    /// The value for this snake, by linear interpolation between the two nearest.
    pub fn at(&self, occupancy: &Occupancy) -> i32 {
        let (thirds, floor) = (3 * occupancy.length(), occupancy.floor());
        let (index, path) = ((thirds / floor) as usize, thirds % floor);
        self.0[index] + (self.0[index + 1] - self.0[index]) * path / floor
    }
}
