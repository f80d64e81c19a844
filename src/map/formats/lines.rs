//! The lines of a map file, each knowing its place so that errors can point at it.

use super::{Cause, ReadError};

/// A line, or part of one, without the white space around it.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub text: &'a str,
    pub number: usize,
    /// How many characters come before `text`.
    indent: usize,
}

/// The lines that are neither blank nor a comment, whichever system's line ends they have.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let all = text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    all.zip(1..)
        .map(|(text, number)| Line::trimmed(text, number, 0))
        .filter(|line| !line.text.is_empty() && !line.text.starts_with(';'))
}

impl<'a> Line<'a> {
    fn trimmed(text: &'a str, number: usize, indent: usize) -> Self {
        // Joining files leaves a byte-order mark at the start of a line.
        let blank = |character: char| character.is_whitespace() || character == '\u{feff}';
        let indent = indent + text.chars().take_while(|&character| blank(character)).count();
        Self { text: text.trim_matches(blank), number, indent }
    }

    /// The two sides of `key = value` or `key: value`.
    pub fn setting(self) -> Option<(&'a str, Self)> {
        let (key, value) = self.text.split_once(['=', ':'])?;
        let before = self.indent + key.chars().count() + 1;
        Some((key.trim_end(), Self::trimmed(value, self.number, before)))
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
