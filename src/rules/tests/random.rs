//! Random boards, rules and moves, for the tests of the rules and of replays.

use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use crate::grid::{Direction, Size};
use crate::map::{Edges, Map, PortalId, Sketch, Start, Tile};
use crate::rules::{Contact, Round, Rules, Seat, SeededFood, TwistKind, Twists};

/// A small, crowded round, and snakes that mostly avoid death.
pub struct RandomRound {
    pub round: Round,
    pub food: SeededFood,
    pub rng: Xoshiro256PlusPlus,
}

impl RandomRound {
    /// Its food is that of `SeededFood::new(seed)`.
    pub fn new(seed: u64) -> Self {
        Self::with_twists(seed, Twists::default(), false)
    }

    /// As [`RandomRound::new`], with each of `kinds` on in one round of three, or of two if they
    /// are few. Many twists need room, so half of these boards are larger and emptier.
    pub fn twisted(seed: u64, kinds: &[TwistKind]) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed.rotate_left(1));
        let mut twists = Twists::default();
        for twist in kinds.iter().map(|kind| kind.usual()) {
            let most = if twist.kind() == TwistKind::GOAL { 40 } else { 5 };
            if rng.random_ratio(1, if kinds.len() > 4 { 3 } else { 2 })
                && twists.conflict_with(twist.kind()).is_none()
            {
                twists = twists.with(twist.with_number(rng.random_range(1..most)).unwrap_or(twist));
            }
        }
        Self::with_twists(seed, twists, rng.random())
    }

    fn with_twists(seed: u64, twists: Twists, is_roomy: bool) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(!seed);
        let map =
            std::iter::repeat_with(|| Map::new(sketch(&mut rng, is_roomy))).find_map(Result::ok);
        let map = Arc::new(map.unwrap());
        let mut floor: Vec<_> = map.size().cells().filter(|&it| map.tile(it).is_floor()).collect();
        floor.shuffle(&mut rng);
        floor.truncate([1, 1, 2, 2, 3, 4, Seat::MAX][rng.random_range(0..7)]);
        let start = |&cell| Start { cell, heading: Direction::ALL[rng.random_range(0..4)] };
        let starts: Vec<_> = floor.iter().map(start).collect();
        let rules = Rules {
            length: rng.random_range(1..=Rules::longest_start(&map).min(5)),
            food: [1, 1, 2, 4, usize::MAX][rng.random_range(0..5)],
            contact: if rng.random() { Contact::Solid } else { Contact::Pass },
            clock: rng
                .random_bool(0.3)
                .then(|| rng.random_range(1..if is_roomy { 300 } else { 60 })),
            twists,
            comeback: (is_roomy && rng.random()).then(|| rng.random_range(1..30)),
        };
        let mut food = SeededFood::new(seed);
        Self { round: Round::with_starts(map, rules, &starts, &mut food).unwrap(), food, rng }
    }

    /// Plays a step, and gives the directions that were asked for.
    pub fn step(&mut self) -> Vec<Direction> {
        let Self { round, food, rng } = self;
        let wander = |seat| {
            let safe = round.snake(seat).turns().filter(|&turn| !round.is_fatal(seat, turn));
            let size = round.map().size();
            let to_an_item = |&turn: &Direction| {
                let (x, y) = size.xy(size.wrapped(round.snake(seat).head(), turn));
                let items = round.items().map(|(cell, _)| size.xy(cell));
                items.map(|item| (item.0 - x).abs() + (item.1 - y).abs()).min()
            };
            // Most twists act on a meal.
            let is_hungry = !round.rules().twists.is_empty() && rng.random_bool(0.8);
            let chosen = if is_hungry { safe.min_by_key(to_an_item) } else { safe.choose(rng) };
            let careful = chosen.filter(|_| rng.random_bool(if is_hungry { 0.995 } else { 0.97 }));
            careful.unwrap_or_else(|| Direction::ALL[rng.random_range(0..4)])
        };
        let directions: Vec<_> = round.seats().map(wander).collect();
        round.step(&directions, food);
        directions
    }
}

fn sketch(rng: &mut Xoshiro256PlusPlus, is_roomy: bool) -> Sketch {
    let (more, cells_a_wall) = if is_roomy { (6, 8) } else { (0, 3) };
    let size = Size::new(more + rng.random_range(1..=8), more + rng.random_range(1..=7)).unwrap();
    let edges = if rng.random() { Edges::Wrap } else { Edges::Solid };
    let mut sketch = Sketch::blank("Random", size, edges);
    let mut tiles = vec![Tile::Wall; rng.random_range(0..=size.area() / cells_a_wall)];
    for portal in PortalId::all().take(rng.random_range(0..=2)) {
        let (entrances, exits) = [(2, 0), (1, 1), (1, 2), (2, 3)][rng.random_range(0..4)];
        tiles.extend(vec![Tile::Entrance(portal); entrances]);
        tiles.extend(vec![Tile::Exit(portal); exits]);
    }
    let mut cells: Vec<_> = size.cells().collect();
    cells.shuffle(rng);
    cells.into_iter().zip(tiles).for_each(|(cell, tile)| sketch.tiles[cell] = tile);
    sketch
}
