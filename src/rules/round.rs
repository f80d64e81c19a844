//! The state of one round, and the questions that it answers.

use std::sync::Arc;

use super::board::Board;
use super::live_exit::LiveExits;
use super::{Event, FoodSource, Outcome, Rules, Seat, Seats, Segment, SetupError, Snake};
use crate::grid::{Cell, CellSet, Direction};
use crate::map::{Link, Map, Start};

/// Bodies, food, scores and the clock.
///
/// It holds no random generator, so a computer player that reads it cannot see future food.
#[derive(Clone, Debug)]
pub struct Round {
    pub(super) map: Arc<Map>,
    pub(super) rules: Rules,
    pub(super) fertile: Arc<CellSet>,
    pub(super) board: Board,
    pub(super) snakes: Vec<Snake>,
    pub(super) living: Seats,
    pub(super) humans: Seats,
    pub(super) live_exits: LiveExits,
    pub(super) steps: u64,
    pub(super) last_meal: u64,
    pub(super) events: Vec<Event>,
    pub(super) outcome: Option<Outcome>,
}

impl Round {
    /// Puts `seats` snakes on the map's starts, and places the first food.
    pub fn new(
        map: Arc<Map>,
        rules: Rules,
        seats: usize,
        food: &mut impl FoodSource,
    ) -> Result<Self, SetupError> {
        let starts = Self::starts(&map, seats)?;
        Self::with_starts(map, rules, &starts, food)
    }

    /// The starts that [`Round::new`] gives to that many seats.
    pub fn starts(map: &Map, seats: usize) -> Result<Vec<Start>, SetupError> {
        if !(1..=Seat::MAX).contains(&seats) {
            return Err(SetupError::Seats(seats));
        }
        map.starts_for(seats).ok_or(SetupError::NoRoom(seats))
    }

    /// As [`Round::new`], with a snake on each of `starts`.
    pub fn with_starts(
        map: Arc<Map>,
        rules: Rules,
        starts: &[Start],
        food: &mut impl FoodSource,
    ) -> Result<Self, SetupError> {
        rules.check(&map, starts)?;
        let fertile = map.fertile(starts.iter().map(|start| start.cell));
        let mut board = Board::new(map.size(), &fertile);
        Seat::all().zip(starts).for_each(|(seat, start)| board.enter(start.cell, seat));
        let mut round = Self {
            rules,
            fertile: Arc::new(fertile),
            board,
            snakes: starts.iter().map(|&start| Snake::new(start, rules.length)).collect(),
            living: Seat::all().take(starts.len()).collect(),
            humans: Seats::NONE,
            live_exits: LiveExits::new(&map),
            steps: 0,
            last_meal: 0,
            events: Vec::new(),
            outcome: None,
            map,
        };
        round.feed(food);
        Ok(round)
    }

    /// Plays one whole step, with a direction for each seat. Does nothing after the end.
    #[inline(always)]
    pub fn step(&mut self, directions: &[Direction], food: &mut impl FoodSource) {
        const ALONE: Seats = Seats::NONE.with(Seat::FIRST);
        if self.outcome.is_some() {
            return;
        }
        // The same phases twice over: with the seats known, the compiler drops their loops.
        if self.living == ALONE {
            self.advance_among(ALONE, directions);
            self.collide_among(ALONE);
        } else {
            self.step_crowd(directions);
        }
        self.feed(food);
    }

    /// Out of line, so that a caller's loop holds only the lone snake's step.
    #[inline(never)]
    fn step_crowd(&mut self, directions: &[Direction]) {
        self.advance_among(self.living, directions);
        self.collide_among(self.living);
    }

    /// Says whether a person steers `seat`. A round never stalls while a person's snake lives.
    pub fn set_human(&mut self, seat: Seat, human: bool) {
        self.humans = if human { self.humans.with(seat) } else { self.humans.without(seat) };
    }

    /// Whether a person steers any living snake.
    pub fn has_living_human(&self) -> bool {
        self.humans.into_iter().any(|seat| self.living.contains(seat))
    }

    pub fn map(&self) -> &Arc<Map> {
        &self.map
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Every seat of the round, dead or alive.
    pub fn seats(&self) -> Seats {
        Seat::all().take(self.snakes.len()).collect()
    }

    /// The seats whose snakes are alive.
    pub fn living(&self) -> Seats {
        self.living
    }

    /// The snakes in seat order, dead ones included.
    pub fn snakes(&self) -> &[Snake] {
        &self.snakes
    }

    #[inline]
    pub fn snake(&self, seat: Seat) -> &Snake {
        &self.snakes[seat.index()]
    }

    /// The living snakes that cover `cell`.
    #[inline]
    pub fn snakes_on(&self, cell: Cell) -> Seats {
        self.board.snakes_on(cell)
    }

    /// The food on the board, in no special order.
    pub fn food(&self) -> &[Cell] {
        self.board.food()
    }

    #[inline]
    pub fn has_food(&self, cell: Cell) -> bool {
        self.board.has_food(cell)
    }

    /// The cells on which food may grow in this round.
    pub fn fertile(&self) -> &CellSet {
        &self.fertile
    }

    /// The fertile cells with neither snake nor food on them.
    pub fn free(&self) -> &CellSet {
        self.board.free()
    }

    /// What a move from `cell` leads to in this round.
    #[inline]
    pub fn link(&self, cell: Cell, direction: Direction) -> Link {
        self.map.link(cell, direction)
    }

    /// Where a head on `cell` would land in this step. `None` at a wall or a solid edge.
    #[inline]
    pub fn landing(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        match self.link(cell, direction) {
            Link::To(landing) | Link::Jump(landing) => Some(landing),
            Link::Blocked => None,
            Link::Fork(portal) => Some(self.live_exit(portal)),
        }
    }

    /// How many steps have been played.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// How many steps have passed since any snake ate.
    pub fn steps_since_meal(&self) -> u64 {
        self.steps - self.last_meal
    }

    /// What happened in the latest step. Before step 1, that is the first food growing.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// How the round ended, once it has.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Roughly how much memory a copy takes.
    pub(crate) fn bytes(&self) -> usize {
        let snake = |snake: &Snake| size_of::<Snake>() + size_of::<Segment>() * snake.length;
        size_of::<Self>() + self.board.bytes() + self.snakes.iter().map(snake).sum::<usize>()
    }
}
