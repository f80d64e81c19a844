//! The model's step, up to the phase Feed.

use super::board::Cells;
use super::*;

impl Model {
    pub fn step(&mut self, directions: &[Direction]) {
        self.steps += 1;
        self.time += self.step_time;
        let (living, before, apples_before) =
            (self.living(), self.snakes.clone(), self.apples_eaten);
        for &seat in &living {
            self.move_head(seat, directions[seat]);
        }
        let eaten = self.eat(&living);
        for &seat in &living {
            let snake = &mut self.snakes[seat];
            snake.body.truncate(snake.length);
        }
        let closes = self.steps.is_multiple_of(self.ring_interval()) && !self.marked.is_empty();
        if closes {
            for cell in std::mem::take(&mut self.marked) {
                self.remove(cell);
                self.walls.insert(cell);
            }
            self.closing.has_begun = true;
        }
        let dies =
            |&seat: &usize| eaten[seat] == "toadstool" || self.crashes(seat, &living, &before);
        for seat in living.iter().copied().filter(dies).collect::<Vec<_>>() {
            let snake = &mut self.snakes[seat];
            (snake.died, snake.body) = (Some(self.steps), before[seat].body.clone());
            snake.deaths += 1;
        }
        if self.closing.has_begun
            && (closes || self.closing.had_no_heads || !self.just_died().is_empty())
        {
            self.keep_food_in_reach();
        }
        let length = self.snakes.iter().map(|snake| snake.length).max().unwrap();
        if length > self.longest.0 {
            self.longest = (length, self.steps);
        }
        for seat in living {
            self.finish_step(seat, eaten[seat]);
        }
        self.feed_and_judge(apples_before);
    }

    fn move_head(&mut self, seat: usize, wanted: Direction) {
        let snake = &self.snakes[seat];
        let may_turn = snake.body.len() == 1 || wanted != snake.heading.opposite();
        let heading = if may_turn { wanted } else { snake.heading };
        let food = self.food();
        let walk_to_food = |&exit: &Cell| {
            self.walk([exit].into())
                .position(|cells| !cells.is_disjoint(&food))
                .unwrap_or(usize::MAX)
        };
        let landing = match &self.landings(snake.head().unwrap(), heading)[..] {
            &[only] => Some(only),
            exits => exits.iter().copied().min_by_key(walk_to_food),
        };
        let cell = landing.map(|cell| self.items.get(&cell).and_then(|it| it.twin).unwrap_or(cell));
        let (is_gap, grows) = (self.has("gaps") && !snake.body[0].is_gap, self.has("trails"));
        let snake = &mut self.snakes[seat];
        snake.body.insert(0, Part { cell, heading, is_gap });
        snake.heading = heading;
        snake.moves += 1;
        snake.length += usize::from(grows);
    }

    /// Gives the name of what each seat has eaten, or nothing.
    fn eat(&mut self, living: &[usize]) -> Vec<&'static str> {
        let most_meals = |model: &Self| model.snakes.iter().map(|snake| snake.meals).max();
        let (meals_before, growth) = (most_meals(self), if self.has("gaps") { 2 } else { 1 });
        let (mut eaten, mut apples) = (vec![""; self.snakes.len()], Cells::new());
        for &seat in living {
            let snake = &mut self.snakes[seat];
            let Some((&cell, item)) = snake.head().and_then(|it| self.items.get_key_value(&it))
            else {
                continue;
            };
            eaten[seat] = item.name;
            snake.score += match (item.name, item.timer) {
                ("golden apple", Some((since, stays))) => {
                    let is_within = |sixths| (self.steps - since) * 6 <= stays * sixths;
                    2 + [3, 4, 5].into_iter().filter(|&sixths| is_within(sixths)).count()
                }
                ("apple" | "leftover", _) => {
                    apples.insert(cell.min(item.twin.unwrap_or(cell)));
                    1
                }
                _ => continue,
            };
            snake.length += growth;
            snake.meals += 1;
            self.last_meal = self.steps;
        }
        for &seat in living {
            self.snakes[seat].head().into_iter().for_each(|head| self.remove(head));
        }
        self.apples_eaten += apples.len();
        if self.has("speed-up") && most_meals(self) > meals_before {
            self.step_time = (self.step_time * 98 / 100).max(5000);
        }
        eaten
    }

    fn crashes(&self, seat: usize, living: &[usize], before: &[ModelSnake]) -> bool {
        let (snake, head) = (&self.snakes[seat], self.snakes[seat].head());
        let is_solid = |snake: &ModelSnake| snake.shielded_until < self.steps;
        let killed_by = |&rival: &usize| {
            let other = &self.snakes[rival];
            let swapped = head == before[rival].head() && other.head() == before[seat].head();
            let outgrown = (swapped || head == other.head()) && snake.length <= other.length;
            rival != seat
                && is_solid(other)
                && (outgrown || !swapped && other.is_solid_behind_head(head))
        };
        head.is_none_or(|head| self.is_wall(head))
            || snake.is_solid_behind_head(head)
            || self.rules.contact == Contact::Solid
                && is_solid(snake)
                && living.iter().any(killed_by)
    }

    fn keep_food_in_reach(&mut self) {
        let heads = self.heads();
        self.closing.had_no_heads = heads.is_empty();
        let reached =
            self.find_fertile(if heads.is_empty() { self.fertile.clone() } else { heads });
        for cell in &self.fertile - &reached {
            self.remove(cell);
            self.fertile.remove(&cell);
        }
    }

    /// What the twists do to one snake after the phase Collide.
    fn finish_step(&mut self, seat: usize, eaten: &str) {
        let mut snake = self.snakes[seat].clone();
        if snake.died.is_some() {
            let has_a_life = usize::from(snake.deaths) < self.number("lives").unwrap_or(1);
            snake.due =
                has_a_life.then(|| self.elapsed() + u64::from(self.rules.comeback.unwrap_or(16)));
        } else if self.has("trails") {
            snake.score += 1;
        } else if eaten == "scissors" {
            snake.length = self.rules.length.max(snake.length - snake.length / 3);
            snake.body.truncate(snake.length);
        } else if !eaten.is_empty() && self.has("flip") {
            let tail = snake.body[snake.body.len() - 1];
            let cell = tail.cell.unwrap();
            if self.fertile.contains(&cell) && !(tail.is_gap && snake.is_solid_on(cell)) {
                for index in (1..snake.body.len()).rev() {
                    snake.body[index].heading = snake.body[index - 1].heading.opposite();
                }
                snake.body.reverse();
                snake.heading = snake.body[0].heading;
            }
        }
        let goal = self.number("goal").unwrap_or(0);
        while snake.splits.len() < goal.min(5)
            && snake.score * goal.min(5) >= goal * (snake.splits.len() + 1)
        {
            snake.splits.push(self.elapsed());
        }
        self.snakes[seat] = snake;
    }

    /// An item goes with its twin and their toadstools.
    pub(super) fn remove(&mut self, cell: Cell) {
        if let Some(item) = self.items.remove(&cell) {
            for other in self.items.values_mut() {
                other.toadstool.take_if(|toadstool| *toadstool == cell);
            }
            [item.twin, item.toadstool].into_iter().flatten().for_each(|other| self.remove(other));
        }
    }

    pub(super) fn ring_interval(&self) -> u64 {
        (240 / self.snakes.len() as u64).max(40)
    }
}
