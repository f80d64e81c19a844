//! Keeps the plan true as food grows and other snakes move.

use super::Driver;
use crate::ai::rng::PlayerRng;
use crate::ai::solver::safety::Tour;
use crate::grid::CellSet;
use crate::rules::{Contact, Round, Seat, Segment};

impl Driver {
    /// A meal that was not foreseen would hold the tail back, and a portal that changes its exit
    /// would lead elsewhere. Either spoils the approach.
    pub(super) fn notice_food(&mut self, round: &Round, seat: Seat) {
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

    /// Keeps off solid snakes, and out of reach of heads that would win. Where snakes pass through
    /// each other, it only parts from one that moves just as it does.
    pub(super) fn notice_others(&mut self, round: &Round, seat: Seat, rng: &mut PlayerRng) {
        self.blocked = CellSet::new(self.network.size());
        if round.rules().contact == Contact::Pass {
            if let Some(next) = self.approach.front()
                && rng.should_sidestep(round, seat)
            {
                self.blocked.insert(next.cell);
                self.next_search = 0;
            }
            return;
        }
        for other in round.solid_opponents(seat).map(|other| round.snake(other)) {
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

    pub(super) fn drop_plan(&mut self) {
        self.approach.clear();
        self.tour = None;
        self.next_search = 0;
    }
}
