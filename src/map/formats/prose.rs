//! Titles, remarks and Markdown fences above and below a grid.

use super::lines::{Line, is_space};
use crate::map::Tile;

/// A longer run of ASCII letters is a row of cells, not a word.
const LONGEST_WORD: usize = 20;
/// Fewer letters that all stand for cells, as in `# ab #`, are taken for cells.
const SHORTEST_WORD: usize = 3;

/// `lines` without the prose at either end. If all of it is prose, it is left as it is.
pub(super) fn trim<'b, 'a>(
    lines: &'b [Line<'a>],
    tile_for: fn(char) -> Option<Tile>,
) -> &'b [Line<'a>] {
    let is_row = |line: &&Line| !line.is_blank() && !is_prose(line.text, tile_for);
    let Some(width) = lines.iter().find(is_row).map(|line| line.width()) else { return lines };
    // `Pond` above four columns may be a row with mistakes in it.
    let may_be_a_row = |line: &Line| {
        line.width() == width
            && !line.text.contains(is_space)
            && line.text.chars().filter(|it| it.is_alphabetic()).all(|it| tile_for(it).is_some())
            && !is_fence(line.text)
    };
    let is_outside = |line: &Line| is_prose(line.text, tile_for) && !may_be_a_row(line);
    let (mut start, mut end) = (0, lines.len());
    for (index, line) in lines.iter().enumerate() {
        if is_outside(line) || (index > 0 && start == index && is_underline(line.text)) {
            start = index + 1;
        } else if !line.is_blank() {
            break;
        }
    }
    for (index, line) in lines.iter().enumerate().skip(start).rev() {
        if is_outside(line) {
            end = index;
        } else if !line.is_blank() {
            break;
        }
    }
    &lines[start..end]
}

/// Whether `text` reads as words or as a fence, and not as a row with a mistake in it.
pub(super) fn is_prose(text: &str, tile_for: fn(char) -> Option<Tile>) -> bool {
    is_fence(text) || has_words(text, tile_for)
}

fn is_fence(text: &str) -> bool {
    let language = text.strip_prefix("```").or(text.strip_prefix("~~~"));
    language.is_some_and(|language| language.trim().chars().all(char::is_alphanumeric))
}

fn is_underline(text: &str) -> bool {
    ['-', '='].iter().any(|&mark| !text.is_empty() && text.chars().all(|it| it == mark))
}

fn has_words(text: &str, tile_for: fn(char) -> Option<Tile>) -> bool {
    // A heading may be closed, as in `## Yard ##`. With no space before them, those are walls.
    let open = text.trim_end_matches('#');
    let text = if open.ends_with(is_space) { open } else { text };
    let text = text.trim_start_matches('#').trim();
    let is_drawn = text.starts_with('.') || text.ends_with('#') || text.contains("##");
    let letters: Vec<_> = text.chars().filter(|character| character.is_alphanumeric()).collect();
    let cells = text.chars().filter(|&it| !is_space(it) && !it.is_alphanumeric());
    let cells = cells.filter(|&character| tile_for(character).is_some()).count();
    if is_drawn || letters.len() <= 2 * cells || letters.iter().all(|&it| it == letters[0]) {
        return false;
    }
    let words = text.split(|character: char| !character.is_ascii_alphabetic());
    let longest = words.map(str::len).max().unwrap_or(0);
    let is_foreign = letters.iter().any(|&letter| tile_for(letter).is_none());
    longest <= LONGEST_WORD && (is_foreign || longest >= SHORTEST_WORD)
}
