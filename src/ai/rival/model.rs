//! A light model of the rules under `solid` contact, in which steps can be taken back.
//!
//! It keeps no tails: each cell holds the step at which it opens, so bodies fade by themselves.
//! No new food grows in it, and portals keep the exits that are live now.

use super::atlas::{Atlas, Spot, spot};
use crate::grid::Direction;
use crate::rules::{Round, Seat, Snake};

/// The most snakes that move in the model. The bodies of the others only fade.
pub(super) const MOVERS: usize = 4;

/// When a wall opens.
pub(super) const NEVER: u16 = u16::MAX;
/// No search lasts this long, so longer snakes may count as this long on the board.
const LATEST: usize = 60_000;

/// A snake that moves in the model.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mover {
    pub head: Spot,
    pub heading: Direction,
    pub length: usize,
    pub segments: usize,
    pub alive: bool,
    /// How many foods it has eaten in the model, and the sum of the steps at which it did.
    pub meals: i32,
    pub meal_times: i32,
}

/// What it takes to go back to an earlier step.
pub(super) struct Mark {
    movers: [Mover; MOVERS],
    changes: usize,
    eaten: usize,
}

pub(super) struct Model {
    /// The searching player first. Places that are not needed hold dead snakes.
    pub movers: [Mover; MOVERS],
    /// Steps since the round's own.
    pub time: u16,
    /// For each spot, the first time at which a head may enter it.
    pub opens: Vec<u16>,
    pub food: Vec<bool>,
    /// Each mover's cells, oldest first. Its body is the end of that.
    trails: [Vec<Spot>; MOVERS],
    /// Earlier values of `opens`.
    changes: Vec<(Spot, u16)>,
    eaten: Vec<Spot>,
}

impl Mover {
    fn of(snake: &Snake, alive: bool) -> Self {
        Self {
            head: spot(snake.head()),
            heading: snake.heading(),
            length: snake.length(),
            segments: snake.segments().len(),
            alive,
            meals: 0,
            meal_times: 0,
        }
    }
}

impl Model {
    /// The round as it stands, with up to [`MOVERS`] living `seats` free to move.
    pub fn new(round: &Round, seats: &[Seat]) -> Self {
        let spots = round.map().size().area() + 1;
        let (mut opens, mut food) = (vec![0; spots], vec![false; spots]);
        opens[spots - 1] = NEVER;
        round.food().iter().for_each(|cell| food[cell.index()] = true);
        for seat in round.living() {
            for (cell, step) in round.opening_steps(seat) {
                opens[cell.index()] = step.min(LATEST) as u16;
            }
        }
        let snake = |index| round.snake(*seats.get(index).unwrap_or(&seats[0]));
        Self {
            movers: std::array::from_fn(|index| Mover::of(snake(index), index < seats.len())),
            trails: std::array::from_fn(|index| match index < seats.len() {
                true => snake(index).body().rev().map(spot).collect(),
                false => Vec::new(),
            }),
            time: 0,
            opens,
            food,
            changes: Vec::new(),
            eaten: Vec::new(),
        }
    }

    /// Whether that move is allowed, and leads to a cell that will be empty.
    #[inline]
    pub fn is_open(&self, atlas: &Atlas, mover: usize, direction: Direction) -> bool {
        let Mover { head, heading, segments, .. } = self.movers[mover];
        let landing = atlas.moves[head as usize][direction.index()];
        (direction != heading.opposite() || segments == 1)
            && self.opens[landing as usize] <= self.time + 1
    }

    /// Plays a step, in which no snake may turn straight back unless it is a lone head.
    pub fn step(&mut self, atlas: &Atlas, directions: [Direction; MOVERS]) -> Mark {
        let before = self.movers;
        let mark = Mark { movers: before, changes: self.changes.len(), eaten: self.eaten.len() };
        let moving = (0..MOVERS).filter(|&index| before[index].alive);
        self.time += 1;
        for index in moving.clone() {
            let (mover, heading) = (&mut self.movers[index], directions[index]);
            (mover.head, mover.heading) =
                (atlas.moves[mover.head as usize][heading.index()], heading);
            if self.food[mover.head as usize] {
                mover.length += 1;
                mover.meals += 1;
                mover.meal_times += i32::from(self.time);
                self.eaten.push(mover.head);
                self.change_body(index, |opens| opens + 1);
            }
        }
        self.eaten[mark.eaten..].iter().for_each(|&cell| self.food[cell as usize] = false);
        for index in moving.clone() {
            self.movers[index].alive = self.survives(index, &before);
        }
        for index in moving.clone() {
            if !self.movers[index].alive {
                let time = self.time;
                self.change_body(index, |opens| opens.min(time));
            }
        }
        for index in moving {
            let mover = &mut self.movers[index];
            self.trails[index].push(mover.head);
            if mover.alive {
                mover.segments = mover.length.min(mover.segments + 1);
                let opens = &mut self.opens[mover.head as usize];
                self.changes.push((mover.head, *opens));
                *opens = self.time + mover.length.min(LATEST) as u16;
            }
        }
        mark
    }

    /// Takes back the step that gave `mark`.
    pub fn undo(&mut self, mark: Mark) {
        for (cell, opens) in self.changes.drain(mark.changes..).rev() {
            self.opens[cell as usize] = opens;
        }
        self.eaten.drain(mark.eaten..).for_each(|cell| self.food[cell as usize] = true);
        for (trail, mover) in self.trails.iter_mut().zip(mark.movers) {
            trail.truncate(trail.len() - usize::from(mover.alive));
        }
        self.movers = mark.movers;
        self.time -= 1;
    }

    fn survives(&self, index: usize, before: &[Mover; MOVERS]) -> bool {
        let mover = &self.movers[index];
        let mut on_body = self.opens[mover.head as usize] > self.time;
        for (other, rival) in self.movers.iter().enumerate() {
            if other == index || !before[other].alive {
                continue;
            }
            let swapped = mover.head == before[other].head && rival.head == before[index].head;
            on_body &= !swapped;
            if (swapped || rival.head == mover.head) && mover.length <= rival.length {
                return false;
            }
        }
        !on_body
    }

    /// Changes when each cell opens of the body that a mover had before this step.
    fn change_body(&mut self, index: usize, change: impl Fn(u16) -> u16) {
        for &cell in self.trails[index].iter().rev().take(self.movers[index].segments) {
            let opens = &mut self.opens[cell as usize];
            self.changes.push((cell, *opens));
            *opens = change(*opens);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::tests::random::RandomRound;
    use crate::rules::{Contact, Event};

    /// The living snakes, and how long each cell stays shut.
    fn view(model: &Model) -> impl PartialEq + use<> {
        let snakes = model.movers.map(|it| it.alive.then_some((it.head, it.length, it.segments)));
        let wait = |&opens: &u16| opens.saturating_sub(model.time + 1).min(LATEST as u16);
        (snakes, model.opens.iter().map(wait).collect::<Vec<_>>())
    }

    #[test]
    fn the_model_follows_the_rules_and_takes_steps_back() {
        let mut steps = 0;
        for seed in 0..3_000 {
            let mut game = RandomRound::new(seed);
            let seats: Vec<_> = game.round.seats().collect();
            if game.round.rules().contact == Contact::Pass || seats.len() > MOVERS {
                continue;
            }
            let (mut atlas, mut model) =
                (Atlas::new(game.round.map()), Model::new(&game.round, &seats));
            let (start, mut marks) = (view(&model), Vec::new());
            while game.round.outcome().is_none() {
                atlas.update(&game.round);
                game.step();
                let round = &game.round;
                let heading = |index: usize| round.snakes()[index % seats.len()].heading();
                marks.push(model.step(&atlas, std::array::from_fn(heading)));
                for event in round.events() {
                    if let Event::FoodGrew { cell } = event {
                        model.food[cell.index()] = true;
                    }
                }
                let mut fresh = Model::new(round, &seats);
                fresh
                    .movers
                    .iter_mut()
                    .zip(round.snakes())
                    .for_each(|(it, snake)| it.alive = snake.is_alive());
                assert!(view(&model) == view(&fresh), "seed {seed}, step {}", round.steps());
                assert_eq!(model.food, fresh.food, "seed {seed}");
                steps += 1;
            }
            marks.into_iter().rev().for_each(|mark| model.undo(mark));
            assert!(view(&model) == start, "seed {seed}");
        }
        assert!(steps > 10_000, "only {steps} steps were compared");
    }
}
