//! Where to wait when an opponent will get the food first: the cell that is best placed for the
//! next food.

use super::move_table::MoveTable;
use crate::ai::large_floor;
use crate::grid::{Cell, Grid, Size};
use crate::map::Edges;
use crate::rules::Round;

const LANDMARKS: usize = 32;

/// The steps from each cell to a few landmarks, which stand for where the next food may grow.
pub(super) enum WaitingSpots {
    Searched(Grid<[u16; LANDMARKS]>),
    /// On a large floor: Manhattan distances, in a part for each column and one for each row.
    Estimated {
        size: Size,
        columns: Vec<[u16; LANDMARKS]>,
        rows: Vec<[u16; LANDMARKS]>,
    },
}

impl WaitingSpots {
    pub fn new(round: &Round, move_table: &MoveTable) -> Self {
        let (size, landmarks) = (round.map().size(), landmarks(round));
        if large_floor::is_large(round) {
            let (xs, ys): (Vec<_>, Vec<_>) = landmarks.iter().map(|&cell| size.xy(cell)).unzip();
            let edges = round.map().edges();
            let (columns, rows) = (gaps(&xs, size.width(), edges), gaps(&ys, size.height(), edges));
            return Self::Estimated { size, columns, rows };
        }
        let mut steps = Grid::filled(size, [0; LANDMARKS]);
        for (landmark, cell) in landmarks.into_iter().enumerate() {
            for (from, distance) in size.cells().zip(move_table.distances_to(&[cell])) {
                steps[from][landmark] = distance;
            }
        }
        Self::Searched(steps)
    }

    /// How many more landmarks a head on `spot` would reach first than one on `opponent`.
    pub fn advantage(&self, spot: Cell, opponent: Cell) -> i16 {
        let (own, other) = (self.steps_from(spot), self.steps_from(opponent));
        let distances = own.iter().zip(&other);
        distances.map(|(own, other)| i16::from(own < other) - i16::from(own > other)).sum()
    }

    #[inline]
    fn steps_from(&self, cell: Cell) -> [u16; LANDMARKS] {
        match self {
            Self::Searched(steps) => steps[cell],
            Self::Estimated { size, columns, rows } => {
                let (x, y) = size.xy(cell);
                let (across, down) = (&columns[x as usize], &rows[y as usize]);
                std::array::from_fn(|landmark| across[landmark] + down[landmark])
            }
        }
    }
}

/// One from each band of rows, in columns that the golden ratio spreads evenly.
fn landmarks(round: &Round) -> Vec<Cell> {
    let (size, mut fertile) = (round.map().size(), round.fertile().iter().collect::<Vec<_>>());
    let (count, bands) = (fertile.len(), LANDMARKS.min(fertile.len()));
    let pick = |landmark: usize| {
        let band = &mut fertile[landmark * count / bands..(landmark + 1) * count / bands];
        let index = (landmark * 13 % 21 * 2 + 1) * band.len() / 42;
        *band.select_nth_unstable_by_key(index, |&cell| size.xy(cell)).1
    };
    (0..bands).map(pick).collect()
}

/// For each place along a side, how far it is to each of `landmarks` along that side.
fn gaps(landmarks: &[i32], side: i32, edges: Edges) -> Vec<[u16; LANDMARKS]> {
    let gap = |from: i32, to: &i32| match (edges, (from - to).abs()) {
        (Edges::Wrap, gap) => gap.min(side - gap) as u16,
        (Edges::Solid, gap) => gap as u16,
    };
    let from = |at| std::array::from_fn(|index| landmarks.get(index).map_or(0, |to| gap(at, to)));
    (0..side).map(from).collect()
}
