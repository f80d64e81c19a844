//! The grid of a map file: rows of equal width, with a character for each cell.

use std::cmp::Reverse;

use super::layout::{self, Row, Spaces};
use super::lines::Line;
use super::{Cause, ReadError, prose};
use crate::grid::{Grid, Size};
use crate::map::{Edges, Map, Problem, Sketch, Tile};

/// From this many cells, a portal letter with no partner was probably meant as walls or floor.
const MANY_CELLS: usize = 5;

/// How a format writes its grid.
pub(super) struct Syntax {
    pub tile_for: fn(char) -> Option<Tile>,
    /// What to tell someone who typed a character with no meaning.
    pub legend: &'static str,
    pub spaces: Spaces,
}

/// A grid, and the rows of the file that it came from.
pub(super) struct Rows<'a> {
    pub tiles: Grid<Tile>,
    rows: Vec<Row<'a>>,
}

impl<'a> Rows<'a> {
    /// Reads `lines`, which are the grid and blank lines. `settings` are the file's other lines.
    pub fn read(lines: &[Line<'a>], settings: &[Line], syntax: &Syntax) -> Result<Self, ReadError> {
        for (index, line) in lines.iter().filter(|line| !line.is_blank()).enumerate() {
            line.check_is_text()?;
            if index == Size::MAX_SIDE {
                return Err(line.error(0, Cause::TooTall));
            }
        }
        let rows = layout::rows(lines, settings, syntax.spaces)?;
        if let Some(row) = rows.get(Size::MAX_SIDE) {
            return Err(row.error(0, Cause::TooTall));
        }
        let cells: Vec<_> = rows.iter().map(|&row| tiles(row, syntax)).collect::<Result<_, _>>()?;
        let size =
            Size::new(common_width(&rows, &cells)?, rows.len()).expect("each row was checked");
        let tiles = Grid::from_fn(size, |cell| {
            let (x, y) = size.xy(cell);
            cells[y as usize][x as usize]
        });
        Ok(Self { tiles, rows })
    }

    /// As [`Self::read`], for lines that may have a title or a remark above and below the grid.
    pub fn read_among_prose(
        lines: &[Line<'a>],
        settings: &[Line],
        syntax: &Syntax,
    ) -> Result<Self, ReadError> {
        let grid = prose::trim(lines, syntax.tile_for);
        if grid.len() < lines.len()
            && let Ok(all) = Self::read(lines, settings, syntax)
            && all.sketch("", "", Edges::default()).problems().is_empty()
        {
            // The lines that looked like words are valid rows, whose letters are portals.
            return Ok(all);
        }
        Self::read(grid, settings, syntax).map_err(|error| {
            let is_prose = |line: &Line| {
                line.number == error.line && prose::is_prose(line.text, syntax.tile_for)
            };
            match error.cause {
                Cause::UnknownCharacter { .. } | Cause::UnequalRows { .. }
                    if grid.iter().any(is_prose) =>
                {
                    ReadError { cause: Cause::Prose(error.cause.into()), ..error }
                }
                _ => error,
            }
        })
    }

    pub fn sketch(&self, name: &str, author: &str, edges: Edges) -> Sketch {
        Sketch { name: name.into(), author: author.into(), edges, tiles: self.tiles.clone() }
    }

    /// The number of each row's line, from the top.
    pub fn line_numbers(&self) -> Vec<usize> {
        self.rows.iter().map(|row| row.line.number).collect()
    }

    /// Validates a sketch of this grid, and traces a problem back to the file.
    pub fn validate(&self, sketch: Sketch) -> Result<Map, ReadError> {
        Map::new(sketch).map_err(|problem| {
            let (x, y) = problem.cell().map_or((0, 0), |cell| self.tiles.size().xy(cell));
            self.rows[y as usize].error(x as usize, self.cause_of(problem))
        })
    }

    fn cause_of(&self, problem: Problem) -> Cause {
        let (letter, cell) = match problem {
            Problem::NoExit(id, cell) => (id.entrance_letter(), cell),
            Problem::NoEntrance(id, cell) => (id.exit_letter(), cell),
            Problem::NoFloor => return Cause::Unsound(problem),
        };
        match self.tiles.iter().filter(|&(_, &tile)| tile == self.tiles[cell]).count() {
            count @ MANY_CELLS.. => Cause::DrawnWithLetter { letter, count },
            _ => Cause::Unsound(problem),
        }
    }
}

fn tiles(row: Row, syntax: &Syntax) -> Result<Vec<Tile>, ReadError> {
    let tiles = row.cells().enumerate().map(|(x, found)| match (syntax.tile_for)(found) {
        _ if x == Size::MAX_SIDE => Err(row.error(x, Cause::TooWide)),
        Some(tile) => Ok(tile),
        None => Err(row.error(x, Cause::UnknownCharacter { found, legend: syntax.legend })),
    });
    tiles.collect()
}

/// The width of every row. If they differ, the commonest is taken to be meant.
fn common_width(rows: &[Row], cells: &[Vec<Tile>]) -> Result<usize, ReadError> {
    let widths = || rows.iter().zip(cells.iter().map(Vec::len));
    let as_wide = |width| cells.iter().filter(|row| row.len() == width).count();
    let (model, expected) = widths()
        .min_by_key(|&(_, width)| Reverse(as_wide(width)))
        .ok_or(ReadError::of_file(Cause::NoGrid))?;
    match widths().find(|&(_, width)| width != expected) {
        Some((row, width)) => {
            let cause = Cause::UnequalRows { width, expected, model_line: model.line.number };
            Err(row.error(width.min(expected), cause))
        }
        None => Ok(expected),
    }
}
