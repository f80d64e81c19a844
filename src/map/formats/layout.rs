//! Decides which white space in a grid is floor, and which only indents, pads or separates it.
//!
//! A grid that is drawn with dots needs no spaces, so those around its rows mean nothing. In any
//! other, a space is floor, and each character keeps the column and the row that it was typed in.

use std::ops::Range;

use super::lines::{Line, is_space};
use super::{Cause, ReadError};

/// More spaces than this between two cells are floor.
const WIDEST_GAP: usize = 2;

/// What a format makes of white space in its grid.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spaces {
    Meaningless,
    Floor,
    /// The same, but the format's own game skips blank lines.
    FloorWithinLines,
}

/// One row of the grid, and where its cells are in its line.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub line: Line<'a>,
    /// How many cells of floor come before the line's text, and after it.
    before: usize,
    after: usize,
    /// The characters from one cell to the next.
    stride: usize,
}

impl<'a> Row<'a> {
    fn trimmed(line: Line<'a>, stride: usize) -> Self {
        Self { line, before: 0, after: 0, stride }
    }

    /// The line, with floor added on both sides to fill `columns`.
    fn filling(line: Line<'a>, columns: &Range<usize>) -> Self {
        let before = if line.is_blank() { 0 } else { line.indent - columns.start };
        Self { line, before, after: columns.len() - before - line.width(), stride: 1 }
    }

    /// A character for each cell.
    pub fn cells(self) -> impl Iterator<Item = char> {
        let floor = |count| std::iter::repeat_n(' ', count);
        let text = self.line.text.chars().step_by(self.stride);
        floor(self.before).chain(text).chain(floor(self.after))
    }

    /// An error at the cell in column `x`.
    pub fn error(self, x: usize, cause: Cause) -> ReadError {
        self.line.error(x.saturating_sub(self.before) * self.stride, cause)
    }
}

/// The rows that `lines` draw. The file's `settings` show how all of it is indented and padded.
pub(super) fn rows<'a>(
    lines: &[Line<'a>],
    settings: &[Line],
    spaces: Spaces,
) -> Result<Vec<Row<'a>>, ReadError> {
    let drawing = Drawing::new(lines, settings).ok_or(ReadError::of_file(Cause::NoGrid))?;
    let trimmed = |stride| drawing.visible.iter().map(|&line| Row::trimmed(line, stride)).collect();
    if spaces == Spaces::Meaningless {
        return Ok(trimmed(1));
    }
    if let Some(stride) = drawing.stride()? {
        return Ok(trimmed(stride));
    }
    // Rows of dots that differ in width are a typing mistake, which the caller reports.
    if drawing.has_only_dots() && !drawing.is_even() && !drawing.is_typed_to_the_right_edge() {
        return Ok(trimmed(1));
    }
    if let Some(line) = drawing.shifted_row() {
        if drawing.is_even() {
            // Dots suggest that the indents are sloppy, and trailing spaces that square the rows
            // off suggest that they are floor. With both signs or neither, it cannot be told.
            match (drawing.has_only_dots(), drawing.common_end.is_some()) {
                (true, false) => return Ok(trimmed(1)),
                (false, true) => {}
                _ => return Err(line.error(0, Cause::UnevenIndent)),
            }
        }
        drawing.check_for_tabs()?;
    }
    let (outer, columns) = drawing.extent()?;
    let keeps_blank_lines = drawing.keeps_blank_lines(spaces)?;
    let is_row = |line: &&Line| keeps_blank_lines || !line.is_blank() || drawing.is_filled(**line);
    Ok(lines[outer].iter().filter(is_row).map(|&line| Row::filling(line, &columns)).collect())
}

/// The lines of a grid, measured in columns of the file.
struct Drawing<'b, 'a> {
    lines: &'b [Line<'a>],
    /// The part of `lines` from the first that is not blank to the last.
    inner: Range<usize>,
    /// The lines that are not blank.
    visible: Vec<Line<'a>>,
    /// The columns in which anything can be seen.
    columns: Range<usize>,
    /// The white space that the settings have before and after them too.
    indent: usize,
    padding: usize,
    /// The column at which all the visible lines end, if they do, trailing spaces included.
    common_end: Option<usize>,
    has_dots: bool,
    has_inner_spaces: bool,
}

impl<'b, 'a> Drawing<'b, 'a> {
    fn new(lines: &'b [Line<'a>], settings: &[Line]) -> Option<Self> {
        let is_visible = |line: &Line| !line.is_blank();
        let visible: Vec<_> = lines.iter().copied().filter(is_visible).collect();
        let shared = |measure: fn(&Line) -> usize| match settings {
            [] => 0,
            _ => settings.iter().chain(&visible).map(measure).min().unwrap_or(0),
        };
        // Text that is copied from a terminal has every line filled out to one width.
        let (padding, length) =
            (shared(|line| line.trailing_spaces()), |it: &Line| it.typed.chars().count());
        let is_padded_block = padding > 0
            && settings.iter().chain(&visible).all(|it| length(it) == length(&settings[0]));
        let mut drawing = Self {
            lines,
            inner: lines.iter().position(is_visible)?..lines.iter().rposition(is_visible)? + 1,
            columns: visible.iter().map(|line| line.indent).min()?
                ..visible.iter().map(|line| line.indent + line.width()).max()?,
            indent: shared(|line| line.indent),
            padding: if is_padded_block { usize::MAX } else { padding },
            common_end: None,
            has_dots: visible.iter().any(|line| line.text.contains('.')),
            has_inner_spaces: visible.iter().any(|line| line.text.contains(is_space)),
            visible,
        };
        let end = drawing.end(drawing.visible[0]);
        drawing.common_end =
            drawing.visible.iter().all(|&it| drawing.end(it) == end).then_some(end);
        Some(drawing)
    }

    /// The column after the last character or space of `line`.
    fn end(&self, line: Line) -> usize {
        if line.is_blank() {
            line.indent.saturating_sub(self.padding)
        } else {
            line.indent + line.width() + line.trailing_spaces().saturating_sub(self.padding)
        }
    }

    /// Whether a blank line holds just enough spaces to be a row.
    fn is_filled(&self, line: Line) -> bool {
        self.end(line) == self.common_end.unwrap_or(self.columns.end)
    }

    fn has_only_dots(&self) -> bool {
        self.has_dots && !self.has_inner_spaces
    }

    /// Whether the rows are all as wide once they are trimmed.
    fn is_even(&self) -> bool {
        self.visible.windows(2).all(|pair| pair[0].width() == pair[1].width())
    }

    fn is_typed_to_the_right_edge(&self) -> bool {
        self.visible.iter().all(|&line| self.end(line) >= self.columns.end)
    }

    /// Whether the trimmed rows have an unbroken wall all round them.
    fn is_walled_in(&self) -> bool {
        let is_wall = |line: &Line| line.text.chars().all(|character| character == '#');
        self.is_even()
            && [self.visible.first(), self.visible.last()].into_iter().flatten().all(is_wall)
            && self
                .visible
                .iter()
                .all(|line| line.text.starts_with('#') && line.text.ends_with('#'))
    }

    /// The characters from one cell to the next, if spaces only separate the cells: `# . . #`.
    fn stride(&self) -> Result<Option<usize>, ReadError> {
        let first = self.visible[0];
        let gap = first.text.chars().skip(1).take_while(|&character| is_space(character)).count();
        let is_separated = |line: &Line| {
            let mut characters = line.text.chars().enumerate();
            characters.all(|(x, character)| is_space(character) != (x % (gap + 1) == 0))
        };
        let has_cells_between = (1..=WIDEST_GAP).contains(&gap) && first.width() > gap + 2;
        if self.has_dots && has_cells_between && self.visible.iter().all(is_separated) {
            return Ok(Some(gap + 1));
        }
        // Without dots, the spaces may as well be the floor between pillars.
        let uses_odd_columns = |line: &Line| {
            let mut characters = line.text.chars().zip(line.indent - self.columns.start..);
            characters.any(|(character, x)| x % 2 == 1 && !is_space(character))
        };
        if self.columns.len() > 1 && !self.visible.iter().any(uses_odd_columns) {
            return Err(first.error(1, Cause::SpacesBetweenCells));
        }
        Ok(None)
    }

    /// The first row that begins in another column than the top one.
    fn shifted_row(&self) -> Option<Line<'a>> {
        self.visible.iter().copied().find(|line| line.indent != self.visible[0].indent)
    }

    /// Refuses indents that cannot be counted in columns.
    fn check_for_tabs(&self) -> Result<(), ReadError> {
        let margin = |line: &Line<'a>| line.typed.chars().take(self.columns.start);
        let has_tab = |line: &&Line<'a>| {
            let mut floor = line.typed.chars().take(line.indent).skip(self.columns.start);
            margin(line).ne(margin(&self.visible[0])) || !floor.all(is_space)
        };
        self.visible.iter().find(has_tab).map_or(Ok(()), |line| Err(line.error(0, Cause::Tab)))
    }

    /// The lines and the columns of the grid, with its margin of floor if it has one.
    ///
    /// A margin cannot be seen. It counts if it has a whole row of spaces, and equal sides.
    fn extent(&self) -> Result<(Range<usize>, Range<usize>), ReadError> {
        let (lines, Range { mut start, mut end }) = (self.lines, self.inner.clone());
        let adjoins = |row: usize, blank: usize| {
            lines.get(blank).is_some_and(|&line| {
                line.number.abs_diff(lines[row].number) == 1 && self.is_filled(line)
            })
        };
        while start > 0 && adjoins(start, start - 1) {
            start -= 1;
        }
        while adjoins(end - 1, end) {
            end += 1;
        }
        let has_margin_rows = (start..end) != self.inner;
        let left = self.columns.start - self.indent;
        let right = self.common_end.map_or(0, |end| end - self.columns.end);
        if has_margin_rows && left == right {
            return Ok((start..end, self.indent..self.columns.end + right));
        }
        let has_straight_side =
            self.visible.iter().all(|line| line.indent + line.width() == self.columns.end);
        let is_stray = (self.has_only_dots() && self.is_even())
            || (!has_margin_rows && (right == 0 || (has_straight_side && left != right)));
        if !is_stray {
            return Err(self.visible[0].error(0, Cause::UnclearMargin));
        }
        Ok((self.inner.clone(), self.columns.clone()))
    }

    /// Whether an empty line between two rows is a row of floor that an editor has stripped.
    fn keeps_blank_lines(&self, spaces: Spaces) -> Result<bool, ReadError> {
        let inner = &self.lines[self.inner.clone()];
        let is_empty = |line: &Line| line.is_blank() && !self.is_filled(*line);
        let Some(empty) = inner.iter().find(|line| is_empty(line)) else { return Ok(false) };
        let is_double_spaced = inner.iter().skip(1).step_by(2).all(is_empty);
        let may_be_skipped = is_double_spaced || spaces == Spaces::FloorWithinLines;
        if self.has_only_dots() || (may_be_skipped && self.is_walled_in()) {
            Ok(false)
        } else if self.has_dots || is_double_spaced || self.is_walled_in() {
            Err(ReadError { line: empty.number, column: 1, cause: Cause::UnclearBlankLine })
        } else {
            Ok(true)
        }
    }
}
