//! A weight that changes as the board fills.

use super::timetable::Timetable;

/// Its values on a board that is empty, a third full, two thirds full and full. Those in use were
/// fitted to whole games on 30×30.
pub struct Curve(pub [i32; 4]);

impl Curve {
    /// The value for this snake, on the straight line between the two nearest.
    pub fn at(&self, timetable: &Timetable) -> i32 {
        let (thirds, floor) = (3 * timetable.length(), timetable.floor());
        let (index, past) = ((thirds / floor) as usize, thirds % floor);
        self.0[index] + (self.0[index + 1] - self.0[index]) * past / floor
    }
}
