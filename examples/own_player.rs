//! Adds a computer player through the library, and measures it against a built-in one.
//!
//! `cargo run --release --no-default-features --example own_player`

use std::error::Error;

use coil::ai::{Player, PlayerKind};
use coil::arena::{Arena, Entrant};
use coil::grid::{Cell, Direction, Size};
use coil::map::Map;
use coil::rules::{Round, Rules, Seat};

/// Heads for food, but not into a space that is too small for it.
struct Roomy;

impl Player for Roomy {
    fn steer(&mut self, round: &Round, seat: Seat) -> Direction {
        let snake = round.snake(seat);
        let harmless = snake.turns().filter(|&turn| !round.is_fatal(seat, turn));
        let moves = harmless.filter_map(|turn| Some((turn, round.landing(snake.head(), turn)?)));
        let cost = |cell| (snake.length() - room(round, seat, cell), steps_to_food(round, cell));
        moves.min_by_key(|&(_, cell)| cost(cell)).map_or(snake.heading(), |(turn, _)| turn)
    }
}

/// How many cells the snake could reach from `start`, counting no further than its length.
fn room(round: &Round, seat: Seat, start: Cell) -> usize {
    let (mut cells, mut next) = (vec![start], 0);
    let enough = round.snake(seat).length();
    while next < cells.len() && cells.len() < enough {
        for direction in Direction::ALL {
            let is_new =
                |cell: &Cell| !round.snakes_on(*cell).contains(seat) && !cells.contains(cell);
            cells.extend(round.landing(cells[next], direction).filter(is_new));
        }
        next += 1;
    }
    cells.len().min(enough)
}

fn steps_to_food(round: &Round, cell: Cell) -> Option<i32> {
    let size = round.map().size();
    let (x, y) = size.xy(cell);
    let food = round.food().iter().map(|&food| size.xy(food));
    food.map(|(food_x, food_y)| (food_x - x).abs() + (food_y - y).abs()).min()
}

fn main() -> Result<(), Box<dyn Error>> {
    let map = Map::empty(Size::new(20, 20)?);
    let rules = Rules { clock: Some(Arena::CLOCK), ..Rules::usual(&map, 2) };
    let entrants = [Entrant::new("roomy", |_seed, _seat| Roomy), PlayerKind::Greedy.into()];
    print!("{}", Arena::new(map, rules, entrants, 0)?.run(200));
    Ok(())
}
