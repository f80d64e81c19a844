//! Levels of nSnake, `.nsnake`: a grid between the lines `start` and `end`, with solid edges.

use super::lines::{Line, lines};
use super::rows::Rows;
use super::{Cause, ReadError};
use crate::grid::Direction;
use crate::map::{Edges, Map, Sketch, Tile};

const START: Tile = Tile::Start(Direction::Right);

pub(super) fn read(text: &str, default_name: &str) -> Result<Map, ReadError> {
    let (mut name, mut author) = (default_name, "");
    let mut rows = Rows::new(tile, "`#` is a wall, `@` the start, and all else floor");
    let mut opened: Option<Line> = None;
    let mut closed = false;
    for line in lines(text) {
        let is = |word: &str| line.text.eq_ignore_ascii_case(word);
        if opened.is_some() && !closed {
            closed = is("end");
            if !closed {
                rows.push(line)?;
            }
        } else if is("start") && !closed {
            opened = Some(line);
        } else if let Some((key, value)) = line.setting().filter(|(_, it)| !it.text.is_empty()) {
            if key.eq_ignore_ascii_case("name") {
                name = value.text;
            } else if key.eq_ignore_ascii_case("author") {
                author = value.text;
            }
        }
    }
    let Some(opened) = opened else {
        lines(text).try_for_each(Line::check_is_text)?;
        return Err(ReadError::of_file(Cause::NoMarker("start")));
    };
    if !closed {
        return Err(opened.error(0, Cause::NoMarker("end")));
    }

    let mut tiles = rows.grid()?;
    if tiles.iter().all(|(_, &tile)| tile != START)
        && let Some(cell) = tiles.size().cell(1, 1).filter(|&cell| tiles[cell].is_floor())
    {
        tiles[cell] = START;
    }
    rows.validate(Sketch { name: name.into(), author: author.into(), edges: Edges::Solid, tiles })
}

fn tile(character: char) -> Option<Tile> {
    Some(match character {
        '#' => Tile::Wall,
        '@' => START,
        _ => Tile::Floor,
    })
}
