//! Text from files and players, such as names, made safe to print.

use std::path::Path;

/// The longest label. It keeps the largest map's file far below the limit on files.
const MAX_CHARACTERS: usize = 200;

/// A map's name or author as it reads back from a file.
pub(super) fn label(text: &str) -> String {
    one_line(text, MAX_CHARACTERS)
}

/// A [`label`] that is never empty.
pub(crate) fn name(text: &str) -> String {
    let name = label(text);
    if name.is_empty() { "Untitled".into() } else { name }
}

/// At most `longest` characters of `text`, [`printable`] and trimmed.
pub(crate) fn one_line(text: &str, longest: usize) -> String {
    let kept: String = printable(text).trim_start().chars().take(longest).collect();
    kept.trim_end().into()
}

pub(crate) fn printable_path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// `text` with a space for each character that would break a line or control a terminal.
pub(crate) fn printable(text: &str) -> String {
    let is_unprintable = |character: char| {
        // Line and paragraph separators, overrides of text direction, and the byte-order mark.
        matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
            || character.is_control()
    };
    text.replace(is_unprintable, " ")
}
