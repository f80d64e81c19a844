//! The model's questions about the board.

use super::*;
use crate::map::{Edges, Tile};

pub type Cells = BTreeSet<Cell>;
type Pose = (Cell, Direction);

impl Model {
    pub fn food(&self) -> Cells {
        let scores = |item: &ModelItem| ["apple", "leftover", "golden apple"].contains(&item.name);
        self.items.iter().filter(|(_, item)| scores(item)).map(|(&cell, _)| cell).collect()
    }

    pub fn free(&self) -> Cells {
        let mut free = self.fertile.clone();
        free.retain(|cell| !self.items.contains_key(cell));
        for snake in &self.snakes {
            let body = snake.body.iter().filter(|_| snake.died.is_none()).map(|part| part.cell);
            for cell in body.chain([snake.comeback.map(|start| start.cell)]).flatten() {
                free.remove(&cell);
            }
        }
        free
    }

    pub(super) fn heads(&self) -> Cells {
        let head = |snake: &ModelSnake| match snake.died {
            None => snake.head(),
            Some(_) => snake.comeback.map(|start| start.cell),
        };
        self.snakes.iter().filter_map(head).filter(|&cell| !self.is_wall(cell)).collect()
    }

    pub(super) fn clear(&self) -> Cells {
        let near: Cells = self.walk(self.heads()).take(4).flatten().collect();
        let is_exit = |cell| matches!(self.sketch.tiles[cell], Tile::Exit(_));
        self.free().into_iter().filter(|&cell| !near.contains(&cell) && !is_exit(cell)).collect()
    }

    pub(super) fn open(&self) -> Cells {
        let is_open = |&cell: &Cell| {
            (0..9).all(|n| {
                self.shifted(cell, n % 3 - 1, n / 3 - 1).is_some_and(|it| self.is_harmless(it))
            })
        };
        self.clear().into_iter().filter(is_open).collect()
    }

    pub(super) fn is_harmless(&self, cell: Cell) -> bool {
        self.fertile.contains(&cell)
            && self.items.get(&cell).is_none_or(|it| it.name != "toadstool")
    }

    pub(super) fn is_wall(&self, cell: Cell) -> bool {
        self.sketch.tiles[cell] == Tile::Wall || self.walls.contains(&cell)
    }

    pub(super) fn xy(&self, cell: Cell) -> Xy {
        self.sketch.tiles.size().xy(cell)
    }

    pub(super) fn shifted(&self, cell: Cell, dx: i32, dy: i32) -> Option<Cell> {
        self.sketch.tiles.size().cell(self.xy(cell).0 + dx, self.xy(cell).1 + dy)
    }

    pub(super) fn landings(&self, from: Cell, direction: Direction) -> Vec<Cell> {
        let Sketch { tiles, edges, .. } = &self.sketch;
        if *edges == Edges::Solid && tiles.size().beside(from, direction).is_none() {
            return Vec::new();
        }
        self.landings_on_entering(tiles.size().wrapped(from, direction))
    }

    pub(super) fn landings_on_entering(&self, next: Cell) -> Vec<Cell> {
        let tiles = &self.sketch.tiles;
        let others = |wanted: Tile| -> Vec<_> {
            tiles.size().cells().filter(|&cell| tiles[cell] == wanted && cell != next).collect()
        };
        let mut landings = match tiles[next] {
            _ if self.is_wall(next) => Vec::new(),
            Tile::Entrance(id) if others(Tile::Exit(id)).is_empty() => others(Tile::Entrance(id)),
            Tile::Entrance(id) => others(Tile::Exit(id)),
            _ => vec![next],
        };
        landings.retain(|&cell| !self.is_wall(cell));
        landings
    }

    /// The cells that are 0, 1, 2 and more moves from `starts`.
    pub(super) fn walk(&self, starts: Cells) -> impl Iterator<Item = Cells> {
        let mut reached = starts.clone();
        std::iter::successors(Some(starts), move |last| {
            let around = |&cell| Direction::ALL.map(|turn| self.landings(cell, turn)).concat();
            let with_twin = |cell| [Some(cell), self.items.get(&cell).and_then(|item| item.twin)];
            let next = last.iter().flat_map(around).flat_map(with_twin).flatten();
            Some(next.filter(|&cell| reached.insert(cell)).collect::<Cells>())
                .filter(|cells| !cells.is_empty())
        })
    }

    /// A pose is on a loop, or between two, if a route of any length leads both to and from it.
    pub(super) fn find_fertile(&self, starts: Cells) -> Cells {
        let poses = |cell| Direction::ALL.map(|heading| (cell, heading));
        let mut moves: Vec<(Pose, Pose)> = Vec::new();
        for (cell, heading) in self.sketch.tiles.size().cells().flat_map(poses) {
            for turn in heading.onward() {
                let landings = self.landings(cell, turn).into_iter();
                moves.extend(landings.map(|landing| ((cell, heading), (landing, turn))));
            }
        }
        let mut reached: BTreeSet<_> = starts.into_iter().flat_map(poses).collect();
        while moves
            .iter()
            .filter(|(from, to)| reached.contains(from) && reached.insert(*to))
            .count()
            > 0
        {}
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
