//! Coil's own format, `.map`: a few settings and a grid.

use std::fmt::{self, Write};

use super::lines::{Line, lines};
use super::rows::Rows;
use super::{Cause, ReadError};
use crate::grid::Direction;
use crate::map::label::{self, label};
use crate::map::{Edges, Map, PortalId, Sketch, Tile};

const KEYS: [&str; 3] = ["name", "author", "edges"];
/// In the order of [`Direction::ALL`].
const ARROWS: [char; 4] = ['^', '>', 'v', '<'];
const LEGEND: &str = "a grid has `#`, `.`, starts `^ > v <` and portals `A` to `U`, `a` to `u`";

pub(super) fn read(text: &str, default_name: &str) -> Result<Map, ReadError> {
    read_lines(text, default_name).map_err(|error| {
        let in_a_row =
            matches!(error.cause, Cause::UnknownCharacter { .. } | Cause::UnequalRows { .. });
        if in_a_row && lines(text).any(|line| line.number == error.line && is_prose(line.text)) {
            ReadError { cause: Cause::Prose(error.cause.into()), ..error }
        } else {
            error
        }
    })
}

fn read_lines(text: &str, default_name: &str) -> Result<Map, ReadError> {
    let mut settings = [None; KEYS.len()];
    let mut rows = Rows::new(tile, LEGEND);
    for line in lines(text) {
        // A row with a stray `=` or `:` is still a row, so that the error points at the stray.
        match line.setting().filter(|(key, _)| is_key(key)) {
            Some((key, value)) => set(&mut settings, line, key, value)?,
            None => rows.push(line)?,
        }
    }
    let [name, author, edges] = settings;
    let sketch = Sketch {
        name: name.map_or(default_name, |name| name.text).into(),
        author: author.map_or("", |author| author.text).into(),
        edges: edges.map_or(Ok(Edges::default()), read_edges)?,
        tiles: rows.grid()?,
    };
    rows.validate(sketch)
}

/// Notes the value of one of [`KEYS`]. A key with no value is as good as left out.
fn set<'a>(
    settings: &mut [Option<Line<'a>>],
    line: Line,
    key: &str,
    value: Line<'a>,
) -> Result<(), ReadError> {
    let Some(index) = KEYS.iter().position(|known| key.eq_ignore_ascii_case(known)) else {
        return Err(line.error(0, Cause::UnknownKey(label(key))));
    };
    if value.text.is_empty() {
        return Ok(());
    }
    match settings[index].replace(value) {
        Some(earlier) if !earlier.text.eq_ignore_ascii_case(value.text) => {
            Err(line.error(0, Cause::SetTwice(KEYS[index])))
        }
        _ => Ok(()),
    }
}

fn read_edges(value: Line) -> Result<Edges, ReadError> {
    let named = |&edges: &Edges| value.text.eq_ignore_ascii_case(word(edges));
    let edges = [Edges::Wrap, Edges::Solid].into_iter().find(named);
    edges.ok_or_else(|| value.error(0, Cause::UnknownEdges(label(value.text))))
}

fn is_key(text: &str) -> bool {
    text.starts_with(char::is_alphabetic)
        && text.chars().all(|character| character.is_alphanumeric() || " _-".contains(character))
}

/// Mostly letters, as a title or a remark is and a row seldom is.
fn is_prose(text: &str) -> bool {
    2 * text.chars().filter(|character| character.is_alphabetic()).count() > text.chars().count()
}

fn tile(character: char) -> Option<Tile> {
    match character {
        // Web pages and word processors turn spaces into no-break spaces.
        '.' | ' ' | '\u{a0}' => Some(Tile::Floor),
        '#' => Some(Tile::Wall),
        'A'..='U' => PortalId::from_letter(character).map(Tile::Entrance),
        'a'..='u' => PortalId::from_letter(character).map(Tile::Exit),
        _ => ARROWS
            .iter()
            .position(|&arrow| arrow == character)
            .map(|index| Tile::Start(Direction::ALL[index])),
    }
}

fn character(tile: Tile) -> char {
    match tile {
        Tile::Floor => '.',
        Tile::Wall => '#',
        Tile::Start(heading) => ARROWS[heading.index()],
        Tile::Entrance(id) => id.entrance_letter(),
        Tile::Exit(id) => id.exit_letter(),
    }
}

fn word(edges: Edges) -> &'static str {
    match edges {
        Edges::Wrap => "wrap",
        Edges::Solid => "solid",
    }
}

/// The canonical text of a `.map` file, ending in a line break.
impl fmt::Display for Sketch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "name = {}", label::name(&self.name))?;
        let author = label(&self.author);
        if !author.is_empty() {
            writeln!(f, "author = {author}")?;
        }
        writeln!(f, "edges = {}\n", word(self.edges))?;
        let size = self.tiles.size();
        for (cell, &tile) in self.tiles.iter() {
            f.write_char(character(tile))?;
            if size.beside(cell, Direction::Right).is_none() {
                f.write_char('\n')?;
            }
        }
        Ok(())
    }
}

/// The canonical text, which [`Map::parse`] reads back as the same map.
impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.sketch().fmt(f)
    }
}
