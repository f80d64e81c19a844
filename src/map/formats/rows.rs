//! The grid of a map file: rows of equal width, with a character for each cell.

use std::cmp::Reverse;

use super::lines::Line;
use super::{Cause, ReadError};
use crate::grid::{Grid, Size};
use crate::map::{Map, Sketch};

/// The rows read so far, with what each character stands for.
pub(super) struct Rows<'a, T> {
    meaning: fn(char) -> Option<T>,
    /// What to tell someone who typed a character with no meaning.
    legend: &'static str,
    rows: Vec<(Line<'a>, Vec<T>)>,
}

impl<'a, T: Copy> Rows<'a, T> {
    pub fn new(meaning: fn(char) -> Option<T>, legend: &'static str) -> Self {
        Self { meaning, legend, rows: Vec::new() }
    }

    pub fn push(&mut self, line: Line<'a>) -> Result<(), ReadError> {
        line.check_is_text()?;
        if self.rows.len() == Size::MAX_SIDE {
            return Err(line.error(0, Cause::TooTall));
        }
        let cells = line.text.chars().enumerate().map(|(x, found)| match (self.meaning)(found) {
            _ if x == Size::MAX_SIDE => Err(line.error(x, Cause::TooWide)),
            Some(cell) => Ok(cell),
            None => Err(line.error(x, Cause::UnknownCharacter { found, legend: self.legend })),
        });
        self.rows.push((line, cells.collect::<Result<_, _>>()?));
        Ok(())
    }

    /// The rows as one grid. If their widths differ, the commonest is taken to be meant.
    pub fn grid(&self) -> Result<Grid<T>, ReadError> {
        let as_wide = |width| self.rows.iter().filter(|(_, row)| row.len() == width).count();
        let model = self.rows.iter().min_by_key(|(_, row)| Reverse(as_wide(row.len())));
        let (model_line, expected) = model
            .map(|(line, row)| (line.number, row.len()))
            .ok_or(ReadError::of_file(Cause::NoGrid))?;
        if let Some((line, row)) = self.rows.iter().find(|(_, row)| row.len() != expected) {
            let cause = Cause::UnequalRows { width: row.len(), expected, model_line };
            return Err(line.error(row.len().min(expected), cause));
        }
        let size = Size::new(expected, self.rows.len()).expect("each row was checked");
        Ok(Grid::from_fn(size, |cell| {
            let (x, y) = size.xy(cell);
            self.rows[y as usize].1[x as usize]
        }))
    }

    /// Validates a sketch made from [`Self::grid`], and traces a problem back to the file.
    pub fn validate(&self, sketch: Sketch) -> Result<Map, ReadError> {
        let size = sketch.tiles.size();
        Map::new(sketch).map_err(|problem| {
            let (x, y) = problem.cell().map_or((0, 0), |cell| size.xy(cell));
            self.rows[y as usize].0.error(x as usize, Cause::Unsound(problem))
        })
    }
}
