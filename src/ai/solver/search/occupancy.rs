//! Which cells and faces the body occupies, and until when.

use crate::ai::solver::graph::{EdgeSet, Face, Graph};
use crate::grid::{BreadthFirst, Cell, CellSet, Grid};
use crate::rules::{Round, Seat, Segment};

/// A number of steps from now.
pub type Time = i32;

pub const NEVER: Time = 1 << 24;

/// A snake is short until it covers this share of the floor, or crosses it this many times.
const SHORT_SHARE: f32 = 0.43;
const SHORT_SIDES: f32 = 4.3;

/// About how many segments stand for the whole body in finding the middle of the empty floor.
const MIDDLE_SAMPLES: usize = 128;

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
        // A meal is safest once the snake has uncoiled, but a very long one would wait too long.
        self.earliest_meal = if self.has_long_to_uncoil() { 1 } else { self.growing() + 1 };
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

    /// Whether the tail stays in place for longer than it takes to cross the board.
    pub fn has_long_to_uncoil(&self) -> bool {
        let size = self.opens.size();
        self.growing() > size.width() + size.height()
    }

    /// Asks for paths that keep `clearance` steps from the body, except near their two ends.
    pub fn keep_clear_of_body(&mut self, graph: &Graph, food: &[Cell], clearance: u32) {
        let within = |starts: &mut dyn Iterator<Item = Cell>, reach: u32| {
            let (mut search, mut cells) =
                (BreadthFirst::new(graph.size()), CellSet::new(graph.size()));
            starts.for_each(|start| search.push(start, 0));
            while let Some((cell, steps)) = search.pop().filter(|&(_, steps)| steps <= reach) {
                cells.insert(cell);
                for edge in graph.edges_from(cell, EdgeSet::All) {
                    search.push(edge.to, steps + 1);
                }
            }
            cells
        };
        let near_ends = within(&mut food.iter().copied().chain([self.head().cell]), clearance + 2);
        for cell in within(&mut self.body.iter().map(|at| at.cell), clearance).iter() {
            if !near_ends.contains(cell) {
                self.opens[cell] = NEVER;
            }
        }
    }

    /// Asks for paths that keep off `cell`, and that end after the body has left it.
    pub fn leave_open(&mut self, cell: Cell) {
        let opens = std::mem::replace(&mut self.opens[cell], NEVER);
        if opens < NEVER {
            self.earliest_meal = self.earliest_meal.max(opens + 1);
        }
    }

    /// The first step at which a path may end.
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

    /// The body from tail to head, and its full length, after `path` and the meal at its end.
    pub fn after_meal(&self, path: &[Segment]) -> (Vec<Segment>, usize) {
        let length = self.length as usize + 1;
        let of_path = &path[path.len().saturating_sub(length)..];
        let of_body = &self.body[self.body.len().saturating_sub(length - of_path.len())..];
        ([of_body, of_path].concat(), length)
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

    /// About how many steps a meal takes on a floor of this size. It sets the scale of time.
    pub fn usual_meal(&self) -> f32 {
        let side = (self.floor() as f32).sqrt();
        side * side.sqrt() / 4.0
    }

    /// Whether the snake is so short that it does better off the lattice.
    pub fn is_short(&self) -> bool {
        self.length < self.longest_short()
    }

    /// The length at which it stops being short.
    pub fn longest_short(&self) -> Time {
        let floor = self.floor() as f32;
        ((SHORT_SHARE * floor).min(SHORT_SIDES * floor.sqrt()) as Time).max(1)
    }

    /// The centre of mass of the board, less each segment by the share of a lap that it stays.
    pub fn middle_of_empty_floor(&self) -> [f32; 2] {
        let (size, stride) = (self.opens.size(), self.body.len() / MIDDLE_SAMPLES + 1);
        let mut mass = size.area() as f32;
        let mut moments = [size.width(), size.height()].map(|side| mass * (side - 1) as f32 / 2.0);
        for (index, segment) in self.body.iter().enumerate().skip(stride / 2).step_by(stride) {
            let weight = (stride * (index + 1)) as f32 / self.length as f32;
            let (x, y) = size.xy(segment.cell);
            mass -= weight;
            moments = [moments[0] - weight * x as f32, moments[1] - weight * y as f32];
        }
        moments.map(|moment| moment / mass)
    }
}
