//! Coil's own format, `.map`: a few settings and a grid.

use std::fmt;

use super::layout::Spaces;
use super::lines::{Line, is_space, lines};
use super::rows::{Rows, Syntax};
use super::{Cause, ReadError};
use crate::grid::Direction;
use crate::map::label::{self, label};
use crate::map::{Edges, Map, PortalId, Sketch, Tile};

pub(super) const KEYS: [&str; 3] = ["name", "author", "edges"];
/// In the order of [`Direction::ALL`].
const ARROWS: [char; 4] = ['^', '>', 'v', '<'];
const SYNTAX: Syntax = Syntax {
    tile_for: tile,
    legend: "a grid has walls `#`, floor `.`, starts `^ > v <` and portals `A` to `U`, `a` to `u`",
    spaces: Spaces::Floor,
};

pub(super) fn read(text: &str, default_name: &str) -> Result<Map, ReadError> {
    let Parsed { sketch, rows } = Parsed::new(text, default_name)?;
    rows.validate(sketch)
}

/// What a file draws, whether or not that is a valid map.
pub(super) struct Parsed<'a> {
    pub sketch: Sketch,
    pub rows: Rows<'a>,
}

impl<'a> Parsed<'a> {
    pub fn new(text: &'a str, default_name: &str) -> Result<Self, ReadError> {
        let (mut values, mut settings, mut grid) = ([None; KEYS.len()], Vec::new(), Vec::new());
        for line in lines(text) {
            // A row with a stray `=` or `:` is still a row, so that the error points at the stray.
            match line.setting().filter(|&(key, value)| is_setting(key, value)) {
                Some((key, value)) => {
                    set(&mut values, line, key, value)?;
                    settings.push(line);
                }
                None => grid.push(line),
            }
        }
        let [name, author, edges] = values;
        let rows = Rows::read_among_prose(&grid, &settings, &SYNTAX)?;
        let sketch = rows.sketch(
            name.map_or(default_name, |name| name.text),
            author.map_or("", |author| author.text),
            edges.map_or(Ok(Edges::default()), read_edges)?,
        );
        Ok(Self { sketch, rows })
    }
}

/// The index of `key` in [`KEYS`].
pub(super) fn key_index(key: &str) -> Option<usize> {
    KEYS.iter().position(|known| key.eq_ignore_ascii_case(known))
}

/// Notes the value of one of [`KEYS`]. A key with no value is as good as left out.
fn set<'a>(
    values: &mut [Option<Line<'a>>],
    line: Line,
    key: &str,
    value: Line<'a>,
) -> Result<(), ReadError> {
    let Some(index) = key_index(key) else {
        return Err(line.error(0, Cause::UnknownKey(label(key))));
    };
    if value.is_blank() {
        return Ok(());
    }
    match values[index].replace(value) {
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

/// Titles such as `Level 1: The Yard` and `My map:` are not settings.
fn is_setting(key: &str, value: Line) -> bool {
    let is_words = key.starts_with(char::is_alphabetic)
        && key.chars().all(|character| character.is_alphanumeric() || " _-".contains(character));
    let is_numbered = key.rsplit_once(' ').is_some_and(|(_, last)| last.parse::<u32>().is_ok());
    key_index(key).is_some() || (is_words && !is_numbered && !value.is_blank())
}

fn tile(character: char) -> Option<Tile> {
    match character {
        '.' => Some(Tile::Floor),
        _ if is_space(character) => Some(Tile::Floor),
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

/// The value of each of [`KEYS`], as it is written.
pub(super) fn values(sketch: &Sketch) -> [String; KEYS.len()] {
    [label::name(&sketch.name), label(&sketch.author), word(sketch.edges).into()]
}

/// The rows of the grid, as they are written.
pub(super) fn rows(sketch: &Sketch) -> impl Iterator<Item = String> {
    let size = sketch.tiles.size();
    let row = move |y| (0..size.width()).filter_map(move |x| size.cell(x, y));
    (0..size.height()).map(move |y| row(y).map(|cell| character(sketch.tiles[cell])).collect())
}

/// The canonical text of a `.map` file, ending in a line break.
impl fmt::Display for Sketch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (key, value) in KEYS.iter().zip(values(self)).filter(|(_, value)| !value.is_empty()) {
            writeln!(f, "{key} = {value}")?;
        }
        writeln!(f)?;
        rows(self).try_for_each(|row| writeln!(f, "{row}"))
    }
}

/// The canonical text, which [`Map::parse`] reads back as the same map.
impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.sketch().fmt(f)
    }
}
