//! A round's board as text.

use crate::grid::Grid;
use crate::map::Tile;
use crate::rules::{Role, Round};

/// The board, a line a row: `@` head, `#` body, `-` tail, `+` apple, `*` prize, `!` poison, `X`
/// wall, `.` floor, and a portal's letter. A dead snake is drawn as it lay before its fatal
/// step.
pub fn picture(round: &Round) -> String {
    let (map, size) = (round.map(), round.map().size());
    let mut marks = Grid::from_fn(size, |cell| match map.tile(cell) {
        _ if let Some(item) = round.item_at(cell) => match item.role {
            Role::Apple => '+',
            Role::Prize => '*',
            Role::Deadly => '!',
        },
        Tile::Floor | Tile::Start(_) => '.',
        Tile::Wall => 'X',
        Tile::Entrance(portal) => portal.entrance_letter(),
        Tile::Exit(portal) => portal.exit_letter(),
    });
    round.added_walls().iter().for_each(|&cell| marks[cell] = 'X');
    // Snakes may overlap, so the rarer marks go on top.
    let snakes = round.snakes().iter();
    snakes.clone().flat_map(|snake| snake.body()).for_each(|cell| marks[cell] = '#');
    snakes.clone().for_each(|snake| marks[snake.tail()] = '-');
    snakes.for_each(|snake| marks[snake.head()] = '@');
    let mut text = String::new();
    for (cell, &mark) in marks.iter() {
        text.push(mark);
        text.extend((size.xy(cell).0 == size.width() - 1).then_some('\n'));
    }
    text
}
