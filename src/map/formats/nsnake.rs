//! Levels of nSnake, `.nsnake`: a grid between the lines `start` and `end`, with solid edges.

use super::layout::Spaces;
use super::lines::{Line, lines};
use super::rows::{Rows, Syntax};
use super::{Cause, ReadError};
use crate::grid::Direction;
use crate::map::{Edges, Map, Tile};

const START: Tile = Tile::Start(Direction::Right);
const SYNTAX: Syntax = Syntax {
    tile_for: tile,
    legend: "`#` is a wall, `@` the start, and all else floor",
    spaces: Spaces::FloorWithinLines,
};

pub(super) fn read(text: &str, default_name: &str) -> Result<Map, ReadError> {
    let lines: Vec<_> = lines(text).collect();
    let find = |marker, from: usize| {
        (from..lines.len()).find(|&index| lines[index].text.eq_ignore_ascii_case(marker))
    };
    let Some(start) = find("start", 0) else {
        lines.iter().copied().try_for_each(Line::check_is_text)?;
        return Err(ReadError::of_file(Cause::NoMarker("start")));
    };
    let end = find("end", start).ok_or(lines[start].error(0, Cause::NoMarker("end")))?;
    let value = |wanted: &str| {
        let settings = lines[..start].iter().chain(&lines[end..]).filter_map(|line| line.setting());
        let mut settings = settings.filter(|(_, value)| !value.is_blank());
        settings.rfind(|(key, _)| key.eq_ignore_ascii_case(wanted)).map(|(_, value)| value.text)
    };

    let rows = Rows::read(&lines[start + 1..end], &[lines[start]], &SYNTAX)?;
    let (name, author) = (value("name").unwrap_or(default_name), value("author").unwrap_or(""));
    let mut sketch = rows.sketch(name, author, Edges::Solid);
    let tiles = &mut sketch.tiles;
    if tiles.iter().all(|(_, &tile)| tile != START)
        && let Some(cell) = tiles.size().cell(1, 1).filter(|&cell| tiles[cell].is_floor())
    {
        tiles[cell] = START;
    }
    rows.validate(sketch)
}

fn tile(character: char) -> Option<Tile> {
    Some(match character {
        '#' => Tile::Wall,
        '@' => START,
        _ => Tile::Floor,
    })
}
