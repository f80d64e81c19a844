//! The one score that stands for a board in the list of maps.

use super::{HighScore, ScoreKey, ScoreTable, Scores};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardBest<'a> {
    /// The top of the table that was asked about.
    TheseRules(&'a HighScore),
    /// The most points in any other table. Times to different goals cannot be compared.
    OtherRules(usize),
}

impl<'a> BoardBest<'a> {
    /// `None` if nobody has scored on the board of `key`.
    pub fn find(scores: &'a Scores, key: &ScoreKey) -> Option<Self> {
        if let Some(best) = scores.table(key).first() {
            return Some(Self::TheseRules(best));
        }
        let tables = scores.tables().iter().filter(|table| table.key().board == key.board);
        tables.flat_map(ScoreTable::scores).map(|it| it.score).max().map(Self::OtherRules)
    }
}
