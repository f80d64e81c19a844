//! Which cells and faces the body occupies, and until when.

use crate::ai::solver::graph::{Face, Graph};
use crate::grid::{Cell, CellSet, Grid};
use crate::rules::{Round, Seat, Segment};

/// A number of steps from now.
pub type Time = i32;

pub const NEVER: Time = 1 << 24;

/// A snake is short until the square of its length is this many times the floor.
const SHORT_FACTOR: i32 = 3;

/// One snake as the searches see it. Its times are right until the snake's next meal.
#[derive(Clone)]
pub struct Occupancy {
    /// The first step at which the head may enter each cell.
    opens: Grid<Time>,
    /// The step at which the last of the body leaves each face.
    face_opens: Vec<Time>,
    body: Vec<Segment>,
    length: Time,
    free: i32,
    earliest_meal: Time,
}

impl Occupancy {
    pub fn new(graph: &Graph) -> Self {
        let (opens, face_opens) = (Grid::filled(graph.size(), 0), vec![0; graph.faces().count()]);
        Self { opens, face_opens, body: Vec::new(), length: 0, free: 0, earliest_meal: 0 }
    }

    /// Fills it in for the snake in `seat`. The `blocked` cells never open.
    pub fn read(&mut self, graph: &Graph, round: &Round, seat: Seat, blocked: &CellSet) {
        let snake = round.snake(seat);
        self.length = snake.length() as Time;
        self.free = (round.fertile().len() as i32 - self.length).max(1);
        self.body.clear();
        self.body.extend(snake.segments().rev());
        self.earliest_meal = self.growing() + 1;
        self.opens.fill(0);
        self.face_opens.fill(0);
        // From tail to head, so that each face keeps its latest step.
        for (cell, step) in round.opening_steps(seat).rev() {
            self.opens[cell] = step as Time;
            for face in graph.faces().beside(cell) {
                self.face_opens[face as usize] = step as Time;
            }
        }
        blocked.iter().for_each(|cell| self.opens[cell] = NEVER);
    }

    /// Asks for paths that keep off `cell`, and that end after the body has left it.
    pub fn leave_open(&mut self, cell: Cell) {
        let opens = std::mem::replace(&mut self.opens[cell], NEVER);
        if opens < NEVER {
            self.earliest_meal = self.earliest_meal.max(opens + 1);
        }
    }

    /// The first step at which a path may end. The snake must have uncoiled by then.
    pub fn earliest_meal(&self) -> Time {
        self.earliest_meal
    }

    #[inline]
    pub fn opens(&self) -> &Grid<Time> {
        &self.opens
    }

    #[inline]
    pub fn face_opens(&self, face: Face) -> Time {
        self.face_opens[face as usize]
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
    pub fn is_short(&self) -> bool {
        i64::from(self.length).pow(2) < i64::from(SHORT_FACTOR * self.floor())
    }
}
