//! Draws a day's map: a few shapes, mirrored, with room to pass all round each.

use super::Dice;
use crate::grid::{Direction, Size};
use crate::map::{Edges, Map, PortalId, Sketch, Tile};

type Point = (i32, i32);

/// None has a pocket that a snake could not turn round in.
const SHAPES: [&[&str]; 10] = [
    &["##", "##"],
    &["####"],
    &["#", "#", "#"],
    &["###", "#..", "#.."],
    &["..#", "..#", "###"],
    &[".#.", "###", ".#."],
    &["###", ".#."],
    &["##.", ".##"],
    &["######"],
    &["#"],
];
/// Free cells between any two shapes, and round the board.
const CLEARANCE: i32 = 2;
const TRIES: usize = 60;
/// The cells ahead of the start that stay free.
const RUN_UP: i32 = 7;

pub(super) fn draw(name: String, dice: &mut Dice) -> Map {
    let (width, height) = (2 * dice.roll(10..=14), 2 * dice.roll(8..=10));
    let size = Size::new(width as usize, height as usize).expect("it is within the limits");
    let edges = if dice.roll(1..=3) == 1 { Edges::Wrap } else { Edges::Solid };
    let mut board = Board {
        sketch: Sketch::blank(name, size, edges),
        is_mirrored: dice.roll(1..=3) > 1,
        taken: Vec::new(),
    };
    board.put((1, height / 2), Tile::Start(Direction::Right));
    if dice.roll(1..=3) == 1 {
        let portal = Tile::Entrance(PortalId::all().next().expect("there are portals"));
        let place = (dice.roll(3..=5), dice.roll(3..=4));
        board.put(place, portal);
        board.put(board.half_turned(place), portal);
    }
    let mut wanted = dice.roll(2..=3) * if board.is_mirrored { 1 } else { 2 };
    for _ in 0..TRIES {
        let shape = SHAPES[dice.below(SHAPES.len())];
        let corner = (dice.roll(0..=width - 1), dice.roll(0..=height / 2));
        if wanted > 0 && board.try_shape(shape, corner) {
            wanted -= 1;
        }
    }
    Map::new(board.sketch).expect("it has floor, and its portal has two ends")
}

struct Board {
    sketch: Sketch,
    /// Whether each shape is there four times. Otherwise it is there twice, a half turn apart.
    is_mirrored: bool,
    taken: Vec<Point>,
}

impl Board {
    fn size(&self) -> Size {
        self.sketch.tiles.size()
    }

    fn half_turned(&self, (x, y): Point) -> Point {
        (self.size().width() - 1 - x, self.size().height() - 1 - y)
    }

    fn put(&mut self, (x, y): Point, tile: Tile) {
        let cell = self.size().cell(x, y).expect("it is on the board");
        self.sketch.tiles[cell] = tile;
        self.taken.push((x, y));
    }

    /// Draws the shape and its copies, if there is room. Says whether there was.
    fn try_shape(&mut self, shape: &[&str], (left, top): Point) -> bool {
        let walls = |(row, y): (&&str, i32)| {
            row.bytes().zip(left..).filter(|&(mark, _)| mark == b'#').map(|(_, x)| (x, y)).collect()
        };
        let cells: Vec<Point> = shape.iter().zip(top..).flat_map::<Vec<_>, _>(walls).collect();
        let turned: Vec<_> = cells.iter().map(|&point| self.half_turned(point)).collect();
        let mixed =
            |xs: &[Point], ys: &[Point]| xs.iter().zip(ys).map(|(a, b)| (a.0, b.1)).collect();
        let mut copies = vec![cells.clone(), turned.clone()];
        if self.is_mirrored {
            copies.extend([mixed(&cells, &turned), mixed(&turned, &cells)]);
        }
        let mut taken = self.taken.clone();
        for copy in &copies {
            if !copy.iter().all(|&point| self.has_room(point, &taken)) {
                return false;
            }
            taken.extend(copy);
        }
        copies.concat().into_iter().for_each(|point| self.put(point, Tile::Wall));
        true
    }

    fn has_room(&self, (x, y): Point, taken: &[Point]) -> bool {
        let (from_right, from_bottom) = self.half_turned((x, y));
        let is_in_the_way = y == self.size().height() / 2 && x <= 1 + RUN_UP;
        x.min(y).min(from_right).min(from_bottom) >= CLEARANCE
            && !is_in_the_way
            && taken.iter().all(|other| (other.0 - x).abs().max((other.1 - y).abs()) > CLEARANCE)
    }
}
