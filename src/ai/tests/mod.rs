//! The players, tested on drawn boards and over whole rounds. The solver has tests of its own.

mod casual;
mod doors;
mod everyone;
mod labels;
mod large_floors;
mod rival;
mod teaching;
mod twists;

use std::sync::Arc;

use super::{Player, PlayerKind};
use crate::arena::{Arena, Entrant, Report};
use crate::grid::{Cell, CellSet, Direction};
use crate::map::Map;
use crate::rules::{Contact, Ending, FoodSource, Round, Rules, Seat, Twists};
use crate::store::catalogue::Catalogue;

/// A built-in map or a size.
fn map(name: &str) -> Arc<Map> {
    Arc::new(Catalogue::new(None).load(name).unwrap())
}

fn alone(kind: PlayerKind, map: Arc<Map>) -> Arena {
    Arena::new(map.clone(), Rules::usual(&map, 1), [kind], 0).unwrap()
}

fn duel(players: [Entrant; 2], name: &str, contact: Contact, food: usize, games: u64) -> Report {
    let map = map(name);
    let rules = Rules { food, contact, clock: Some(Arena::CLOCK), ..Rules::usual(&map, 2) };
    Arena::new(map, rules, players, 0).unwrap().run(games)
}

fn ending(round: &Round) -> Ending {
    round.outcome().unwrap().ending
}

/// Food that grows on the cells of a list, and then no more.
struct Listed(std::vec::IntoIter<Cell>);

impl FoodSource for Listed {
    fn pick(&mut self, _free: &CellSet) -> Option<Cell> {
        self.0.next()
    }
}

/// A solid round on a drawn board, after each snake has played its word of `UDLR`. Spaces part
/// the rows and the words, and `+` is food.
fn position(edges: &str, rows: &str, length: usize, words: &str) -> Round {
    twisted_position("", edges, rows, length, words)
}

/// The twists with these names, which spaces part.
fn twists(names: &str) -> Twists {
    names.split_whitespace().fold(Twists::default(), |set, name| set.with(name.parse().unwrap()))
}

/// As [`position`], with twists.
fn twisted_position(names: &str, edges: &str, rows: &str, length: usize, words: &str) -> Round {
    let text = format!("edges = {edges}\n{}", rows.replace(' ', "\n").replace('+', "."));
    let map = Arc::new(Map::parse(&text).unwrap());
    let tiles = rows.replace(' ', "");
    let food: Vec<_> = tiles.match_indices('+').map(|(index, _)| Cell::from_index(index)).collect();
    let rules = Rules {
        length,
        twists: twists(names),
        food: food.len(),
        contact: Contact::Solid,
        ..Rules::usual(&map, 1)
    };
    let mut food = Listed(food.into_iter());
    let mut round = Round::with_starts(map.clone(), rules, map.starts(), &mut food).unwrap();
    for step in 0..words.split(' ').next().unwrap().len() {
        let turn = |word: &str| Direction::ALL["URDL".find(&word[step..=step]).unwrap()];
        round.step(&words.split(' ').map(turn).collect::<Vec<_>>(), &mut food);
    }
    assert_eq!(round.outcome(), None);
    round
}

/// The moves that `kind` makes for the first snake, over many seeds, as letters in `URDL` order.
fn choices(kind: PlayerKind, round: &Round) -> String {
    let steer = |seed| kind.create(seed, Seat::FIRST).steer(round, Seat::FIRST);
    let made: Vec<_> = (0..20).map(steer).collect();
    let letters = Direction::ALL.into_iter().zip("URDL".chars());
    letters.filter(|(turn, _)| made.contains(turn)).map(|(_, letter)| letter).collect()
}

/// Plays a step, with each of `players` in the seat of its place.
fn play(round: &mut Round, players: &mut [Box<dyn Player>], food: &mut impl FoodSource) {
    let mut directions = [Direction::Up; Seat::MAX];
    for seat in round.living() {
        directions[seat.index()] = players[seat.index()].steer(round, seat);
    }
    round.step(&directions, food);
}

fn seated(kind: PlayerKind, round: &Round, seed: u64) -> Vec<Box<dyn Player>> {
    round.seats().map(|seat| kind.create(seed, seat)).collect()
}
