//! The cost of a body's shape, over the time for which it will lie there.
//!
//! A cell's *life* is how long it stays covered, and a rectangle's is the longest of its cells'.
//! Sums of lives over all the rectangles of one size give the Minkowski functionals of the empty
//! floor, added up over time:
//!
//! | Sum | Measures |
//! |---|---|
//! | pairs of cells, less twice the cells | the perimeter |
//! | pairs, less cells, less 2×2 squares | the Euler number, which counts islands |
//! | larger squares, less smaller ones | the floor that is close to the body |
//!
//! Each is a few passes over flat arrays, which the compiler vectorises.

use super::context::SearchContext;
use super::occupancy::Time;
use crate::ai::solver::graph::EdgeSet;
use crate::grid::{Cell, CellSet, Grid, Size};
use crate::rules::Segment;

/// A share of the snake's length, out of [`FULL`].
type Life = i16;

/// The life of the head, and of a wall.
const FULL: Life = 1024;

/// The life of a cell that stays covered for so many `steps`.
fn life_of(steps: Time, length: Time) -> Life {
    ((steps.max(0).min(length) * ((Time::from(FULL) << 16) / length)) >> 16) as Life
}

/// Totals of some lives, each as a share of its greatest value.
#[derive(Clone, Copy)]
struct Sums {
    linear: f64,
    squared: f64,
    /// Counting only the time until the next meal.
    soon: f64,
}

impl Sums {
    fn of(lives: &[Life], soon: Life) -> Self {
        let (mut linear, mut squared, mut capped) = (0.0, 0.0, 0.0);
        // So many squares fit in 32 bits. Each sum has its own loop, which vectorises better.
        for chunk in lives.chunks(1024) {
            let wide = || chunk.iter().map(|&life| i32::from(life));
            linear += f64::from(wide().sum::<i32>());
            squared += f64::from(wide().map(|life| life * life).sum::<i32>());
            capped += f64::from(chunk.iter().map(|&life| i32::from(life.min(soon))).sum::<i32>());
        }
        let full = f64::from(FULL);
        Self {
            linear: linear / full,
            squared: squared / (full * full),
            soon: capped / f64::from(soon),
        }
    }

    fn weighted(self, linear: f32, squared: f32, soon: f32) -> f64 {
        f64::from(linear) * self.linear
            + f64::from(squared) * self.squared
            + f64::from(soon) * self.soon
    }
}

/// Measures shapes. Its arrays have a wall after each row, and a row of wall above and below.
#[derive(Clone)]
pub struct Shape {
    size: Size,
    width: usize,
    /// The lives of an empty board.
    walls: Vec<Life>,
    /// The lives before any path.
    before: Vec<Life>,
    lives: Vec<Life>,
    wide: Vec<Life>,
    squares: Vec<Life>,
}

impl Shape {
    pub fn new(size: Size, fertile: &CellSet) -> Self {
        let width = size.width() as usize;
        let mut walls = vec![FULL; (width + 1) * (size.height() as usize + 2)];
        fertile.iter().for_each(|cell| walls[padded(size, cell)] = 0);
        let [before, lives, wide, squares] = std::array::repeat(walls.clone());
        Self { size, width, walls, before, lives, wide, squares }
    }

    /// Reads the board of a new search, for a snake that is `length` long after its meal.
    pub fn prepare(&mut self, opens: &Grid<Time>, length: Time) {
        let rows = self.before.chunks_exact_mut(self.width + 1).skip(1);
        for (lives, opens) in rows.zip(opens.values().chunks_exact(self.width)) {
            for (life, &step) in lives.iter_mut().zip(opens) {
                *life = life_of(step, length);
            }
        }
    }

    /// The cost of the snake when it has eaten at the end of `path`.
    pub fn cost(&mut self, context: &SearchContext, path: &[Segment]) -> f64 {
        let (weights, stride) = (&context.weights.end, self.width + 1);
        let (length, meal) = (context.occupancy.length() + 1, context.occupancy.usual_meal());
        self.play(path, length);
        let (length, area) = (length as f32, self.size.area() as f32);
        let soon = (meal / length * f32::from(FULL)).clamp(1.0, f32::from(FULL)) as Life;
        let sums = |lives: &[Life]| Sums::of(lives, soon);

        let (cells, border) = (sums(&self.lives), sums(&[self.border_life()]));
        dilate(&mut self.wide, &self.lives, stride);
        let upright_pairs = sums(&self.wide);
        dilate(&mut self.wide, &self.lives, 1);
        let level_pairs = sums(&self.wide);
        dilate(&mut self.squares, &self.wide, stride);
        let two = sums(&self.squares);
        let [three, five] = [1, 2].map(|more| {
            dilate(&mut self.wide, &self.squares, more);
            dilate(&mut self.squares, &self.wide, more * stride);
            sums(&self.squares)
        });

        let perimeter = |sums: Sums| {
            sums.weighted(weights.perimeter, weights.perimeter_squared, weights.perimeter_soon)
        };
        let islands = |sums: Sums| {
            let squared = weights.islands_squared * length * length / area;
            sums.weighted(
                weights.islands * length,
                squared,
                weights.islands_soon * meal.min(length),
            )
        };
        let close = |sums: Sums| sums.weighted(weights.close, weights.close_squared, 0.0);
        let near = |sums: Sums| sums.weighted(weights.near, weights.near_squared, 0.0);
        let dead_ends = match context.edge_set {
            EdgeSet::Lattice => 0.0,
            EdgeSet::All => {
                sums(self.dead_ends()).weighted(weights.dead_ends, weights.dead_ends_squared, 0.0)
            }
        };
        // A body that is off the border is a hole in the floor, which the Euler number subtracts.
        (perimeter(upright_pairs) + perimeter(level_pairs) - 2.0 * perimeter(cells))
            + (islands(upright_pairs) + islands(level_pairs) - islands(cells) - islands(two))
            + (border.weighted(weights.border * meal, 0.0, 0.0) - islands(border))
            + (close(three) - close(two))
            + (near(five) - near(three))
            + dead_ends
            + f64::from(weights.spread * 6.0 / area) * self.moment_of_inertia()
    }

    /// Sets the lives to those at the end of `path`. The meal there delays the tail by one step.
    fn play(&mut self, path: &[Segment], length: Time) {
        let elapsed = life_of(path.len() as Time - 1, length);
        for ((life, &before), &wall) in self.lives.iter_mut().zip(&self.before).zip(&self.walls) {
            *life = wall.max(before - elapsed);
        }
        for (steps, at) in (1..=length).rev().zip(path.iter().rev()) {
            let index = padded(self.size, at.cell);
            self.lives[index] = self.walls[index].max(life_of(steps, length));
        }
    }

    /// The lives of each row of the board.
    fn rows(&self) -> impl ExactSizeIterator<Item = &[Life]> + DoubleEndedIterator {
        let stride = self.width + 1;
        let board = &self.lives[stride..self.lives.len() - stride];
        board.chunks_exact(stride).map(|row| &row[..self.width])
    }

    /// The longest life on the board's outermost cells.
    fn border_life(&self) -> Life {
        let sides = self.rows().flat_map(|row| [row[0], row[self.width - 1]]);
        let ends = [self.rows().next(), self.rows().next_back()].into_iter().flatten().flatten();
        sides.chain(ends.copied()).max().unwrap_or(0)
    }

    /// For how long each cell is empty, but has fewer than two empty neighbours.
    fn dead_ends(&mut self) -> &[Life] {
        let (stride, lives) = (self.width + 1, &self.lives);
        let dead_ends = &mut self.wide[..lives.len() - 2 * stride];
        for (above, dead_end) in dead_ends.iter_mut().enumerate() {
            let at = above + stride;
            let [a, b, c, d] = [above, at - 1, at + 1, at + stride].map(|index| lives[index]);
            let second_shortest = a.min(b).max(c.min(d)).min(a.max(b).min(c.max(d)));
            *dead_end = (second_shortest - lives[at]).max(0);
        }
        dead_ends
    }

    /// How far the empty floor lies from its own centre. A cell weighs the time that it is empty.
    fn moment_of_inertia(&self) -> f64 {
        let mass = |life: Life| i32::from(FULL - life);
        let mut columns = [0; Size::MAX_SIDE];
        for row in self.rows() {
            columns.iter_mut().zip(row).for_each(|(column, &life)| *column += mass(life));
        }
        let rows = self.rows().map(|row| row.iter().map(|&life| mass(life)).sum());
        (inertia(columns[..self.width].iter().copied()) + inertia(rows)) / f64::from(FULL)
    }
}

/// The index of `cell` in the arrays of a [`Shape`].
fn padded(size: Size, cell: Cell) -> usize {
    let (x, y) = size.xy(cell);
    ((y + 1) * (size.width() + 1) + x) as usize
}

/// The moment of inertia of masses in a line, one apart, about their centre.
fn inertia(masses: impl Iterator<Item = i32>) -> f64 {
    let (mut total, mut first, mut second) = (0, 0, 0);
    for (at, mass) in (0_i64..).zip(masses.map(i64::from)) {
        total += mass;
        first += mass * at;
        second += mass * at * at;
    }
    second as f64 - first as f64 * first as f64 / total.max(1) as f64
}

/// Gives each rectangle the longer of its own life and that of the one `offset` further on.
fn dilate(larger: &mut [Life], lives: &[Life], offset: usize) {
    let (inside, outside) = larger.split_at_mut(lives.len() - offset);
    for ((larger, &first), &second) in inside.iter_mut().zip(lives).zip(&lives[offset..]) {
        *larger = first.max(second);
    }
    outside.fill(FULL);
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A board on which each `#` stays for a whole lap.
    fn shape(rows: &[&str]) -> Shape {
        let size = Size::new(rows[0].len(), rows.len()).unwrap();
        let mut floor = CellSet::new(size);
        floor.extend(size.cells());
        let text = rows.concat().into_bytes();
        let opens = Grid::from_fn(size, |cell| 8 * Time::from(text[cell.index()] == b'#'));
        let mut shape = Shape::new(size, &floor);
        shape.prepare(&opens, 8);
        shape.play(&[], 8);
        shape
    }

    #[test]
    fn a_cell_with_one_way_out_is_a_dead_end() {
        let count = |rows| Sums::of(shape(rows).dead_ends(), FULL).linear;
        assert_eq!(count(&["....", "....", "....", "...."]), 0.0);
        assert_eq!(count(&[".#..", ".#..", "....", "...."]), 1.0);
        assert_eq!(count(&[".#.#", ".#.#", "....", "...."]), 2.0);
    }

    #[test]
    fn the_border_is_touched_on_any_side() {
        assert_eq!(shape(&["....", ".##.", ".##.", "...."]).border_life(), 0);
        assert_eq!(shape(&["....", "...#", "....", "...."]).border_life(), FULL);
        assert_eq!(shape(&["....", "....", "....", ".#.."]).border_life(), FULL);
    }

    #[test]
    fn a_floor_in_one_piece_has_less_inertia() {
        // Four cells are each half a cell from the centre on both axes, or a cell and a half.
        assert_eq!(shape(&["..##", "..##", "####", "####"]).moment_of_inertia(), 2.0);
        assert_eq!(shape(&[".##.", "####", "####", ".##."]).moment_of_inertia(), 18.0);
    }
}
