//! The rules once more, as plainly and slowly as they can be put. It reads only the map's tiles.

mod board;
mod feed;
mod step;

use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::map::{Sketch, Start};

pub struct Model {
    sketch: Sketch,
    rules: Rules,
    source: SeededFood,
    pub fertile: BTreeSet<Cell>,
    pub walls: BTreeSet<Cell>,
    pub marked: BTreeSet<Cell>,
    pub snakes: Vec<ModelSnake>,
    pub items: BTreeMap<Cell, ModelItem>,
    steps: u64,
    last_meal: u64,
    apples_eaten: usize,
    /// The next step's length and the time played, where the first step takes 10,000.
    step_time: u64,
    time: u64,
    /// The greatest length so far, and the step in which it was reached.
    longest: (usize, u64),
    closing: Closing,
    pub outcome: Option<(Ending, Option<usize>)>,
}

#[derive(Default)]
struct Closing {
    has_begun: bool,
    has_stopped: bool,
    had_no_heads: bool,
}

#[derive(Clone)]
pub struct ModelSnake {
    start: Cell,
    /// Head first.
    pub body: Vec<Part>,
    pub heading: Direction,
    pub length: usize,
    pub score: usize,
    pub moves: u64,
    meals: usize,
    pub died: Option<u64>,
    pub deaths: u16,
    /// When it comes back, and where.
    due: Option<u64>,
    pub comeback: Option<Start>,
    shielded_until: u64,
    pub splits: Vec<u64>,
}

#[derive(Clone, Copy)]
pub struct Part {
    /// `None` is a head in a wall or past an edge.
    pub cell: Option<Cell>,
    heading: Direction,
    /// Of a head, whether it will be one.
    pub is_gap: bool,
}

#[derive(Clone, Default)]
pub struct ModelItem {
    pub name: &'static str,
    /// The step in which it appeared, and for how many it stays.
    pub timer: Option<(u64, u64)>,
    pub twin: Option<Cell>,
    toadstool: Option<Cell>,
    pub drift: Option<(i32, i32)>,
}

impl ModelSnake {
    fn head(&self) -> Option<Cell> {
        self.body[0].cell
    }

    /// The cells behind the head that a head cannot cross.
    fn is_solid_behind_head(&self, cell: Option<Cell>) -> bool {
        self.body[1..].iter().any(|part| part.cell == cell && !part.is_gap)
    }

    pub fn is_solid_on(&self, cell: Cell) -> bool {
        self.head() == Some(cell) || self.is_solid_behind_head(Some(cell))
    }
}

fn lone_head(start: Start) -> Vec<Part> {
    vec![Part { cell: Some(start.cell), heading: start.heading, is_gap: false }]
}

impl Model {
    pub fn new(sketch: Sketch, rules: Rules, starts: &[Start], source: SeededFood) -> Self {
        let snake = |&start: &Start| ModelSnake {
            start: start.cell,
            body: lone_head(start),
            heading: start.heading,
            length: rules.length,
            score: 0,
            moves: 0,
            meals: 0,
            died: None,
            deaths: 0,
            due: None,
            comeback: None,
            shielded_until: 0,
            splits: Vec::new(),
        };
        let mut model = Self {
            sketch,
            rules,
            source,
            fertile: BTreeSet::new(),
            walls: BTreeSet::new(),
            marked: BTreeSet::new(),
            snakes: starts.iter().map(snake).collect(),
            items: BTreeMap::new(),
            steps: 0,
            last_meal: 0,
            apples_eaten: 0,
            step_time: 10_000,
            time: 0,
            longest: (0, 0),
            closing: Closing::default(),
            outcome: None,
        };
        model.fertile = model.find_fertile(starts.iter().map(|start| start.cell).collect());
        model.feed_and_judge(0);
        model
    }

    pub fn elapsed(&self) -> u64 {
        self.time / 10_000
    }

    fn has(&self, twist: &str) -> bool {
        self.number(twist).is_some()
    }

    fn number(&self, twist: &str) -> Option<usize> {
        self.rules.twists.get(twist.parse().unwrap()).map(|twist| twist.number().into())
    }

    fn seats(&self, that: impl Fn(&ModelSnake) -> bool) -> Vec<usize> {
        (0..self.snakes.len()).filter(|&seat| that(&self.snakes[seat])).collect()
    }

    fn living(&self) -> Vec<usize> {
        self.seats(|snake| snake.died.is_none())
    }

    fn just_died(&self) -> Vec<usize> {
        self.seats(|snake| snake.died == Some(self.steps))
    }

    /// `apples_before` is the count of apples eaten before this step.
    fn feed_and_judge(&mut self, apples_before: usize) {
        let playing = self.seats(|snake| snake.died.is_none() || snake.due.is_some());
        let (several, goal) = (self.snakes.len() > 1, self.number("goal"));
        let floor = self.sketch.tiles.iter().filter(|(_, tile)| tile.is_floor()).count() as u64;
        let is_endless = self.has("scissors") && self.rules.clock.is_none() && goal.is_none();
        if is_endless && self.steps - self.longest.1 >= 10 * floor && self.just_died().is_empty() {
            return self.end(Ending::Stalled, Vec::new());
        }
        if goal.is_some_and(|goal| self.snakes.iter().any(|snake| snake.score >= goal)) {
            return self.end(Ending::Goal, self.seats(|_| true));
        }
        if playing.is_empty() {
            return self.end(Ending::Died, if several { self.just_died() } else { Vec::new() });
        }
        if several && playing.len() == 1 {
            return self.end(Ending::Survivor, playing);
        }
        self.feed(apples_before);
        if self.food().is_empty() && self.free().is_empty() {
            self.end(Ending::Cleared, if self.steps == 0 { Vec::new() } else { playing });
        } else if Some(self.elapsed()) == self.rules.clock {
            self.end(Ending::Time, playing);
        } else if self.steps - self.last_meal >= 10 * floor && !self.has("trails") {
            self.end(Ending::Stalled, Vec::new());
        }
    }

    fn end(&mut self, ending: Ending, contenders: Vec<usize>) {
        let beats = |a: usize, b: usize| a == b || self.snakes[a].score > self.snakes[b].score;
        let winner = contenders.iter().find(|&&a| contenders.iter().all(|&b| beats(a, b)));
        self.outcome = Some((ending, winner.copied()));
    }
}
