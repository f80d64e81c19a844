//! Drops the plan when new food or another snake has made it invalid.

use super::Planner;
use crate::ai::rng::PlayerRng;
use crate::ai::solver::safety::Tour;
use crate::ai::solver::search::is_food_plentiful;
use crate::grid::CellSet;
use crate::rules::{Contact, Round, Seat, Segment};

impl Planner {
    /// Drops the plan if new food lies on the path, which would delay the tail, or if a portal on
    /// the path now has another exit.
    pub(super) fn check_food(&mut self, round: &Round, seat: Seat) {
        self.graph.follow_exits(round);
        let mut from = round.snake(seat).head();
        let is_invalid = |to: &Segment| {
            let landing = round.landing(from, to.heading);
            from = to.cell;
            landing != Some(to.cell) || round.has_food(to.cell) && !self.food.contains(&to.cell)
        };
        if self.path.iter().any(is_invalid) {
            self.drop_plan();
        }
        self.food = round.food().to_vec();
        self.is_tour_checked = false;
        // With plenty of food, a new one is seldom nearer than the one that the path leads to.
        let leads_to_food = self.path.back().is_some_and(|end| round.has_food(end.cell));
        if !(leads_to_food && is_food_plentiful(round)) {
            self.next_search = 0;
        }
    }

    /// Blocks the cells of solid snakes, and those that a head no shorter could enter next. Where
    /// snakes pass through each other, it only sidesteps one that shares its head's cell.
    pub(super) fn check_opponents(&mut self, round: &Round, seat: Seat, rng: &mut PlayerRng) {
        self.blocked = CellSet::new(self.graph.size());
        if round.rules().contact == Contact::Pass {
            if let Some(next) = self.path.front()
                && rng.should_sidestep(round, seat)
            {
                self.blocked.insert(next.cell);
                self.next_search = 0;
            }
            return;
        }
        for other in round.solid_opponents(seat).map(|other| round.snake(other)) {
            let wins_head_on = other.length() >= round.snake(seat).length();
            let next_cells = other.turns().filter_map(|turn| round.landing(other.head(), turn));
            other.body().for_each(|cell| _ = self.blocked.insert(cell));
            if wins_head_on {
                next_cells.for_each(|cell| _ = self.blocked.insert(cell));
            }
        }
        let path_end = self.path.back().map_or(round.snake(seat).head(), |end| end.cell);
        let is_cut = |tour: &Tour| {
            self.blocked.iter().any(|cell| tour.contains(cell))
                || tour.lead_in_from(path_end).iter().any(|at| self.blocked.contains(at.cell))
        };
        if self.path.iter().any(|segment| self.blocked.contains(segment.cell))
            || self.tour.as_ref().is_some_and(is_cut)
        {
            self.drop_plan();
        }
    }

    /// Forgets the last life of a snake that has come back.
    pub fn restart(&mut self) {
        self.drop_plan();
        self.was_on_lattice = false;
    }

    pub(super) fn drop_plan(&mut self) {
        self.path.clear();
        self.tour = None;
        self.next_search = 0;
    }
}
