//! The lines of a map file, each with its line and column, so that errors can point at it.

use super::{Cause, ReadError};

/// A line, or part of one.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// With the white space around it.
    pub typed: &'a str,
    /// Without that white space.
    pub text: &'a str,
    pub number: usize,
    /// How many characters come before `text`.
    pub indent: usize,
}

/// Every line, whichever system's line ends they have.
pub(super) fn all_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let all = text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    // Joining files leaves a byte-order mark at the start of a line.
    all.zip(1..).map(|(typed, number)| Line::new(typed.trim_start_matches('\u{feff}'), number, 0))
}

/// The lines that are not comments.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    all_lines(text).filter(|line| !line.text.starts_with(';'))
}

/// Web pages and word processors turn spaces into no-break spaces.
pub(super) fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\u{a0}')
}

impl<'a> Line<'a> {
    fn new(typed: &'a str, number: usize, column: usize) -> Self {
        let blank = |character: char| character.is_whitespace() || character == '\u{feff}';
        let indent = column + typed.chars().take_while(|&character| blank(character)).count();
        Self { typed, text: typed.trim_matches(blank), number, indent }
    }

    pub fn is_blank(self) -> bool {
        self.text.is_empty()
    }

    /// Of `text`, in characters.
    pub fn width(self) -> usize {
        self.text.chars().count()
    }

    /// How many spaces follow `text`.
    pub fn trailing_spaces(self) -> usize {
        let after = self.typed.chars().skip(self.indent + self.width());
        after.take_while(|&character| is_space(character)).count()
    }

    /// The two sides of `key = value` or `key: value`.
    pub fn setting(self) -> Option<(&'a str, Self)> {
        let (key, value) = self.text.split_once(['=', ':'])?;
        let before = self.indent + key.chars().count() + 1;
        Some((key.trim_end(), Self::new(value, self.number, before)))
    }

    /// An error at the character that is `offset` into this line's text.
    pub fn error(self, offset: usize, cause: Cause) -> ReadError {
        ReadError { line: self.number, column: self.indent + offset + 1, cause }
    }

    /// Refuses what decoding makes of a binary file, or of text in another encoding.
    pub fn check_is_text(self) -> Result<(), ReadError> {
        let garbled = |character| matches!(character, '\0' | char::REPLACEMENT_CHARACTER);
        match self.text.chars().position(garbled) {
            Some(offset) => Err(self.error(offset, Cause::NotText)),
            None => Ok(()),
        }
    }
}
