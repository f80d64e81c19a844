//! The model's phase Feed.

use super::board::Cells;
use super::*;
use crate::map::Tile;

impl Model {
    pub(super) fn feed(&mut self, apples_before: usize) {
        let now = self.steps;
        self.items.retain(|_, item| item.timer.is_none_or(|(since, stays)| now < since + stays));
        if self.has("closing") && (now + 20).is_multiple_of(self.ring_interval()) {
            self.mark_ring();
        }
        if self.has("runaway") && now.is_multiple_of(2) {
            self.items.clone().into_keys().for_each(|cell| self.hop(cell));
        }
        for seat in self.just_died().into_iter().filter(|_| self.has("feast")).collect::<Vec<_>>() {
            for part in self.snakes[seat].body.clone().into_iter().step_by(3) {
                if self.free().contains(&part.cell.unwrap()) {
                    self.put(part.cell.unwrap(), "leftover");
                }
            }
        }
        let mut waiting = self.seats(|snake| snake.due.is_some());
        waiting.sort_by_key(|&seat| self.snakes[seat].start);
        waiting.into_iter().for_each(|seat| self.bring_back(seat));

        let apples = if self.has("trails") { Vec::new() } else { self.grow_apples() };
        let counted = apples_before + 1..=self.apples_eaten;
        let due = |every| counted.clone().filter(move |count| count % every == 0);
        for (twist, name, every) in [("bonus", "golden apple", 5), ("scissors", "scissors", 10)] {
            for _ in due(every) {
                if let Some(cell) = self.pick(twist, &[self.free()]) {
                    let walk = self.walk(self.heads()).position(|cells| cells.contains(&cell));
                    self.put(cell, name).timer = Some((now, 2 * walk.unwrap_or(0) as u64 + 8));
                }
            }
        }
        for &apple in apples.iter().filter(|_| self.has("poison")).collect::<Vec<_>>() {
            let ((x, y), open) = (self.xy(apple), self.open());
            let is_near =
                |&cell: &Cell| (self.xy(cell).0 - x).abs().max((self.xy(cell).1 - y).abs()) <= 2;
            let near = open.iter().copied().filter(is_near).collect();
            if let Some(cell) = self.pick("poison", &[near, open]) {
                self.put(cell, "toadstool");
                self.items.get_mut(&apple).unwrap().toadstool = Some(cell);
            }
        }
        for _ in due(2) {
            if let Some(cell) = self.pick("walls", &[self.open()]) {
                self.fertile.remove(&cell);
                self.walls.insert(cell);
            }
        }
    }

    /// From the first of `choices` that has any cell, if the twist is on.
    fn pick(&mut self, twist: &str, choices: &[Cells]) -> Option<Cell> {
        let mut cells = CellSet::new(self.sketch.tiles.size());
        cells.extend(choices.iter().find(|cells| !cells.is_empty())?.iter().copied());
        match twist {
            "food" => self.source.pick(&cells),
            _ if self.has(twist) => self.source.pick_for(twist.parse().unwrap(), &cells),
            _ => None,
        }
    }

    fn put(&mut self, cell: Cell, name: &'static str) -> &mut ModelItem {
        self.items.entry(cell).or_insert(ModelItem { name, ..ModelItem::default() })
    }

    /// Gives the new ones, in order.
    fn grow_apples(&mut self) -> Vec<Cell> {
        let (size, warps, runs) = (self.sketch.tiles.size(), self.has("warp"), self.has("runaway"));
        let foods = |model: &Self| {
            let apples = model.items.iter().filter(|(_, item)| item.name == "apple");
            apples.filter(|&(&cell, item)| item.twin < Some(cell)).count()
        };
        let (mut grown, mut better) = (Vec::new(), None);
        while foods(self) < self.rules.food && !self.free().is_empty() {
            let mut pair = Vec::new();
            for _ in 0..if warps { 2 } else { 1 } {
                let better = better.get_or_insert_with(|| {
                    if warps { vec![self.open(), self.clear()] } else { Vec::new() }
                });
                let free = self.free();
                let choices: Vec<_> =
                    better.iter().chain([&free]).map(|cells| cells & &free).collect();
                let Some(cell) = self.pick("food", &choices) else { break };
                let (x, y) = size.xy(cell);
                let inward = |at, side| if at < side - at { 1 } else { -1 };
                self.put(cell, "apple").drift =
                    runs.then(|| (inward(x, size.width()), inward(y, size.height())));
                pair.push(cell);
            }
            if let [a, b] = pair[..] {
                self.items.get_mut(&a).unwrap().twin = Some(b);
                self.items.get_mut(&b).unwrap().twin = Some(a);
            }
            grown.extend(pair);
        }
        grown
    }

    fn hop(&mut self, from: Cell) {
        let Some((dx, dy)) = self.items[&from].drift else { return };
        let free = self.free();
        let is_free = |dx, dy| self.shifted(from, dx, dy).is_some_and(|cell| free.contains(&cell));
        let is_possible = |&(dx, dy): &Xy| is_free(dx, dy) && (is_free(dx, 0) || is_free(0, dy));
        if let Some((dx, dy)) =
            [(dx, dy), (-dx, dy), (dx, -dy), (-dx, -dy)].into_iter().find(is_possible)
        {
            let (to, apple) =
                (self.shifted(from, dx, dy).unwrap(), self.items.remove(&from).unwrap());
            if let Some(twin) = apple.twin {
                self.items.get_mut(&twin).unwrap().twin = Some(to);
            }
            self.items.insert(to, ModelItem { drift: Some((dx, dy)), ..apple });
        }
    }

    fn mark_ring(&mut self) {
        if self.closing.has_stopped {
            return;
        }
        let is_outside = |cell, axis: fn(Xy) -> i32| {
            let places = || self.fertile.iter().map(|&cell| axis(self.xy(cell)));
            let (low, high, at) =
                (places().min().unwrap_or(0), places().max().unwrap_or(0), axis(self.xy(cell)));
            at < low || at > high || (high - low >= 7 && (at == low || at == high))
        };
        let cells = || self.sketch.tiles.size().cells().filter(|&cell| !self.is_wall(cell));
        let mut ring: Cells =
            cells().filter(|&it| is_outside(it, |xy| xy.0) || is_outside(it, |xy| xy.1)).collect();
        let shrinks = !ring.is_disjoint(&self.fertile);
        let leads_nowhere = |&cell: &Cell| {
            matches!(self.sketch.tiles[cell], Tile::Entrance(_))
                && self.landings_on_entering(cell).iter().all(|exit| ring.contains(exit))
        };
        ring.extend(cells().filter(leads_nowhere).collect::<Vec<_>>());

        let (walls, inside) = (self.walls.clone(), &self.fertile - &ring);
        self.walls.extend(&ring);
        let left = &self.find_fertile(inside.clone()) & &inside;
        self.walls = walls;
        self.closing.has_stopped = !shrinks || left.len() < 16;
        if !self.closing.has_stopped {
            (self.fertile, self.marked) = (inside, ring);
        }
    }

    fn bring_back(&mut self, seat: usize) {
        self.snakes[seat].comeback.take_if(|start| !self.fertile.contains(&start.cell));
        if self.snakes[seat].comeback.is_none() {
            let is_bare =
                |&cell: &Cell| self.living().iter().all(|&it| !self.snakes[it].is_solid_on(cell));
            let bare = self.fertile.iter().copied().filter(is_bare).collect();
            let Some(cell) = self.pick("lives", &[self.open(), self.clear(), self.free(), bare])
            else {
                return;
            };
            self.remove(cell);
            let room = |way: &Direction| {
                let ahead =
                    (1..).map(|n| self.shifted(cell, way.offset().0 * n, way.offset().1 * n));
                std::cmp::Reverse(
                    ahead.take_while(|it| it.is_some_and(|it| self.is_harmless(it))).count(),
                )
            };
            let heading = Direction::ALL.into_iter().min_by_key(room).unwrap();
            self.snakes[seat].comeback = Some(Start { cell, heading });
        }
        let (elapsed, snake) = (self.elapsed(), &mut self.snakes[seat]);
        if snake.due.take_if(|due| *due <= elapsed).is_some() {
            let start = snake.comeback.take().unwrap();
            (snake.body, snake.heading, snake.length) =
                (lone_head(start), start.heading, self.rules.length);
            (snake.died, snake.shielded_until) = (None, self.steps + 10);
        }
    }
}
