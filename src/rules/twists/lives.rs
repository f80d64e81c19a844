//! `lives=N`: a dead snake comes back until it has died N times.

use super::{Hooks, Twist, TwistKind, TwistNumber};
use crate::grid::{Cell, CellSet, Direction};
use crate::map::Start;
use crate::rules::{Event, FoodSource, Purpose, Round, Seat, Seats};

#[derive(Clone, Copy, Debug, Default)]
pub struct Life {
    /// Where it will come back, once that is chosen.
    start: Option<Start>,
    /// The [`Round::elapsed`] time at which it does.
    due: u64,
    /// The last step in which it passes through others.
    shielded_until: u64,
}

/// Where and when a dead snake comes back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comeback {
    pub start: Start,
    /// In steps of the clock.
    pub time_left: u64,
}

pub struct Lives;

impl Hooks for Lives {
    fn name(&self) -> &'static str {
        "lives"
    }

    fn describe(&self, twist: Twist) -> String {
        match twist.number() {
            1 => "Each snake has one life".into(),
            lives => format!("Each snake has {lives} lives"),
        }
    }

    fn number(&self) -> Option<TwistNumber> {
        Some(TwistNumber { default: 3, range: 1..=99 })
    }

    fn after_colliding(&self, round: &mut Round, twist: Twist) {
        for seat in round.just_died() {
            if round.snake(seat).deaths() < twist.number() {
                let due = round.elapsed() + round.rules.comeback_steps();
                round.twist_state.lives[seat.index()] = Life { due, ..Life::default() };
                round.waiting = round.waiting.with(seat);
            }
        }
    }

    fn before_feeding(&self, round: &mut Round, source: &mut dyn FoodSource) {
        // In the order of their starts, so that the order of the seats does not matter.
        let mut waiting: Vec<_> = round.waiting.collect();
        waiting.sort_by_key(|&seat| round.snake(seat).start().cell);
        for seat in waiting {
            round.choose_comeback(seat, source);
            if let Some(Comeback { start, time_left: 0 }) = round.comeback(seat) {
                round.come_back(seat, start);
            }
        }
        round.shielded = round.living.filter(|&seat| round.shield_steps(seat) > 0).collect();
    }
}

impl Round {
    /// For how many steps a snake that has come back passes through the others.
    pub const SHIELD_STEPS: u64 = 10;

    /// How many more deaths put the snake in `seat` out of the round.
    pub fn lives(&self, seat: Seat) -> u16 {
        self.rules.twists.get(TwistKind::LIVES).map_or(1, Twist::number) - self.snake(seat).deaths()
    }

    /// Where and when the dead snake in `seat` comes back, if it does and there is room for it.
    pub fn comeback(&self, seat: Seat) -> Option<Comeback> {
        let Life { start, due, .. } = self.twist_state.lives[seat.index()];
        Some(Comeback { start: start?, time_left: due.saturating_sub(self.elapsed()) })
    }

    /// In how many more steps the snake in `seat` and the others pass through each other.
    pub fn shield_steps(&self, seat: Seat) -> u64 {
        self.twist_state.lives[seat.index()].shielded_until.saturating_sub(self.steps)
    }

    /// The living snakes that have [`Round::shield_steps`] left.
    pub fn shielded(&self) -> Seats {
        self.shielded.and(self.living)
    }

    /// Keeps a place for the snake, unless it has one that no ring has taken.
    fn choose_comeback(&mut self, seat: Seat, source: &mut dyn FoodSource) {
        let life = &mut self.twist_state.lives[seat.index()];
        if let Some(lost) = life.start.take_if(|start| !self.fertile.contains(start.cell)) {
            self.board.release(lost.cell);
        }
        if life.start.is_some() {
            return;
        }
        let mut sites = self.landing_sites();
        if self.free().is_empty() {
            let mut uncovered = CellSet::new(self.map.size());
            uncovered.extend(self.fertile().iter().filter(|&it| self.snakes_on(it).is_empty()));
            sites.push(uncovered);
        }
        if let Some(cell) = self.pick_site(Purpose::Twist(TwistKind::LIVES), &mut sites, source) {
            self.remove_item(cell);
            self.board.reserve(cell);
            let start = Start { cell, heading: self.roomiest_heading(cell) };
            self.twist_state.lives[seat.index()].start = Some(start);
        }
    }

    /// The way with the most fertile floor straight ahead. A tie goes clockwise from up.
    fn roomiest_heading(&self, cell: Cell) -> Direction {
        let is_clear = |&cell: &Cell| self.fertile().contains(cell) && !self.has_deadly_item(cell);
        let room = |&way: &Direction| {
            let next = |&cell: &Cell| self.map.size().beside(cell, way).filter(is_clear);
            std::iter::successors(Some(cell), next).count()
        };
        Direction::ALL.into_iter().rev().max_by_key(room).unwrap_or(Direction::Up)
    }

    fn come_back(&mut self, seat: Seat, start: Start) {
        self.snakes[seat.index()].restart(start, self.rules.length);
        self.board.enter(start.cell, seat);
        self.board.release(start.cell);
        (self.living, self.waiting) = (self.living.with(seat), self.waiting.without(seat));
        let shielded_until = self.steps + Self::SHIELD_STEPS;
        self.twist_state.lives[seat.index()] = Life { shielded_until, ..Life::default() };
        self.events.push(Event::CameBack { seat });
    }
}
