//! Random maps and drawn grids for tests.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Edges, Map, PortalId, Sketch, Tile};
use crate::grid::{Direction, Grid, Size};

/// The same `cases` on every run.
pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// The rows of a sketch, with a space between them.
pub(super) fn rows(sketch: &Sketch) -> String {
    let text = sketch.to_string();
    let (_, grid) = text.split_once("\n\n").unwrap();
    grid.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The map of rows with a space between them.
pub(super) fn drawn(edges: &str, rows: &str) -> Map {
    Map::parse(&format!("edges = {edges}\n{}", rows.replace(' ', "\n"))).unwrap()
}

pub(super) fn sizes(longest: usize) -> impl Strategy<Value = Size> {
    (1..=longest, 1..=longest).prop_map(|(width, height)| Size::new(width, height).unwrap())
}

/// Any tile, with walls from rare to usual as `walls` goes from 1 to 30.
pub(super) fn tiles(walls: u32) -> impl Strategy<Value = Tile> {
    let portal = |index| PortalId::from_letter(['A', 'B', 'U'][index]).unwrap();
    prop_oneof![
        30 => Just(Tile::Floor),
        walls => Just(Tile::Wall),
        2 => (0..4_usize).prop_map(|index| Tile::Start(Direction::ALL[index])),
        3 => (0..3_usize).prop_map(move |index| Tile::Entrance(portal(index))),
        2 => (0..3_usize).prop_map(move |index| Tile::Exit(portal(index))),
    ]
}

/// Maps with every kind of portal, from nearly open to nearly solid.
pub(super) fn maps(longest: usize) -> impl Strategy<Value = Map> {
    let grids = (sizes(longest), 1..40_u32).prop_flat_map(|(size, walls)| {
        prop::collection::vec(tiles(walls), size.area())
            .prop_map(move |tiles| Grid::from_fn(size, |cell| tiles[cell.index()]))
    });
    (grids, prop_oneof![Just(Edges::Wrap), Just(Edges::Solid)]).prop_map(|(tiles, edges)| {
        let mut sketch = Sketch { name: "Sample".into(), author: String::new(), edges, tiles };
        loop {
            match Map::new(sketch.clone()) {
                Ok(map) => return map,
                Err(problem) => {
                    let cell = problem.cell().or(sketch.tiles.size().cell(0, 0)).unwrap();
                    sketch.tiles[cell] = Tile::Floor;
                }
            }
        }
    })
}
