//! What a stroke paints: a tile, in a shape, perhaps mirrored.

use crate::grid::{Cell, Direction, Grid, Size};
use crate::map::Tile;

/// The editor's tool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Brush {
    pub tile: Tile,
    pub shape: Shape,
    pub mirror: Mirror,
}

/// The cells that a stroke covers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    /// Wherever the pointer has been.
    #[default]
    Free,
    /// From the first cell to the last. Its cells meet side to side, so a snake can follow it.
    Line,
    /// The outline of the rectangle with the first and last cells as corners.
    Frame,
    /// That rectangle, filled.
    Block,
}

/// The reflections that are painted along with a stroke.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mirror {
    #[default]
    None,
    LeftRight,
    TopBottom,
    Both,
}

type Point = (i32, i32);

impl Brush {
    /// Paints the shape between two cells, and its reflections.
    pub(super) fn paint(self, tiles: &mut Grid<Tile>, from: Cell, to: Cell) {
        let size = tiles.size();
        let points = self.shape.points(size.xy(from), size.xy(to));
        for flip in self.mirror.flips() {
            for cell in points.iter().filter_map(|&point| flip.cell(size, point)) {
                tiles[cell] = flip.tile(self.tile);
            }
        }
    }
}

impl Shape {
    fn points(self, from: Point, to: Point) -> Vec<Point> {
        let (columns, rows) =
            (from.0.min(to.0)..=from.0.max(to.0), from.1.min(to.1)..=from.1.max(to.1));
        let block = rows.flat_map(|y| columns.clone().map(move |x| (x, y)));
        let on_frame = |&(x, y): &Point| x == from.0 || x == to.0 || y == from.1 || y == to.1;
        match self {
            Self::Free | Self::Line => line(from, to),
            Self::Frame => block.filter(on_frame).collect(),
            Self::Block => block.collect(),
        }
    }
}

/// A 4-connected line. It steps across or down, whichever cell border the exact line meets first.
fn line(from: Point, to: Point) -> Vec<Point> {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let next = |&(x, y): &Point| {
        let (across, down) = ((x - from.0).abs(), (y - from.1).abs());
        let sideways = (2 * across + 1) * dy.abs() < (2 * down + 1) * dx.abs();
        ((x, y) != to).then_some(if sideways { (x + dx.signum(), y) } else { (x, y + dy.signum()) })
    };
    std::iter::successors(Some(from), next).collect()
}

impl Mirror {
    /// The stroke itself comes last, so that it wins where it meets a reflection.
    fn flips(self) -> impl Iterator<Item = Flip> {
        let across = matches!(self, Self::LeftRight | Self::Both);
        let down = matches!(self, Self::TopBottom | Self::Both);
        [(true, true), (false, true), (true, false), (false, false)]
            .into_iter()
            .map(|(x, y)| Flip { x, y })
            .filter(move |flip| (across || !flip.x) && (down || !flip.y))
    }
}

/// Which of the axes are reversed.
#[derive(Clone, Copy)]
struct Flip {
    x: bool,
    y: bool,
}

impl Flip {
    fn cell(self, size: Size, (x, y): Point) -> Option<Cell> {
        let x = if self.x { size.width() - 1 - x } else { x };
        let y = if self.y { size.height() - 1 - y } else { y };
        size.cell(x, y)
    }

    fn tile(self, tile: Tile) -> Tile {
        use Direction::{Down, Left, Right, Up};
        match tile {
            Tile::Start(heading @ (Left | Right)) if self.x => Tile::Start(heading.opposite()),
            Tile::Start(heading @ (Up | Down)) if self.y => Tile::Start(heading.opposite()),
            _ => tile,
        }
    }
}
