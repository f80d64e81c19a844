//! Decides each step: go for food if that is safe, and otherwise keep to a tour.

mod dawdle;
mod feeding;
mod news;

use std::collections::VecDeque;

use crate::ai::Plan;
use crate::ai::rng::PlayerRng;
use crate::ai::solver::network::{Freedom, Network, Rooms};
use crate::ai::solver::pairs;
use crate::ai::solver::safety::{Margin, Odds, Surveyor, Tour, rescue};
use crate::ai::solver::search::{Beam, Timetable};
use crate::grid::{Cell, CellSet, Direction};
use crate::rules::{Round, Seat, Segment, Snake};

/// Once `approach` has been played, the body lies on `tour`. Only a snake that was handed over
/// in a trap, or is hemmed in by others, has no tour.
#[derive(Clone)]
pub struct Driver {
    network: Network,
    rooms: Rooms,
    timetable: Timetable,
    beam: Beam,
    surveyor: Surveyor,
    odds: Odds,
    approach: VecDeque<Segment>,
    tour: Option<Tour>,
    /// The food as it lay when the approach was last checked.
    food: Vec<Cell>,
    /// Cells to keep off because of other snakes.
    blocked: CellSet,
    /// Whether the body has ever lain wholly on the streets of a fully paved map.
    was_tidy: bool,
    /// The step at which to look for food again.
    next_search: u64,
}

impl Driver {
    pub fn new(round: &Round) -> Self {
        let network = Network::new(round);
        Self {
            rooms: Rooms::new(round.map(), round.fertile()),
            timetable: Timetable::new(&network),
            beam: Beam::new(&network),
            surveyor: Surveyor::new(&network),
            odds: Odds::default(),
            approach: VecDeque::new(),
            tour: None,
            food: Vec::new(),
            blocked: CellSet::new(network.size()),
            was_tidy: false,
            next_search: 0,
            network,
        }
    }

    pub fn steer(&mut self, round: &Round, seat: Seat, rng: &mut PlayerRng) -> Direction {
        if self.food != round.food() {
            self.notice_food(round, seat);
        }
        if round.living().len() > 1 {
            self.notice_others(round, seat, rng);
        }
        let snake = round.snake(seat);
        if round.steps() >= self.next_search && may_search(round, seat) {
            self.seek_food(round, seat, rng);
        }
        if self.approach.is_empty() {
            self.secure(round, snake, rng);
        }
        let doubtful = Odds::suit(round) && !self.is_sure(round);
        let approach = self.approach.pop_front().map(|segment| segment.heading);
        let planned = approach
            .or_else(|| self.follow_tour(round, snake))
            .or_else(|| snake.turns().find(|&turn| !round.is_fatal(seat, turn)))
            .unwrap_or(snake.heading());
        let safest = if doubtful { self.odds.safest(round, planned) } else { planned };
        if safest != planned {
            self.drop_plan();
        }
        safest
    }

    pub fn plan(&self, round: &Round, seat: Seat) -> Plan {
        let mut path = vec![round.snake(seat).head()];
        path.extend(self.approach.iter().map(|segment| segment.cell));
        let end = path[path.len() - 1];
        let tour = self.tour.as_ref().map(|tour| tour.lap(&self.network, round, end));
        Plan { path, tour: tour.unwrap_or_default(), ..Plan::default() }
    }

    /// Whether the plan holds wherever food grows.
    fn is_sure(&self, round: &Round) -> bool {
        let mut on_the_way = self.approach.iter().rev().skip(1);
        self.tour.as_ref().is_some_and(Tour::is_firm)
            && !on_the_way.any(|segment| round.has_food(segment.cell))
    }

    /// Finds a tour if there is none, or a better one if a few more meals would overfill it.
    fn secure(&mut self, round: &Round, snake: &Snake, rng: &mut PlayerRng) {
        let (network, length) = (&self.network, snake.length());
        // Food in a funnel counts, as the portal may lead over it.
        let feeds =
            |tour: &Tour| round.food().iter().any(|&at| tour.direction(network, at).is_some());
        if self.tour.as_ref().is_some_and(|tour| tour.holds(length) || !feeds(tour)) {
            return;
        }
        let body: Vec<_> = snake.segments().iter().rev().copied().collect();
        let mut fasting = self.blocked.clone();
        round.food().iter().for_each(|&food| _ = fasting.insert(food));
        let mut close =
            |blocked, margin| self.surveyor.close(network, &body, length, blocked, margin);
        if let Some(roomy) = close(&self.blocked, Margin::Full) {
            self.tour = Some(roomy);
        } else if let Some(tight) = close(&fasting, Margin::None).filter(|tour| !feeds(tour)) {
            self.tour = Some(tight);
        }
        if self.tour.is_none() {
            let escape =
                rescue(network, &mut self.surveyor, round, snake, (&self.blocked, &fasting), rng);
            (self.approach, self.tour) = (escape.path.into(), escape.tour);
        }
    }

    /// Takes every detour on the way. That is what brings all food on to the tour within a lap.
    fn follow_tour(&mut self, round: &Round, snake: &Snake) -> Option<Direction> {
        let tour = self.tour.as_mut()?;
        let freedom = if is_hungry(round) { Freedom::Anywhere } else { Freedom::Streets };
        let welcome = tour.holds(snake.length() + 1);
        let open = |cell| !self.blocked.contains(cell) && (welcome || !round.has_food(cell));
        self.surveyor.widen(&self.network, freedom, tour, snake.segments()[0], open);
        tour.direction(&self.network, snake.head())
    }
}

/// A crowd takes turns to look for food, two seats in each step, so that all think within a frame.
fn may_search(round: &Round, seat: Seat) -> bool {
    let place = round.living().into_iter().take_while(|&other| other != seat).count();
    round.steps() % pairs(round) as u64 == place as u64 / 2
}

/// Whether food has been out of reach for so long that tidy play will not get it. On the streets
/// of a fully paved map, two laps are always enough.
fn is_hungry(round: &Round) -> bool {
    round.steps_since_meal() > 2 * round.fertile().len() as u64
}
