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
        Self::with_twists(seed, Twists::default())
    }

    /// As [`RandomRound::new`], with each of `kinds` on in one round of three.
    pub fn twisted(seed: u64, kinds: &[TwistKind]) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed.rotate_left(1));
        let mut twists = Twists::default();
        for twist in kinds.iter().map(|kind| kind.usual()) {
            if rng.random_ratio(1, 3) && twists.conflict_with(twist.kind()).is_none() {
                twists = twists.with(twist.with_number(rng.random_range(1..6)).unwrap_or(twist));
            }
        }
        Self::with_twists(seed, twists)
    }

    fn with_twists(seed: u64, twists: Twists) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(!seed);
        let map = std::iter::repeat_with(|| Map::new(sketch(&mut rng))).find_map(Result::ok);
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
            clock: rng.random_bool(0.3).then(|| rng.random_range(1..60)),
            twists,
            comeback: None,
        };
        let mut food = SeededFood::new(seed);
        Self { round: Round::with_starts(map, rules, &starts, &mut food).unwrap(), food, rng }
    }

    /// Plays a step, and gives the directions that were asked for.
    pub fn step(&mut self) -> Vec<Direction> {
        let Self { round, food, rng } = self;
        let wander = |seat| {
            let safe = round.snake(seat).turns().filter(|&turn| !round.is_fatal(seat, turn));
            let careful = safe.choose(rng).filter(|_| rng.random_bool(0.97));
            careful.unwrap_or_else(|| Direction::ALL[rng.random_range(0..4)])
        };
        let directions: Vec<_> = round.seats().map(wander).collect();
        round.step(&directions, food);
        directions
    }
}

fn sketch(rng: &mut Xoshiro256PlusPlus) -> Sketch {
    let size = Size::new(rng.random_range(1..=8), rng.random_range(1..=7)).unwrap();
    let edges = if rng.random() { Edges::Wrap } else { Edges::Solid };
    let mut sketch = Sketch::blank("Random", size, edges);
    let mut tiles = vec![Tile::Wall; rng.random_range(0..=size.area() / 3)];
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
