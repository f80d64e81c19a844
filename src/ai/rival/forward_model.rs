//! A forward model: a fast copy of the rules under `solid` contact, in which steps can be undone.
//!
//! It moves no tails. Each cell holds the step at which it opens, so a body clears as time passes.
//! No new food grows in it, no item moves or runs out, and portals and `warp` apples keep leading
//! where they do now.

use super::move_table::{CellIndex, MoveTable, index_of};
use crate::ai::meals;
use crate::grid::Direction;
use crate::rules::{Round, Seat, Snake, TwistKind};

/// The most snakes that move in the model. The others' heads stand still while their bodies clear.
pub(super) const MAX_MOVERS: usize = 4;

/// The opening step of a wall.
pub(super) const NEVER: u16 = u16::MAX;
/// Longer snakes count as this long, so that opening steps fit in 16 bits. No search lasts long
/// enough to tell.
const MAX_LENGTH: usize = 60_000;

/// A snake that moves in the model.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mover {
    pub head: CellIndex,
    pub heading: Direction,
    pub length: usize,
    pub segments: usize,
    pub alive: bool,
    /// Whether the head's cell is a gap once the head has moved on.
    lays_gap: bool,
    /// Its score in the round.
    pub score: i32,
    /// The points that it has eaten in the model, and the sum of the steps at which it did.
    pub meals: i32,
    pub meal_times: i32,
}

/// What it takes to go back to an earlier step.
pub(super) struct Undo {
    movers: [Mover; MAX_MOVERS],
    histories: [usize; MAX_MOVERS],
    changes: usize,
    eaten: usize,
}

pub(super) struct ForwardModel {
    /// The searching player first. Entries that are not needed hold dead snakes.
    pub movers: [Mover; MAX_MOVERS],
    /// How many steps the model is ahead of the round.
    pub time: u16,
    /// For each cell, the first time at which a head may enter it.
    pub opens: Vec<u16>,
    /// What the food on each cell scores.
    pub food: Vec<u8>,
    /// The marked ring in reading order, and the time from which it is wall, or `NEVER`.
    pub ring: Vec<CellIndex>,
    pub ring_closes: u16,
    /// Each `warp` apple and its twin.
    twins: Vec<(CellIndex, CellIndex)>,
    growth: usize,
    has_gaps: bool,
    flips: bool,
    /// The cells that each mover has covered, oldest first. Its body is the last of them.
    histories: [Vec<CellIndex>; MAX_MOVERS],
    /// Earlier values of `opens`.
    changes: Vec<(CellIndex, u16)>,
    eaten: Vec<(CellIndex, u8)>,
}

impl Mover {
    fn of(snake: &Snake, alive: bool) -> Self {
        Self {
            head: index_of(snake.head()),
            heading: snake.heading(),
            length: snake.length(),
            segments: snake.segments().len(),
            alive,
            lays_gap: snake.is_gap(2),
            score: snake.score() as i32,
            meals: 0,
            meal_times: 0,
        }
    }

    /// Whether the segment that is `behind` the head will be a gap in the next step.
    fn is_gap(&self, has_gaps: bool, behind: usize) -> bool {
        has_gaps && self.lays_gap == behind.is_multiple_of(2)
    }
}

impl ForwardModel {
    /// The round as it stands, with up to [`MAX_MOVERS`] living `seats` free to move.
    pub fn new(round: &Round, seats: &[Seat]) -> Self {
        let spots = round.map().size().area() + 1;
        let (mut opens, mut food) = (vec![0; spots], vec![0; spots]);
        opens[spots - 1] = NEVER;
        for &cell in round.food() {
            food[cell.index()] = round.points_at(cell, 1) as u8;
        }
        for seat in
            round.living().filter(|it| seats.contains(it) || !round.shielded().contains(*it))
        {
            for (cell, step) in round.opening_steps(seat) {
                opens[cell.index()] = opens[cell.index()].max(step.min(MAX_LENGTH) as u16);
            }
        }
        // A head's cell may open as soon as the head has left it.
        for snake in round.living().map(|seat| round.snake(seat)).filter(|snake| snake.is_gap(2)) {
            if round.snakes_on(snake.head()).len() == 1 {
                opens[snake.head().index()] = 1;
            }
        }
        let twin = |&cell| Some((index_of(cell), index_of(round.twin(cell)?.cell)));
        let (twists, ring) = (round.rules().twists, round.marked_ring());
        let snake = |index| round.snake(*seats.get(index).unwrap_or(&seats[0]));
        Self {
            movers: std::array::from_fn(|index| Mover::of(snake(index), index < seats.len())),
            histories: std::array::from_fn(|index| match index < seats.len() {
                true => snake(index).body().rev().map(index_of).collect(),
                false => Vec::new(),
            }),
            time: 0,
            opens,
            food,
            ring: ring.iter().copied().map(index_of).collect(),
            ring_closes: if ring.is_empty() { NEVER } else { round.steps_until_ring() as u16 },
            twins: round.food().iter().filter_map(twin).collect(),
            growth: meals::growth(round),
            has_gaps: twists.has(TwistKind::GAPS),
            flips: twists.has(TwistKind::FLIP),
            changes: Vec::new(),
            eaten: Vec::new(),
        }
    }

    /// Whether that move is allowed, and leads to a cell that will be empty.
    #[inline]
    pub fn is_open(&self, move_table: &MoveTable, mover: usize, direction: Direction) -> bool {
        let Mover { head, heading, segments, .. } = self.movers[mover];
        let landing = move_table.moves[head as usize][direction.index()];
        (direction != heading.opposite() || segments == 1)
            && self.opens[landing as usize] <= self.time + 1
            && !self.is_closed(landing, self.time + 1)
    }

    #[inline]
    fn is_closed(&self, cell: CellIndex, time: u16) -> bool {
        time >= self.ring_closes && self.ring.binary_search(&cell).is_ok()
    }

    /// Plays a step, in which no snake may turn straight back unless it is a lone head.
    pub fn step(&mut self, move_table: &MoveTable, directions: [Direction; MAX_MOVERS]) -> Undo {
        let before = self.movers;
        let histories = self.histories.each_ref().map(Vec::len);
        let undo = Undo {
            movers: before,
            histories,
            changes: self.changes.len(),
            eaten: self.eaten.len(),
        };
        let moving = (0..MAX_MOVERS).filter(|&index| before[index].alive);
        self.time += 1;
        for index in moving.clone() {
            let (mover, heading) = (&mut self.movers[index], directions[index]);
            (mover.head, mover.heading) =
                (move_table.moves[mover.head as usize][heading.index()], heading);
            if self.food[mover.head as usize] > 0 {
                self.eat(index);
            }
        }
        self.eaten[undo.eaten..].iter().for_each(|&(cell, _)| self.food[cell as usize] = 0);
        for index in moving.clone() {
            self.movers[index].alive = self.survives(index, &before);
        }
        for index in moving.clone() {
            if !self.movers[index].alive {
                let time = self.time;
                self.change_opening_steps(index, |opens| opens.min(time));
            }
        }
        for index in moving {
            let mover = &mut self.movers[index];
            self.histories[index].push(mover.head);
            if mover.alive {
                mover.segments = mover.length.min(mover.segments + 1);
                let opens = &mut self.opens[mover.head as usize];
                self.changes.push((mover.head, *opens));
                mover.lays_gap = self.has_gaps && !mover.lays_gap;
                let stays = if mover.lays_gap { 1 } else { mover.length.min(MAX_LENGTH) };
                *opens = self.time + stays as u16;
                if self.flips && mover.meals > before[index].meals {
                    self.flip(move_table, index);
                }
            }
        }
        undo
    }

    fn eat(&mut self, index: usize) {
        let mover = &mut self.movers[index];
        let (head, growth) = (mover.head, self.growth);
        mover.length += growth;
        mover.meals += i32::from(self.food[head as usize]);
        mover.meal_times += i32::from(self.time);
        let twin = self.twins.iter().find(|&&(apple, _)| apple == head).map(|&(_, twin)| twin);
        for cell in std::iter::once(head).chain(twin) {
            self.eaten.push((cell, self.food[cell as usize]));
        }
        self.change_opening_steps(index, |opens| opens + growth as u16);
    }

    /// Turns a mover end for end, by laying its body again from the old head to the old tail.
    #[cold]
    fn flip(&mut self, move_table: &MoveTable, index: usize) {
        let (mover, history) = (&mut self.movers[index], &mut self.histories[index]);
        let (end, last) = (history.len(), mover.segments - 1);
        history.extend_from_within(end - mover.segments..);
        history[end..].reverse();
        mover.head = history[end + last];
        mover.lays_gap = self.has_gaps && mover.lays_gap == last.is_multiple_of(2);
        let neck = history[end + last - 1];
        let leads_to_neck =
            |way: &Direction| move_table.moves[mover.head as usize][way.index()] == neck;
        mover.heading =
            Direction::ALL.into_iter().find(leads_to_neck).unwrap_or(mover.heading).opposite();
        for (behind, &cell) in history[end..].iter().rev().enumerate() {
            if !mover.is_gap(self.has_gaps, behind) {
                let opens = &mut self.opens[cell as usize];
                self.changes.push((cell, *opens));
                *opens = self.time + (mover.length - behind).min(MAX_LENGTH) as u16;
            }
        }
    }

    /// Takes back the step that gave `undo`.
    pub fn undo(&mut self, undo: Undo) {
        for (cell, opens) in self.changes.drain(undo.changes..).rev() {
            self.opens[cell as usize] = opens;
        }
        for (cell, points) in self.eaten.drain(undo.eaten..).rev() {
            self.food[cell as usize] = points;
        }
        for (history, length) in self.histories.iter_mut().zip(undo.histories) {
            history.truncate(length);
        }
        self.movers = undo.movers;
        self.time -= 1;
    }

    fn survives(&self, index: usize, before: &[Mover; MAX_MOVERS]) -> bool {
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
        !on_body && !self.is_closed(mover.head, self.time)
    }

    /// Changes the opening step of each cell that a mover covered before this step.
    fn change_opening_steps(&mut self, index: usize, change: impl Fn(u16) -> u16) {
        let mover = &self.movers[index];
        for (behind, &cell) in self.histories[index].iter().rev().take(mover.segments).enumerate() {
            if !mover.is_gap(self.has_gaps, behind) {
                let opens = &mut self.opens[cell as usize];
                self.changes.push((cell, *opens));
                *opens = change(*opens);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::tests::random::RandomRound;
    use crate::rules::{Contact, Event};

    /// The living snakes, and how long each cell stays shut.
    fn view(model: &ForwardModel) -> impl PartialEq + use<> {
        let snakes = model.movers.map(|it| it.alive.then_some((it.head, it.length, it.segments)));
        let wait = |&opens: &u16| opens.saturating_sub(model.time + 1).min(MAX_LENGTH as u16);
        (snakes, model.opens.iter().map(wait).collect::<Vec<_>>())
    }

    #[test]
    fn the_model_follows_the_rules_and_takes_steps_back() {
        let mut steps = 0;
        for seed in 0..3_000 {
            let mut game = RandomRound::new(seed);
            let seats: Vec<_> = game.round.seats().collect();
            if game.round.rules().contact == Contact::Pass || seats.len() > MAX_MOVERS {
                continue;
            }
            let (mut move_table, mut model) =
                (MoveTable::new(game.round.map()), ForwardModel::new(&game.round, &seats));
            let (start, mut undos) = (view(&model), Vec::new());
            while game.round.outcome().is_none() {
                move_table.update(&game.round);
                game.step();
                let round = &game.round;
                let heading = |index: usize| round.snakes()[index % seats.len()].heading();
                undos.push(model.step(&move_table, std::array::from_fn(heading)));
                for event in round.events() {
                    if let Event::Placed { cell, .. } = event {
                        model.food[cell.index()] = 1;
                    }
                }
                let mut fresh = ForwardModel::new(round, &seats);
                fresh
                    .movers
                    .iter_mut()
                    .zip(round.snakes())
                    .for_each(|(it, snake)| it.alive = snake.is_alive());
                assert!(view(&model) == view(&fresh), "seed {seed}, step {}", round.steps());
                assert_eq!(model.food, fresh.food, "seed {seed}");
                steps += 1;
            }
            undos.into_iter().rev().for_each(|undo| model.undo(undo));
            assert!(view(&model) == start, "seed {seed}");
        }
        assert!(steps > 10_000, "only {steps} steps were compared");
    }

    #[test]
    fn the_model_knows_who_lives_through_a_step_under_twists() {
        use TwistKind as Kind;
        let kinds = [Kind::BONUS, Kind::POISON, Kind::WALLS, Kind::CLOSING, Kind::GAPS, Kind::WARP];
        let mut steps = 0;
        for seed in 0..3_000 {
            let mut game = RandomRound::twisted(seed, &kinds);
            let mut move_table = MoveTable::new(game.round.map());
            while game.round.outcome().is_none() && game.round.rules().contact == Contact::Solid {
                let (before, seats) = (game.round.clone(), Vec::from_iter(game.round.living()));
                move_table.update(&before);
                game.step();
                if seats.len() > MAX_MOVERS {
                    continue;
                }
                let mut model = ForwardModel::new(&before, &seats);
                let snake = |index: usize| game.round.snake(seats[index % seats.len()]);
                model.step(&move_table, std::array::from_fn(|index| snake(index).last_move()));
                for (index, mover) in model.movers[..seats.len()].iter().enumerate() {
                    let real = snake(index).is_alive().then(|| snake(index).length());
                    assert_eq!(mover.alive.then_some(mover.length), real, "seed {seed}");
                }
                steps += 1;
            }
        }
        assert!(steps > 10_000, "only {steps} steps were compared");
    }
}
