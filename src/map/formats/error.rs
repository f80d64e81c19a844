//! Why a text is not a map, and where.

use crate::grid::Size;
use crate::map::Problem;

/// A fault in a map's text. One that has no single place is put at line 1, column 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}:{column}: {cause}")]
pub struct ReadError {
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    pub cause: Cause,
}

impl ReadError {
    pub(crate) fn of_file(cause: Cause) -> Self {
        Self { line: 1, column: 1, cause }
    }
}

/// What is wrong with a map's text. Any text quoted from the file is short and printable.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    #[error("the file is too large: a map file is at most 1 MiB")]
    FileTooLarge,
    #[error("this is not UTF-8 text: save the file as plain text in UTF-8")]
    NotText,
    #[error("unknown key `{0}`: the keys are `name`, `author` and `edges`")]
    UnknownKey(String),
    #[error("`{0}` is set twice, to different values")]
    SetTwice(&'static str),
    #[error("`edges` is `wrap` or `solid`, not `{0}`")]
    UnknownEdges(String),
    #[error("unknown character `{}`: {legend}", .found.escape_debug())]
    UnknownCharacter { found: char, legend: &'static str },
    #[error("this row's width is {width}, but line {model_line} has width {expected}")]
    UnequalRows { width: usize, expected: usize, model_line: usize },
    #[error(
        "every second column is blank, so its spaces may be floor or only separate the cells: \
         write `.` for floor"
    )]
    SpacesBetweenCells,
    #[error(
        "this row is indented unlike the first, which may or may not be floor: line the rows up, \
         or write `.` for floor at their ends"
    )]
    UnevenIndent,
    #[error("the rows are indented with tabs, whose width is not known: indent them with spaces")]
    Tab,
    #[error(
        "the spaces around the grid may or may not be floor: write `.` in its four corners, or \
         delete them"
    )]
    UnclearMargin,
    #[error("this blank line may or may not be a row of floor: write `.` in it, or delete it")]
    UnclearBlankLine,
    #[error(
        "walls are `#` and floor is `.`, but {count} cells are drawn with `{letter}`, which \
         makes them a portal with no partner"
    )]
    DrawnWithLetter { letter: char, count: usize },
    #[error("the map is too wide: a row has at most {} cells", Size::MAX_SIDE)]
    TooWide,
    #[error("the map is too tall: it has at most {} rows", Size::MAX_SIDE)]
    TooTall,
    #[error("the file has no grid")]
    NoGrid,
    #[error("there is no line `{0}`: the grid lies between a line `start` and a line `end`")]
    NoMarker(&'static str),
    /// A fault in a line that was taken for a row, but reads more like words.
    #[error("{0} (a comment starts with `;`, and a title with `name =`)")]
    Prose(Box<Cause>),
    #[error(transparent)]
    Unsound(Problem),
}

impl Cause {
    /// Whether the grid could be read, so that the editor can open it for repair.
    pub fn is_in_the_drawing(&self) -> bool {
        matches!(self, Self::Unsound(_) | Self::DrawnWithLetter { .. })
    }
}
