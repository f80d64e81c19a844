//! A map in the making, which stays playable with doors of either width.

use super::DoorWidth;
use crate::grid::{BreadthFirst, Cell, CellSet, Direction, Size};
use crate::map::{Edges, Link, Map, Sketch, Tile};

pub(super) struct Layout {
    /// The map with doors one cell wide.
    pub sketch: Sketch,
    /// The walls that doors two cells wide take away.
    pub widening: Vec<Cell>,
    /// The doors and the cells at their ends, where nothing more may be drawn.
    pub reserved: CellSet,
}

impl Layout {
    pub fn new(name: String, size: Size, edges: Edges) -> Self {
        let sketch = Sketch::blank(name, size, edges);
        Self { sketch, widening: Vec::new(), reserved: CellSet::new(size) }
    }

    pub fn map(&self, doors: DoorWidth) -> Map {
        let mut sketch = self.sketch.clone();
        if doors == DoorWidth::Two {
            self.widening.iter().for_each(|&cell| sketch.tiles[cell] = Tile::Floor);
        }
        Map::new(sketch).expect("there is floor, and a portal is drawn whole")
    }

    /// Draws all of `tiles`, unless one is in the way of something or the map would be spoilt.
    pub fn try_add(&mut self, tiles: &[(Cell, Tile)]) -> bool {
        let before = self.sketch.tiles.clone();
        let fits = tiles.iter().all(|&(cell, tile)| {
            let old = std::mem::replace(&mut self.sketch.tiles[cell], tile);
            let is_free = old == Tile::Floor || (old, tile) == (Tile::Wall, Tile::Wall);
            is_free && !self.reserved.contains(cell)
        });
        let is_added = fits
            && [DoorWidth::One, DoorWidth::Two].iter().all(|&doors| is_playable(&self.map(doors)));
        if !is_added {
            self.sketch.tiles = before;
        }
        is_added
    }
}

fn is_playable(map: &Map) -> bool {
    is_connected(map) && map.has_room_for_food() && map.trap().is_none()
}

/// Whether all the floor is joined without portals.
fn is_connected(map: &Map) -> bool {
    let mut floor = map.size().cells().filter(|&cell| map.tile(cell).is_floor());
    let mut search = BreadthFirst::new(map.size());
    floor.next().into_iter().for_each(|first| search.push(first, ()));
    while let Some((cell, ())) = search.pop() {
        for direction in Direction::ALL {
            if let Link::To(next) = map.link(cell, direction) {
                search.push(next, ());
            }
        }
    }
    floor.all(|cell| search.has_reached(cell))
}
