//! Chooses the way to the next meal.

use super::dawdle::dawdle;
use super::{Driver, is_hungry};
use crate::ai::rng::PlayerRng;
use crate::ai::solver::network::Freedom;
use crate::ai::solver::pairs;
use crate::ai::solver::safety::{Margin, Tour};
use crate::ai::solver::search::{Quest, Tolls};
use crate::rules::{Round, Seat, Segment};

/// The fewest steps between two searches for the same food.
const PATIENCE: u64 = 4;

/// How many cells may be visited in checking the paths of one search.
const CHECKING: usize = 40_000;

/// How many meals a snake that leaves the streets must have room for, per food on the board.
const ROOM_TO_TIDY: usize = 32;

impl Driver {
    /// Takes the best of the beam's paths that is safe, if any is.
    pub(super) fn seek_food(&mut self, round: &Round, seat: Seat, rng: &mut PlayerRng) {
        self.timetable.read(&self.network, round, seat, &self.blocked);
        let tidy = self.network.is_complete() && self.network.is_on_streets(self.timetable.body());
        self.was_tidy |= tidy;
        let whim = is_hungry(round).then(|| self.break_habit(round, rng));
        let mut pause = PATIENCE;
        for &freedom in self.freedoms(tidy && round.living().len() == 1) {
            let tolls = Tolls::new(&self.timetable, whim);
            let quest =
                Quest { network: &self.network, freedom, timetable: &self.timetable, tolls };
            let distance = self.beam.search(&quest, round);
            pause = distance.map_or(pause, |distance| PATIENCE.max(distance as u64 / 2));
            if self.take_a_path(round) {
                return;
            }
        }
        self.next_search = round.steps() + pause;
    }

    /// The same search keeps finding the same unsafe paths. So ask for a random way out from the
    /// food to be left open, start the tour afresh, and give a whim for the tolls.
    fn break_habit(&mut self, round: &Round, rng: &mut PlayerRng) -> u32 {
        let mut way_out = pick(round.food(), rng);
        for _ in 0..rng.in_range(0..=6) {
            let ways = way_out.map_or(&[][..], |at| self.network.ways_from(at, Freedom::Anywhere));
            way_out = pick(ways, rng).map(|way| way.to).filter(|&at| !round.has_food(at));
            way_out.into_iter().for_each(|at| self.timetable.leave_open(at));
        }
        if self.approach.is_empty() {
            let (body, length) = (self.timetable.body(), self.timetable.length() as usize);
            let fresh =
                self.surveyor.close(&self.network, body, length, &self.blocked, Margin::Full);
            self.tour = fresh.or(self.tour.take());
        }
        rng.in_range(1..=0xffff)
    }

    /// Tries the paths of the last search, best first, and then a slower form of the best.
    fn take_a_path(&mut self, round: &Round) -> bool {
        let Some(best) = self.beam.next_path() else { return false };
        let limit = self.surveyor.work() + CHECKING / pairs(round);
        let mut path = Some(best.clone());
        while let Some(next) = path.filter(|_| self.surveyor.work() < limit) {
            if self.take_if_safe(round, next) {
                return true;
            }
            path = self.beam.next_path();
        }
        dawdle(&self.network, &mut self.surveyor, round, &self.timetable, &self.blocked, &best)
            .is_some_and(|slower| self.take_if_safe(round, slower))
    }

    fn take_if_safe(&mut self, round: &Round, path: Vec<Segment>) -> bool {
        let trail = [self.timetable.body(), &path].concat();
        let fed = &trail[trail.len() - self.timetable.length() as usize - 1..];
        let tour = self.tour_for(round, fed);
        // The meal that clears the board needs no tour.
        let safe = tour.is_some() || clears(round, fed);
        if safe {
            self.next_search = round.steps() + path.len() as u64;
            (self.approach, self.tour) = (path.into(), tour);
        }
        safe
    }

    /// The searches to try, in order.
    fn freedoms(&self, streets_suffice: bool) -> &'static [Freedom] {
        if self.timetable.is_roomy() {
            &[Freedom::Anywhere, Freedom::Streets]
        } else if streets_suffice {
            &[Freedom::Streets]
        } else {
            &[Freedom::Streets, Freedom::Anywhere]
        }
    }

    /// The tour for a body that has just been `fed`, if that meal is safe and wise. A hungry snake
    /// asks only that it be safe.
    fn tour_for(&mut self, round: &Round, fed: &[Segment]) -> Option<Tour> {
        let (network, blocked) = (&self.network, &self.blocked);
        let mut tour = self.surveyor.close(network, fed, fed.len(), blocked, Margin::Full)?;
        if is_hungry(round) {
            return Some(tour);
        }
        // A long snake that settles in one room walls off the portal by which it would come back.
        let (head, tail) = (fed[fed.len() - 1], fed[0].cell);
        let room = self.rooms.size_at(head.cell);
        let roams = |tour: &Tour| tour.roams(&self.rooms);
        let cramped = room < round.fertile().len() && room < 3 * fed.len();
        if cramped && self.tour.as_ref().is_some_and(roams) && !roams(&tour) {
            return None;
        }
        // A body off the streets can lock itself in a coil that never reaches some cell. So it
        // must have a tour of the whole floor, or ample room to get back on them.
        let may_lock = self.was_tidy && !network.is_on_streets(fed);
        let ample = round.fertile().len().min(fed.len() + ROOM_TO_TIDY * round.food().len());
        let open = |cell| !blocked.contains(cell);
        (!may_lock || self.surveyor.lengthen(network, &mut tour, (head, tail), ample, open))
            .then_some(tour)
    }
}

fn pick<T: Copy>(items: &[T], rng: &mut PlayerRng) -> Option<T> {
    Some(items[rng.in_range(0..=items.len().checked_sub(1)? as u32) as usize])
}

/// Whether `body` leaves no cell for food.
fn clears(round: &Round, body: &[Segment]) -> bool {
    body.iter().filter(|at| round.fertile().contains(at.cell)).count() == round.fertile().len()
}
