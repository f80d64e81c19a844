//! A map on the clipboard, among whatever came with it from a chat or a mail.

use super::lines::{Line, all_lines};
use super::{Format, MAX_FILE_BYTES, ReadError, coil};
use crate::map::Map;

const DEFAULT_NAME: &str = "Pasted map";
const FENCES: [&str; 2] = ["```", "~~~"];
/// In characters. A longer line above a map is a remark, and not its name.
const LONGEST_TITLE: usize = 40;

/// A map that was found in pasted text.
#[derive(Debug)]
pub struct PastedMap {
    pub map: Map,
    /// The text for its file: the map and its `;` comments, with none of the chat.
    pub text: String,
}

/// Why pasted text gave no map.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PasteError {
    #[error("There is no text on the clipboard. Copy a map first.")]
    Empty,
    #[error("The text on the clipboard is too large: a map is at most 1 MiB.")]
    TooLarge,
    #[error("The text on the clipboard is not a map: it has no rows of `#` and `.`.")]
    NoGrid,
    #[error("The text on the clipboard has {0} maps in it. Copy one at a time.")]
    Several(usize),
    #[error(
        "The map on the clipboard has a mistake at line {}, column {}: {}.",
        .0.line, .0.column, .0.cause
    )]
    Broken(ReadError),
}

impl PastedMap {
    /// Reads a map in any of the formats. One that does not name itself is named by its title.
    pub fn read(pasted: &str) -> Result<Self, PasteError> {
        if pasted.len() > MAX_FILE_BYTES {
            return Err(PasteError::TooLarge);
        }
        // Chats put in spaces of no width, and phones make one character of three dots.
        let text = unquoted(&pasted.replace('\u{200b}', "").replace('…', "..."));
        if all_lines(&text).all(Line::is_blank) {
            return Err(PasteError::Empty);
        }
        let text = match &fenced_grids(&text)[..] {
            [] => text.clone(),
            &[block] => only_block(&text, block),
            several => return Err(PasteError::Several(several.len())),
        };
        let map = match read_any_format(&text, title(pasted, &text).unwrap_or(DEFAULT_NAME)) {
            // Three dots are a valid grid, but nobody means them as one.
            Ok(map) if map.size().height() > 1 || all_lines(&text).any(is_setting) => map,
            Err(error) if has_grid(&text) => return Err(PasteError::Broken(error)),
            _ => return Err(PasteError::NoGrid),
        };
        let comments = all_lines(&text).filter(|line| line.text.starts_with(';'));
        let comments: String = comments.map(|line| format!("{}\n", line.text)).collect();
        Ok(Self { text: format!("{comments}{map}"), map })
    }
}

fn read_any_format(text: &str, default_name: &str) -> Result<Map, ReadError> {
    let has_line = |word| all_lines(text).any(|line| line.text.eq_ignore_ascii_case(word));
    let format = if has_line("start") && has_line("end") {
        Format::NSnake
    } else if all_lines(text).filter(|line| line.text.starts_with(['┃', '┏', '┗'])).count() > 1
    {
        Format::Nibbles
    } else {
        Format::Coil
    };
    Map::read(text.as_bytes(), format, default_name)
}

fn is_setting(line: Line) -> bool {
    line.setting().is_some_and(|(key, _)| coil::key_index(key).is_some())
}

fn is_fence(line: Line) -> bool {
    FENCES.iter().any(|fence| line.text.starts_with(fence))
}

/// Whether it is mostly walls and floor, though it may have mistakes in it.
fn is_row(line: Line) -> bool {
    let cells = line.text.chars().filter(|&character| "#.┃━".contains(character)).count();
    cells > 0 && 2 * cells >= line.text.chars().filter(|it| !it.is_whitespace()).count()
}

fn has_grid(text: &str) -> bool {
    all_lines(text).filter(|&line| is_row(line)).nth(1).is_some()
}

/// Takes off the `> ` of a quotation, which would be read as a column of starts.
fn unquoted(text: &str) -> String {
    fn quoted(line: Line<'_>) -> Option<&str> {
        let rest = line.typed.strip_prefix('>')?;
        rest.strip_prefix(' ').or(rest.is_empty().then_some(rest))
    }
    let inside = || all_lines(text).filter_map(quoted).flat_map(all_lines);
    let is_quotation = inside().any(|line| is_setting(line) || is_fence(line))
        || all_lines(text).filter(|&line| is_row(line)).all(|line| quoted(line).is_some());
    let lines = all_lines(text).map(|it| quoted(it).filter(|_| is_quotation).unwrap_or(it.typed));
    lines.collect::<Vec<_>>().join("\n")
}

/// The start and end of each piece of `text` that is between fences and has a grid in it.
/// A chat lets a fence share its line with other text.
fn fenced_grids(text: &str) -> Vec<(usize, usize)> {
    let Some(fence) = FENCES.into_iter().find(|fence| text.contains(fence)) else {
        return Vec::new();
    };
    let fences: Vec<_> = text.match_indices(fence).map(|(at, _)| at).collect();
    let blocks = fences.as_chunks().0.iter().map(|&[open, close]| {
        let inside = text[open..close].trim_start_matches(['`', '~']);
        let language = inside.split('\n').next().filter(|first| {
            first.trim().chars().all(|character| character.is_ascii_alphanumeric())
        });
        (close - inside.len() + language.map_or(0, str::len), close)
    });
    blocks.filter(|&(start, end)| has_grid(&text[start..end])).collect()
}

/// Blanks all but a block and the settings around it, so that errors keep their line numbers.
fn only_block(text: &str, (start, end): (usize, usize)) -> String {
    let settings = |outside| {
        let kept = all_lines(outside).map(|line| if is_setting(line) { line.text } else { "" });
        kept.collect::<Vec<_>>().join("\n")
    };
    // The fences' own lines are left out, since a setting there would run into the block.
    let before = text[..start].rfind('\n').map_or(0, |at| at + 1);
    let after = text[end..].find('\n').map_or(text.len(), |at| end + at);
    format!("{}{}{}", settings(&text[..before]), &text[start..end], settings(&text[after..]))
}

/// The first line of what was pasted, if it reads as a name and is no part of `map_text`'s grid.
fn title<'a>(pasted: &'a str, map_text: &str) -> Option<&'a str> {
    let line = all_lines(pasted).find(|line| !line.is_blank())?;
    let title = line.text.trim_matches(|it: char| it.is_whitespace() || "#*_>".contains(it));
    let is_name = title.starts_with(char::is_alphanumeric)
        && !title.ends_with([':', '.', ',', '!', '?'])
        && !title.contains(['`', '=', ':'])
        && title.chars().count() <= LONGEST_TITLE;
    let tiles = |text: &str| read_any_format(text, "").ok().map(|map| map.sketch().tiles.clone());
    let rest = || {
        let others = all_lines(map_text).filter(|other| other.number != line.number);
        others.map(|other| other.typed).collect::<Vec<_>>().join("\n")
    };
    (is_name && tiles(&rest()) == tiles(map_text)).then_some(title)
}
