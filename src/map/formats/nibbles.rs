//! Levels of GNOME Nibbles, `.gnl`: a bare grid of box-drawing characters, with wrapping edges.

use std::cmp::Reverse;

use super::ReadError;
use super::layout::Spaces;
use super::lines::lines;
use super::rows::{Rows, Syntax};
use crate::grid::{Cell, Direction, Grid};
use crate::map::{Edges, Map, PortalId, Tile};

const SYNTAX: Syntax = Syntax {
    tile_for: tile,
    legend: "a Nibbles level has `.`, walls such as `┃`, starts such as `▶`, and letters",
    spaces: Spaces::Meaningless,
};
/// A warp to a random place gets an exit in each part of a board cut this many times each way.
const PARTS: i32 = 3;
/// The clear floor all round such an exit, in cells, that gives a player time to react.
const CLEARANCE: i32 = 3;

pub(super) fn read(text: &str, default_name: &str) -> Result<Map, ReadError> {
    let rows = Rows::read_among_prose(&Vec::from_iter(lines(text)), &[], &SYNTAX)?;
    let mut sketch = rows.sketch(default_name, "", Edges::Wrap);

    // Warps with no partner lead to a random place. They are walls until those places are chosen.
    let mut random = Vec::new();
    for portal in sketch.portals() {
        if portal.problem().is_some() || portal.id == random_warp() {
            portal.exits.iter().for_each(|&cell| sketch.tiles[cell] = Tile::Floor);
            portal.entrances.iter().for_each(|&cell| sketch.tiles[cell] = Tile::Wall);
            random.extend(portal.entrances);
        }
    }
    let map = rows.validate(sketch)?;
    if random.is_empty() {
        return Ok(map);
    }
    let (mut sketch, exits) = (map.sketch().clone(), spread_exits(&map));
    let warp = if exits.is_empty() { Tile::Floor } else { Tile::Entrance(random_warp()) };
    random.into_iter().for_each(|cell| sketch.tiles[cell] = warp);
    exits.into_iter().for_each(|cell| sketch.tiles[cell] = Tile::Exit(random_warp()));
    rows.validate(sketch)
}

fn tile(character: char) -> Option<Tile> {
    // Coil's letters end at `U`, so the warps `R` to `Z` become the portals `A` to `I`.
    let warp = |first: char| PortalId::all().nth(character as usize - first as usize);
    Some(match character {
        '.' | '+' | 'a' => Tile::Floor,
        '┃' | '━' | '┗' | '┛' | '┏' | '┓' | '┻' | '┣' | '┫' | '┳' | '╋' | 'b'..='l' => {
            Tile::Wall
        }
        '▲' | 'm' => Tile::Start(Direction::Up),
        '◀' | 'n' => Tile::Start(Direction::Left),
        '▼' | 'o' => Tile::Start(Direction::Down),
        '▶' | 'p' => Tile::Start(Direction::Right),
        'A'..='Q' => Tile::Entrance(random_warp()),
        'R'..='Z' => Tile::Entrance(warp('R')?),
        'r'..='z' => Tile::Exit(warp('r')?),
        _ => return None,
    })
}

fn random_warp() -> PortalId {
    PortalId::from_letter('Q').expect("`Q` is a portal letter")
}

/// In each part of the board, the most open cell nearest its middle. Only cells where a snake
/// can already go and come back are used, so that no exit strands it in a sealed room.
fn spread_exits(map: &Map) -> Vec<Cell> {
    let size = map.size();
    let tiles = &map.sketch().tiles;
    let mut best = [None; (PARTS * PARTS) as usize];
    for cell in map.in_play().iter().filter(|&cell| tiles[cell] == Tile::Floor) {
        let (x, y) = size.xy(cell);
        let (column, row) = (x * PARTS / size.width(), y * PARTS / size.height());
        let off_x = x - (2 * column + 1) * size.width() / (2 * PARTS);
        let off_y = y - (2 * row + 1) * size.height() / (2 * PARTS);
        let rank = (Reverse(clearance(tiles, cell)), off_x.pow(2) + off_y.pow(2), cell);
        let part = &mut best[(row * PARTS + column) as usize];
        *part = Some(part.map_or(rank, |best| rank.min(best)));
    }
    best.into_iter().flatten().map(|(_, _, cell)| cell).collect()
}

/// How many steps of plain floor lie every way from `cell`, up to [`CLEARANCE`].
fn clearance(tiles: &Grid<Tile>, cell: Cell) -> i32 {
    let (x, y) = tiles.size().xy(cell);
    let clear_at = |&steps: &i32| {
        Direction::ALL.into_iter().map(Direction::offset).all(|(dx, dy)| {
            let there = tiles.size().cell(x + steps * dx, y + steps * dy);
            there.is_some_and(|there| tiles[there] == Tile::Floor)
        })
    };
    (1..=CLEARANCE).take_while(clear_at).last().unwrap_or(0)
}
