//! Decides each step: go for food if that is safe, and otherwise keep to a tour.

use std::collections::VecDeque;

use super::beam::Beam;
use super::network::{Freedom, Network};
use super::quest::Quest;
use super::rescue::rescue;
use super::surveyor::{Margin, RESERVE, Surveyor};
use super::timetable::Timetable;
use super::tolls::Tolls;
use super::tour::Tour;
use crate::ai::Plan;
use crate::ai::dice::Dice;
use crate::grid::{Cell, CellSet, Direction};
use crate::rules::{Contact, Round, Seat, Segment, Snake};

/// The fewest steps between two searches for the same food.
const PATIENCE: u64 = 4;

/// How many cells may be visited in checking the paths of one search.
const CHECKING: usize = 40_000;

/// Once `approach` has been played, the body lies on `tour`. Only a snake that was handed over
/// in a trap, or is hemmed in by others, has no tour.
#[derive(Clone)]
pub struct Driver {
    network: Network,
    timetable: Timetable,
    beam: Beam,
    surveyor: Surveyor,
    approach: VecDeque<Segment>,
    tour: Option<Tour>,
    /// The food as it lay when the approach was last checked.
    food: Vec<Cell>,
    /// Cells to keep off because of other snakes.
    blocked: CellSet,
    /// The step at which to look for food again.
    next_search: u64,
}

impl Driver {
    pub fn new(round: &Round) -> Self {
        let network = Network::new(round);
        Self {
            timetable: Timetable::new(&network),
            beam: Beam::new(&network),
            surveyor: Surveyor::new(&network),
            approach: VecDeque::new(),
            tour: None,
            food: Vec::new(),
            blocked: CellSet::new(network.size()),
            next_search: 0,
            network,
        }
    }

    pub fn steer(&mut self, round: &Round, seat: Seat, dice: &mut Dice) -> Direction {
        if self.food != round.food() {
            self.notice_food(round, seat);
        }
        if round.living().len() > 1 {
            self.notice_others(round, seat, dice);
        }
        let snake = round.snake(seat);
        if round.steps() >= self.next_search {
            self.seek_food(round, snake, dice);
        }
        if self.approach.is_empty() {
            self.secure(round, snake, dice);
        }
        let planned = self.approach.pop_front().map(|segment| segment.heading);
        planned
            .or_else(|| self.follow_tour(round, snake))
            .or_else(|| snake.turns().find(|&turn| !round.is_fatal(seat, turn)))
            .unwrap_or(snake.heading())
    }

    pub fn plan(&self, round: &Round, seat: Seat) -> Plan {
        let mut path = vec![round.snake(seat).head()];
        path.extend(self.approach.iter().map(|segment| segment.cell));
        let end = path[path.len() - 1];
        let tour = self.tour.as_ref().map(|tour| tour.lap(&self.network, round, end));
        Plan { path, tour: tour.unwrap_or_default(), ..Plan::default() }
    }

    /// A meal that was not foreseen would hold the tail back, and a portal that changes its exit
    /// would lead elsewhere. Either spoils the approach.
    fn notice_food(&mut self, round: &Round, seat: Seat) {
        self.network.follow_exits(round);
        let mut from = round.snake(seat).head();
        let spoilt = |to: &Segment| {
            let landing = round.landing(std::mem::replace(&mut from, to.cell), to.heading);
            landing != Some(to.cell) || round.has_food(to.cell) && !self.food.contains(&to.cell)
        };
        if self.approach.iter().any(spoilt) {
            self.drop_plan();
        }
        self.food = round.food().to_vec();
        self.next_search = 0;
    }

    fn notice_others(&mut self, round: &Round, seat: Seat, dice: &mut Dice) {
        self.blocked = CellSet::new(self.network.size());
        if round.rules().contact == Contact::Pass {
            if let Some(next) = self.approach.front()
                && dice.sidesteps(round, seat)
            {
                self.blocked.insert(next.cell);
                self.next_search = 0;
            }
            return;
        }
        for other in round.living().without(seat).map(|other| round.snake(other)) {
            let wins = other.length() >= round.snake(seat).length();
            let reach = other.turns().filter_map(|turn| round.landing(other.head(), turn));
            other.body().chain(reach.filter(|_| wins)).for_each(|at| _ = self.blocked.insert(at));
        }
        let is_cut = |tour: &Tour| self.blocked.iter().any(|cell| tour.contains(cell));
        if self.approach.iter().any(|segment| self.blocked.contains(segment.cell))
            || self.tour.as_ref().is_some_and(is_cut)
        {
            self.drop_plan();
        }
    }

    fn drop_plan(&mut self) {
        self.approach.clear();
        self.tour = None;
        self.next_search = 0;
    }

    /// Takes the best of the beam's paths that is safe, if any is.
    fn seek_food(&mut self, round: &Round, snake: &Snake, dice: &mut Dice) {
        self.timetable.read(&self.network, round, snake, &self.blocked);
        let mut pause = PATIENCE;
        for &freedom in self.freedoms(round) {
            // Chance breaks a habit that keeps leading to the same unsafe paths.
            let tolls =
                Tolls::new(&self.timetable, is_hungry(round).then(|| dice.roll(1..=0xffff)));
            let quest =
                Quest { network: &self.network, freedom, timetable: &self.timetable, tolls };
            let distance = self.beam.search(&quest, round.food());
            pause = distance.map_or(pause, |distance| PATIENCE.max(distance as u64 / 2));
            let limit = self.surveyor.work() + CHECKING;
            while self.surveyor.work() < limit
                && let Some(path) = self.beam.next_path()
            {
                let trail = [self.timetable.body(), &path].concat();
                let fed = &trail[trail.len() - snake.length() - 1..];
                let tour = self.tour_for(round, fed);
                if tour.is_some() || fed.len() == round.fertile().len() {
                    self.next_search = round.steps() + path.len() as u64;
                    (self.approach, self.tour) = (path.into(), tour);
                    return;
                }
            }
        }
        self.next_search = round.steps() + pause;
    }

    /// The searches to try, in order.
    fn freedoms(&self, round: &Round) -> &'static [Freedom] {
        if self.timetable.is_roomy() {
            &[Freedom::Anywhere, Freedom::Streets]
        } else if self.network.is_complete()
            && self.network.is_on_streets(self.timetable.body())
            && round.living().len() == 1
        {
            &[Freedom::Streets]
        } else {
            &[Freedom::Streets, Freedom::Anywhere]
        }
    }

    /// The tour for a body that has just been `fed`, if that meal is wise.
    ///
    /// A body that is off the streets can be safe, and yet locked in a coil that never reaches
    /// some cell. So it must have a tour of the whole floor, or ample room to get back on them.
    fn tour_for(&mut self, round: &Round, fed: &[Segment]) -> Option<Tour> {
        let (network, blocked) = (&self.network, &self.blocked);
        let mut tour = self.surveyor.close(network, fed, fed.len(), blocked, Margin::Full)?;
        let may_lock = network.is_complete() && !network.is_on_streets(fed) && !is_hungry(round);
        let ample = round.fertile().len().min(fed.len() + RESERVE);
        (!may_lock || self.surveyor.lengthen(network, &mut tour, fed, ample, blocked))
            .then_some(tour)
    }

    /// Finds a tour if there is none, or a better one if a few more meals would overfill it.
    fn secure(&mut self, round: &Round, snake: &Snake, dice: &mut Dice) {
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
            let escape = rescue(network, &mut self.surveyor, round, snake, &self.blocked, dice);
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

/// Whether food has been out of reach for so long that tidy play will not get it. On the streets
/// of a fully paved map, two laps are always enough.
fn is_hungry(round: &Round) -> bool {
    round.steps_since_meal() > 2 * round.fertile().len() as u64
}
