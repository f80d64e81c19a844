//! When the opponents will reach each food, going by how directly they have made for it so far.
//! A race against a dawdler is worth running from behind.

use super::menu::{COURSES, Distances, Menu, NEVER};
use crate::ai::rng::PlayerRng;
use crate::ai::route_search::RouteSearch;
use crate::ai::virtual_snake::VirtualSnake;
use crate::rules::{Round, Seat};

/// How many opponents are raced: those nearest to the foods in question.
const RACED: usize = 3;
/// Each look at an opponent counts for one part in this many of its pace.
const MEMORY: f32 = 16.0;

#[derive(Default)]
pub(super) struct Race {
    paces: [Pace; Seat::MAX],
    route_search: RouteSearch,
}

#[derive(Clone, Copy, Default)]
struct Pace {
    /// The step of the last look and its steps to food then, if the food has not changed since.
    seen: Option<(u64, u32)>,
    /// The share of its recent steps that were wasted.
    waste: f32,
}

impl Race {
    /// Gives each food of `menu` its deadline for the snake in `seat`.
    pub fn forecast(&mut self, round: &Round, seat: Seat, menu: &mut Menu, rng: &mut PlayerRng) {
        let nearest = |steps: Distances| steps.into_iter().fold(NEVER, u32::min);
        let mut opponents: Vec<_> = round.living().without(seat).collect();
        opponents.sort_by_key(|&other| nearest(menu.distances_from(round.snake(other).head())));
        for other in opponents.into_iter().take(RACED) {
            let (mut steps, mut missing) = ([NEVER; COURSES], menu.cells().len());
            self.route_search.explore(round, &VirtualSnake::of(round, other), rng, |visit| {
                if let Some(food) = menu.food_on(round, visit.step.cell) {
                    (steps[food], missing) = (visit.steps, missing - 1);
                }
                missing == 0
            });
            let pace = &mut self.paces[other.index()];
            pace.observe(round.steps(), nearest(steps));
            let loses_ties = round.solid_opponents(seat).contains(other)
                && round.snake(seat).length() <= round.snake(other).length();
            menu.expect(steps, |steps| pace.time_for(steps).saturating_sub(loses_ties.into()));
        }
    }

    /// The food may have changed, so the next distances cannot be compared with the last.
    pub fn restart(&mut self) {
        self.paces.iter_mut().for_each(|pace| pace.seen = None);
    }
}

impl Pace {
    /// Notes that it is `distance` from food at step `now`.
    fn observe(&mut self, now: u64, distance: u32) {
        if let Some((then, before)) = self.seen.replace((now, distance)) {
            let gained = (before as f32 - distance as f32) / now.abs_diff(then).max(1) as f32;
            self.waste += (1.0 - gained.clamp(-1.0, 1.0) - self.waste) / MEMORY;
        }
    }

    /// How long it will take to get `steps` nearer.
    fn time_for(self, steps: u32) -> u32 {
        (steps as f32 / (1.0 - self.waste).max(0.1)) as u32
    }
}
