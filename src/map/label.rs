//! Names and authors: one short line of text that is safe to print.

/// In characters. It keeps the largest map's file far below the limit on files.
const LONGEST: usize = 200;

/// `text` as it reads back from a file: printable, trimmed and not too long.
pub(super) fn label(text: &str) -> String {
    let kept: String = printable(text).trim_start().chars().take(LONGEST).collect();
    kept.trim_end().into()
}

/// A [`label`] that is never empty.
pub(super) fn name(text: &str) -> String {
    Some(label(text)).filter(|name| !name.is_empty()).unwrap_or_else(|| "Untitled".into())
}

/// `text` with a space for each character that would break a line or steer a terminal.
pub(crate) fn printable(text: &str) -> String {
    let steers = |character: char| {
        // Line and paragraph separators, overrides of text direction, and the byte-order mark.
        matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
            || character.is_control()
    };
    text.replace(steers, " ")
}
