//! `rookie` and `regular`: players with a person's faults. They notice food late and miss turns,
//! but avoid moves that would shut them in.

mod trails;

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use self::trails::TrailSkill;
use crate::ai::distance::manhattan_distance;
use crate::ai::risk::is_risky;
use crate::ai::rng::PlayerRng;
use crate::ai::route::{self, Route};
use crate::ai::route_search::{RouteSearch, Visit};
use crate::ai::virtual_snake::VirtualSnake;
use crate::ai::{Plan, Player, food_route, large_floor};
use crate::grid::Direction;
use crate::rules::{Event, Role, Round, Seat, Segment, TwistKind};

/// The mistakes that a player makes on its way to food.
pub(super) struct Faults {
    /// The steps that it takes to find the next food, once the one it wanted is gone.
    reaction_steps: RangeInclusive<u32>,
    /// It misses one turn in this many.
    miss_one_in: u32,
    /// It veers off for no reason once in this many steps.
    veer_one_in: u32,
    /// The steps that it goes straight on after either mistake, before it corrects itself.
    overshoot_steps: RangeInclusive<u32>,
    /// Under `closing`, how much room it keeps clear of opponents, in percent of its length.
    room_percent: usize,
    trails: TrailSkill,
}

pub(super) const ROOKIE: Faults = Faults {
    reaction_steps: 6..=14,
    miss_one_in: 3,
    veer_one_in: 25,
    overshoot_steps: 2..=5,
    room_percent: 0,
    trails: TrailSkill { sight: 16, lapse_one_in: 8 },
};
pub(super) const REGULAR: Faults = Faults {
    reaction_steps: 2..=5,
    miss_one_in: 8,
    veer_one_in: 100,
    overshoot_steps: 1..=2,
    room_percent: 100,
    trails: TrailSkill { sight: 400, lapse_one_in: 40 },
};

pub(super) struct Casual {
    faults: Faults,
    route_search: RouteSearch,
    rng: PlayerRng,
    route: Route,
    /// For how many more steps it goes straight on and ignores food.
    distracted_steps: u32,
    /// Whether its last search found no way to food, so that it only passes the time.
    is_cut_off: bool,
}

impl Casual {
    pub fn new(faults: Faults, seed: u64) -> Self {
        let (route_search, rng) = (RouteSearch::default(), PlayerRng::new(seed));
        Self {
            faults,
            route_search,
            rng,
            route: Route::new(),
            distracted_steps: 0,
            is_cut_off: false,
        }
    }

    /// The turn that it would take if nothing were dangerous, mistakes included.
    fn preferred_turn(&mut self, round: &Round, seat: Seat) -> Direction {
        let heading = round.snake(seat).heading();
        let wanted = self.route.back().map(|step| step.cell);
        let changes_target = |event: &Event| match *event {
            Event::Ate { seat: eater, cell, .. } => eater == seat || Some(cell) == wanted,
            Event::Removed { cell, .. } => Some(cell) == wanted,
            Event::CameBack { seat: other } => other == seat,
            _ => false,
        };
        if round.steps() == 0 || round.events().iter().any(changes_target) {
            self.distract(self.faults.reaction_steps.clone());
        }
        if self.distracted_steps > 0 {
            self.distracted_steps -= 1;
            return heading;
        }
        let is_prize =
            |event: &Event| matches!(event, Event::Placed { item, .. } if item.role == Role::Prize);
        if !round.rules().twists.is_empty()
            && (round.events().iter().any(is_prize)
                || food_route::has_lost_its_meal(round, &self.route))
        {
            self.route.clear();
        }
        if self.route.is_empty() && (!self.is_cut_off || large_floor::is_search_due(round, seat)) {
            let snake = VirtualSnake::of(round, seat);
            self.route = food_route::find(&mut self.route_search, round, &snake, &mut self.rng)
                .unwrap_or_default();
            // On a large floor, one check of a long route saves a search at each of its steps.
            if large_floor::is_large(round)
                && self.route.len() as u64 > large_floor::search_interval(round)
                && !self.route_search.ends_safely(round, seat, &self.route)
            {
                self.route.clear();
            }
            self.is_cut_off = self.route.is_empty();
        }
        if self.is_cut_off
            && let Some(turn) = self.route_search.escape_search.next_turn(round.snake(seat).head())
        {
            return turn;
        }
        let correct = self.route.front().map_or(heading, |step| step.heading);
        if correct != heading && self.rng.one_in(self.faults.miss_one_in) {
            self.distract(self.faults.overshoot_steps.clone());
            heading
        } else if self.rng.one_in(self.faults.veer_one_in) {
            self.distract(self.faults.overshoot_steps.clone());
            heading.onward()[self.rng.in_range(1..=2) as usize]
        } else {
            correct
        }
    }

    /// Under `closing`, how many cells that move leaves it nearer to than any solid opponent is. It
    /// counts no further than the room that it wants.
    fn sure_room(&mut self, round: &Round, seat: Seat, heading: Direction) -> usize {
        let (snake, opponents) = (round.snake(seat), round.solid_opponents(seat));
        let wanted = snake.length() * self.faults.room_percent / 100;
        if wanted == 0 || opponents.is_empty() || !round.rules().twists.has(TwistKind::CLOSING) {
            return 0;
        }
        let Some(cell) = round.landing(snake.head(), heading) else { return 0 };
        let moved = VirtualSnake::after(round, seat, [Segment { cell, heading }]);
        let mut room = 0;
        self.route_search.explore(round, &moved, &mut self.rng, |Visit { step, steps, .. }| {
            let distance =
                |other| manhattan_distance(round.map(), round.snake(other).head(), step.cell);
            room += usize::from(opponents.into_iter().all(|it| distance(it) > steps as i32 + 1));
            room == wanted
        });
        room
    }

    /// Drops the route, and ignores food for a random number of `steps`.
    fn distract(&mut self, steps: RangeInclusive<u32>) {
        self.distracted_steps = self.rng.in_range(steps);
        self.route.clear();
    }
}

impl Player for Casual {
    fn steer(&mut self, round: &Round, seat: Seat) -> Direction {
        if round.rules().twists.has(TwistKind::TRAILS) {
            return self.faults.trails.steer(round, seat, &mut self.route_search, &mut self.rng);
        }
        let preferred_turn = self.preferred_turn(round, seat);
        let mut turns: Vec<_> = self.rng.shuffled_turns(round.snake(seat)).collect();
        turns.sort_by_cached_key(|&turn| {
            let room = self.sure_room(round, seat, turn);
            (is_risky(round, seat, turn), Reverse(room), turn != preferred_turn)
        });
        let turn = self.route_search.safest(round, seat, turns);
        let landing = round.landing(round.snake(seat).head(), turn);
        if self.route.pop_front().is_some_and(|step| Some(step.cell) != landing) {
            self.route.clear();
            // On a large floor it cannot afford to try an unsafe route again at every step.
            self.is_cut_off = large_floor::is_large(round);
        }
        turn
    }

    fn plan(&self, round: &Round, seat: Seat) -> Plan {
        Plan { path: route::cells(round.snake(seat).head(), &self.route), ..Plan::default() }
    }
}
