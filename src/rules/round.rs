//! The state of one round, and the questions that it answers.

use std::ops::Range;
use std::sync::Arc;

use super::board::Board;
use super::live_exit::LiveExits;
use super::twists::TwistState;
use super::{
    Event, FoodSource, Outcome, Purpose, Rules, Seat, Seats, Segment, SetupError, Snake, TwistKind,
};
use crate::grid::{Cell, CellSet};
use crate::map::{Map, Start};

const TWIST_BYTES_AN_ITEM: usize = 32;
const MAP_BYTES_A_CELL: usize = 20;

/// Bodies, food, scores and the clock.
///
/// It holds no random generator, so a computer player that reads it cannot see future food.
///
/// ```
/// use std::sync::Arc;
///
/// use coil::grid::Direction;
/// use coil::map::Map;
/// use coil::rules::{Cause, Ending, Round, Rules, Seat, SeededFood};
///
/// let map = Arc::new(Map::parse("edges = solid\n>...\n....\n....")?);
/// let mut food = SeededFood::new(7);
/// let mut round = Round::new(map.clone(), Rules::usual(&map, 1), 1, &mut food)?;
/// while round.outcome().is_none() {
///     round.step(&[Direction::Right], &mut food);
/// }
/// assert_eq!((round.steps(), round.outcome().unwrap().ending), (4, Ending::Died));
/// assert_eq!(round.snake(Seat::FIRST).death().unwrap().cause, Cause::Edge);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Round {
    pub(super) map: Arc<Map>,
    pub(super) rules: Rules,
    pub(super) fertile: Arc<CellSet>,
    pub(super) board: Board,
    pub(super) snakes: Vec<Snake>,
    pub(super) living: Seats,
    /// The dead snakes that will come back.
    pub(super) waiting: Seats,
    /// Those that pass through the others in the next step, whatever the contact.
    pub(super) shielded: Seats,
    pub(super) humans: Seats,
    /// Whether any move may lead elsewhere than on the map.
    pub(super) has_own_links: bool,
    pub(super) live_exits: LiveExits,
    pub(super) steps: u64,
    pub(super) last_meal: u64,
    /// How many apples all snakes had eaten before the latest step, and after it.
    pub(super) apples_eaten: Range<usize>,
    pub(super) picks: [usize; Purpose::COUNT],
    pub(super) events: Vec<Event>,
    pub(super) outcome: Option<Outcome>,
    pub(super) twist_state: TwistState,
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
            waiting: Seats::NONE,
            shielded: Seats::NONE,
            humans: Seats::NONE,
            has_own_links: false,
            live_exits: LiveExits::new(&map),
            steps: 0,
            last_meal: 0,
            apples_eaten: 0..0,
            picks: [0; Purpose::COUNT],
            events: Vec::new(),
            outcome: None,
            twist_state: TwistState::default(),
            map,
        };
        round.feed(food);
        Ok(round)
    }

    /// Says whether a person steers `seat`. A round never stalls while a person's snake plays.
    pub fn set_human(&mut self, seat: Seat, human: bool) {
        self.humans = if human { self.humans.with(seat) } else { self.humans.without(seat) };
    }

    /// Whether a person steers any snake that is [playing](Round::playing).
    pub fn has_playing_human(&self) -> bool {
        !self.humans.and(self.playing()).is_empty()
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

    /// The seats whose snakes are alive, or have a life left and will come back.
    pub fn playing(&self) -> Seats {
        self.living.or(self.waiting)
    }

    /// The seats whose snakes died in the latest step.
    pub fn just_died(&self) -> Seats {
        let just_died =
            |&seat: &Seat| self.snake(seat).death.is_some_and(|it| it.step == self.steps);
        self.seats().except(self.living).filter(just_died).collect()
    }

    /// The snakes in seat order, dead ones included.
    pub fn snakes(&self) -> &[Snake] {
        &self.snakes
    }

    #[inline]
    pub fn snake(&self, seat: Seat) -> &Snake {
        &self.snakes[seat.index()]
    }

    /// The living snakes that cover `cell`, other than with a gap.
    #[inline]
    pub fn snakes_on(&self, cell: Cell) -> Seats {
        self.board.snakes_on(cell)
    }

    /// The cells on which food may grow in this round.
    pub fn fertile(&self) -> &CellSet {
        &self.fertile
    }

    /// The fertile cells with no item, no part of a snake and no snake about to come back.
    pub fn free(&self) -> &CellSet {
        self.board.free()
    }

    /// Keeps new food off a cell for the rest of the round.
    pub(super) fn make_barren(&mut self, cell: Cell) {
        Arc::make_mut(&mut self.fertile).remove(cell);
        self.board.make_barren(cell);
    }

    /// How many steps have been played.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// How many steps have passed since any snake ate.
    pub fn steps_since_meal(&self) -> u64 {
        self.steps - self.last_meal
    }

    /// What happened in the latest step. Before step 1, that is the placing of the first items.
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
        let snake = |snake: &Snake| size_of::<Snake>() + size_of::<Segment>() * snake.body.len();
        // A twist may keep an entry for each item, and `closing` a map of its own.
        let twists = self.rules.twists.count() * TWIST_BYTES_AN_ITEM * self.items().count();
        let closes = self.rules.twists.has(TwistKind::CLOSING);
        let twists = twists + usize::from(closes) * MAP_BYTES_A_CELL * self.map.size().area();
        size_of::<Self>()
            + twists
            + self.board.bytes()
            + self.snakes.iter().map(snake).sum::<usize>()
    }
}
