//! The state of one round, and the questions that it answers.

use std::sync::Arc;

use super::board::Board;
use super::live_exit::LiveExits;
use super::{
    Event, FoodSource, Item, Outcome, Purpose, Rules, Seat, Seats, Segment, SetupError, Snake,
};
use crate::grid::{Cell, CellSet, Direction};
use crate::map::{Link, Map, Start};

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
    pub(super) humans: Seats,
    pub(super) live_exits: LiveExits,
    pub(super) steps: u64,
    pub(super) last_meal: u64,
    pub(super) picks: [usize; Purpose::COUNT],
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
            picks: [0; Purpose::COUNT],
            events: Vec::new(),
            outcome: None,
            map,
        };
        round.feed(food);
        Ok(round)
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

    /// Where the items that are worth eating lie, in no special order.
    pub fn food(&self) -> &[Cell] {
        self.board.food()
    }

    #[inline]
    pub fn has_food(&self, cell: Cell) -> bool {
        self.board.has_food(cell)
    }

    /// Everything that lies on the board, food or not.
    pub fn items(&self) -> impl Iterator<Item = (Cell, &'static Item)> {
        self.board.items()
    }

    pub fn item_at(&self, cell: Cell) -> Option<&'static Item> {
        self.board.item_at(cell)
    }

    /// Puts an item on `cell`, if that is [free](Round::free).
    pub fn place(&mut self, cell: Cell, item: &'static Item) {
        if self.free().contains(cell) {
            self.board.put(cell, item);
            self.live_exits.forget();
            self.events.push(Event::Placed { cell, item });
        }
    }

    /// The walls that this round has and its map has not, in the order of adding.
    #[inline]
    pub fn added_walls(&self) -> &[Cell] {
        self.board.added_walls()
    }

    /// Turns a floor cell to wall for the rest of the round. An item there is lost, and a body
    /// slides out.
    pub fn add_wall(&mut self, cell: Cell) {
        if self.map.tile(cell).is_floor() && !self.board.is_added_wall(cell) {
            self.board.add_wall(cell);
            Arc::make_mut(&mut self.fertile).remove(cell);
            self.live_exits.forget();
            self.events.push(Event::WallAdded { cell });
        }
    }

    /// The cells on which food may grow in this round.
    pub fn fertile(&self) -> &CellSet {
        &self.fertile
    }

    /// The fertile cells with neither snake nor item on them.
    pub fn free(&self) -> &CellSet {
        self.board.free()
    }

    /// What a move from `cell` leads to: as on the map, unless the round has put a wall there.
    #[inline(always)]
    pub fn link(&self, cell: Cell, direction: Direction) -> Link {
        // Most rounds add no wall, and their players' searches are spared the look-up.
        if !self.added_walls().is_empty() && self.leads_to_added_wall(cell, direction) {
            return Link::Blocked;
        }
        self.map.link(cell, direction)
    }

    #[cold]
    fn leads_to_added_wall(&self, cell: Cell, direction: Direction) -> bool {
        let landing = self.landing_of(self.map.link(cell, direction));
        landing.is_some_and(|cell| self.board.is_added_wall(cell))
    }

    /// Where a head on `cell` would land in this step. `None` at a wall or a solid edge.
    #[inline(always)]
    pub fn landing(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        self.landing_of(self.link(cell, direction))
    }

    #[inline(always)]
    fn landing_of(&self, link: Link) -> Option<Cell> {
        match link {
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
        let snake = |snake: &Snake| size_of::<Snake>() + size_of::<Segment>() * snake.length;
        size_of::<Self>() + self.board.bytes() + self.snakes.iter().map(snake).sum::<usize>()
    }
}
