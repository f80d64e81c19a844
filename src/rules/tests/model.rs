//! The rules once more, as plainly and slowly as they can be put. It reads only the map's tiles.

use std::collections::BTreeSet;

use super::*;
use crate::map::{Edges, Sketch, Start, Tile};

type Pose = (Cell, Direction);

pub struct Model {
    sketch: Sketch,
    rules: Rules,
    source: SeededFood,
    pub fertile: BTreeSet<Cell>,
    pub snakes: Vec<ModelSnake>,
    pub food: BTreeSet<Cell>,
    steps: u64,
    last_meal: u64,
    pub outcome: Option<(Ending, Option<usize>)>,
}

pub struct ModelSnake {
    /// Head first. `None` is a head in a wall or past an edge.
    pub body: Vec<Option<Cell>>,
    pub heading: Direction,
    pub score: usize,
    pub died: Option<u64>,
}

impl Model {
    pub fn new(sketch: Sketch, rules: Rules, starts: &[Start], source: SeededFood) -> Self {
        let snake = |start: &Start| ModelSnake {
            body: vec![Some(start.cell)],
            heading: start.heading,
            score: 0,
            died: None,
        };
        let mut model = Self {
            sketch,
            rules,
            source,
            fertile: BTreeSet::new(),
            snakes: starts.iter().map(snake).collect(),
            food: BTreeSet::new(),
            steps: 0,
            last_meal: 0,
            outcome: None,
        };
        model.fertile = model.find_fertile(starts);
        model.feed();
        model
    }

    pub fn step(&mut self, directions: &[Direction]) {
        self.steps += 1;
        let living = self.living();
        let before: Vec<_> = self.snakes.iter().map(|snake| snake.body[0]).collect();
        for &seat in &living {
            let snake = &mut self.snakes[seat];
            if snake.body.len() == 1 || directions[seat] != snake.heading.opposite() {
                snake.heading = directions[seat];
            }
            let landings = self.landings(before[seat].unwrap(), self.snakes[seat].heading);
            let head = landings.into_iter().min_by_key(|&exit| self.walk_to_food(exit));
            let snake = &mut self.snakes[seat];
            snake.body.insert(0, head);
            if head.is_some_and(|head| self.food.contains(&head)) {
                snake.score += 1;
                self.last_meal = self.steps;
            }
            snake.body.truncate(self.rules.length + snake.score);
        }
        self.food.retain(|&food| living.iter().all(|&it| self.snakes[it].body[0] != Some(food)));
        let dies = |&seat: &usize| {
            let snake = &self.snakes[seat];
            let head = snake.body[0];
            let killed_by = |&rival: &usize| {
                let other = &self.snakes[rival];
                let swapped = head == before[rival] && other.body[0] == before[seat];
                let outgrown = (swapped || head == other.body[0]) && snake.score <= other.score;
                rival != seat && (outgrown || !swapped && other.body[1..].contains(&head))
            };
            head.is_none()
                || snake.body[1..].contains(&head)
                || self.rules.contact == Contact::Solid && living.iter().any(killed_by)
        };
        for seat in living.iter().copied().filter(dies).collect::<Vec<_>>() {
            self.snakes[seat].died = Some(self.steps);
        }
        self.feed();
    }

    fn feed(&mut self) {
        let (living, several) = (self.living(), self.snakes.len() > 1);
        let goal = self.rules.twists.get("goal".parse().unwrap()).map(|goal| goal.number().into());
        if self.snakes.iter().any(|snake| Some(snake.score) == goal) {
            return self.end(Ending::Goal, (0..self.snakes.len()).collect());
        }
        if living.is_empty() {
            let last = |&seat: &usize| several && self.snakes[seat].died == Some(self.steps);
            return self.end(Ending::Died, (0..self.snakes.len()).filter(last).collect());
        }
        if several && living.len() == 1 {
            return self.end(Ending::Survivor, living);
        }
        while self.food.len() < self.rules.food {
            let mut free = CellSet::new(self.sketch.tiles.size());
            for &cell in self.fertile.difference(&self.food) {
                if living.iter().all(|&seat| !self.snakes[seat].body.contains(&Some(cell))) {
                    free.insert(cell);
                }
            }
            if free.is_empty() {
                break;
            }
            self.food.extend(self.source.pick(&free));
        }
        let floor = self.sketch.tiles.iter().filter(|(_, tile)| tile.is_floor()).count() as u64;
        if self.food.is_empty() {
            self.end(Ending::Cleared, if self.steps == 0 { Vec::new() } else { living });
        } else if Some(self.steps) == self.rules.clock {
            self.end(Ending::Time, living);
        } else if self.steps - self.last_meal >= 10 * floor {
            self.end(Ending::Stalled, Vec::new());
        }
    }

    fn end(&mut self, ending: Ending, contenders: Vec<usize>) {
        let beats = |a: usize, b: usize| a == b || self.snakes[a].score > self.snakes[b].score;
        let winner = contenders.iter().find(|&&a| contenders.iter().all(|&b| beats(a, b)));
        self.outcome = Some((ending, winner.copied()));
    }

    fn living(&self) -> Vec<usize> {
        (0..self.snakes.len()).filter(|&seat| self.snakes[seat].died.is_none()).collect()
    }

    fn landings(&self, from: Cell, direction: Direction) -> Vec<Cell> {
        let Sketch { tiles, edges, .. } = &self.sketch;
        if *edges == Edges::Solid && tiles.size().beside(from, direction).is_none() {
            return Vec::new();
        }
        let next = tiles.size().wrapped(from, direction);
        let others = |wanted: Tile| -> Vec<_> {
            tiles.size().cells().filter(|&cell| tiles[cell] == wanted && cell != next).collect()
        };
        match tiles[next] {
            Tile::Wall => Vec::new(),
            Tile::Entrance(id) if others(Tile::Exit(id)).is_empty() => others(Tile::Entrance(id)),
            Tile::Entrance(id) => others(Tile::Exit(id)),
            _ => vec![next],
        }
    }

    fn walk_to_food(&self, from: Cell) -> usize {
        let (mut reached, mut walk) = (BTreeSet::from([from]), 0);
        while reached.is_disjoint(&self.food) {
            let around = |&cell| Direction::ALL.map(|turn| self.landings(cell, turn)).concat();
            let wider: BTreeSet<_> = reached.iter().flat_map(around).collect();
            if wider.is_subset(&reached) {
                return usize::MAX;
            }
            reached.extend(wider);
            walk += 1;
        }
        walk
    }

    /// A pose is on a loop, or between two, if a route of any length leads both to and from it.
    fn find_fertile(&self, starts: &[Start]) -> BTreeSet<Cell> {
        let poses = |cell| Direction::ALL.map(|heading| (cell, heading));
        let mut moves: Vec<(Pose, Pose)> = Vec::new();
        for (cell, heading) in self.sketch.tiles.size().cells().flat_map(poses) {
            for turn in heading.onward() {
                let landings = self.landings(cell, turn).into_iter();
                moves.extend(landings.map(|landing| ((cell, heading), (landing, turn))));
            }
        }
        let mut reached: BTreeSet<_> = starts.iter().flat_map(|start| poses(start.cell)).collect();
        let unreached = |reached: &BTreeSet<Pose>| {
            moves.iter().find(|(from, to)| reached.contains(from) && !reached.contains(to))
        };
        while let Some((_, to)) = unreached(&reached) {
            reached.insert(*to);
        }
        loop {
            let count = moves.len();
            let (left, entered): (BTreeSet<_>, BTreeSet<_>) = moves.iter().copied().unzip();
            moves.retain(|(from, to)| entered.contains(from) && left.contains(to));
            if moves.len() == count {
                break;
            }
        }
        let poses = moves.iter().map(|(from, _)| from).filter(|pose| reached.contains(pose));
        poses.map(|pose| pose.0).filter(|&cell| self.sketch.tiles[cell].is_floor()).collect()
    }
}
