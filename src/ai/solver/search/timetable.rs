//! When each cell is clear.

use crate::ai::solver::network::{Face, Network};
use crate::grid::{Cell, CellSet, Grid};
use crate::rules::{Round, Seat, Segment};

/// A number of steps from now.
pub type Time = i32;

pub const NEVER: Time = 1 << 24;

/// A snake is short until the square of its length is this many times the floor.
const ROOMY: i32 = 3;

/// One snake as the searches see it. It holds until the snake's next meal.
#[derive(Clone)]
pub struct Timetable {
    /// The first step at which the head may enter each cell.
    clear: Grid<Time>,
    /// The step at which the last of the body leaves each face.
    touched: Vec<Time>,
    body: Vec<Segment>,
    length: Time,
    free: i32,
    earliest_meal: Time,
}

impl Timetable {
    pub fn new(network: &Network) -> Self {
        let (clear, touched) = (Grid::filled(network.size(), 0), vec![0; network.faces().count()]);
        Self { clear, touched, body: Vec::new(), length: 0, free: 0, earliest_meal: 0 }
    }

    pub fn read(&mut self, network: &Network, round: &Round, seat: Seat, blocked: &CellSet) {
        let snake = round.snake(seat);
        self.length = snake.length() as Time;
        self.free = (round.fertile().len() as i32 - self.length).max(1);
        self.body.clear();
        self.body.extend(snake.segments().iter().rev());
        self.earliest_meal = self.growing() + 1;
        self.clear.fill(0);
        self.touched.fill(0);
        // From tail to head, so that each face keeps its latest step.
        for (cell, step) in round.opening_steps(seat).rev() {
            self.clear[cell] = step as Time;
            for face in network.faces().beside(cell) {
                self.touched[face as usize] = step as Time;
            }
        }
        blocked.iter().for_each(|cell| self.clear[cell] = NEVER);
    }

    /// Asks for paths that keep off `cell`, and that end after the body has left it.
    pub fn leave_open(&mut self, cell: Cell) {
        let clear = std::mem::replace(&mut self.clear[cell], NEVER);
        if clear < NEVER {
            self.earliest_meal = self.earliest_meal.max(clear + 1);
        }
    }

    /// No path may end sooner. A snake must have uncoiled by then.
    pub fn earliest_meal(&self) -> Time {
        self.earliest_meal
    }

    #[inline]
    pub fn clear(&self) -> &Grid<Time> {
        &self.clear
    }

    #[inline]
    pub fn touched(&self, face: Face) -> Time {
        self.touched[face as usize]
    }

    /// The segments from tail to head.
    pub fn body(&self) -> &[Segment] {
        &self.body
    }

    pub fn head(&self) -> Segment {
        self.body[self.body.len() - 1]
    }

    pub fn length(&self) -> Time {
        self.length
    }

    /// For how many steps the tail stays where it is.
    pub fn growing(&self) -> Time {
        self.length - self.body.len() as Time
    }

    /// How many fertile cells the snake leaves free, and at least 1.
    pub fn free(&self) -> i32 {
        self.free
    }

    /// How many cells are fertile.
    pub fn floor(&self) -> i32 {
        self.length + self.free
    }

    /// Whether the snake is too short to be much in its own way.
    pub fn is_roomy(&self) -> bool {
        i64::from(self.length).pow(2) < i64::from(ROOMY * self.floor())
    }
}
