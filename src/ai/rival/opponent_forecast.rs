//! Forecasts when the opponents will reach each food, from how directly they have headed for food
//! so far. An opponent that wastes steps can be beaten to a food even if it is nearer.

use super::food_targets::{Distances, FoodTargets, MAX_TARGETS, NEVER};
use super::plan_work;
use crate::ai::rng::PlayerRng;
use crate::ai::route_search::RouteSearch;
use crate::ai::virtual_snake::VirtualSnake;
use crate::rules::{Round, Seat};

/// How many opponents are forecast: those nearest to the targets.
const MAX_OPPONENTS: usize = 3;
/// An opponent's pace is an exponential moving average, in which each observation counts for one
/// part in this many.
const SMOOTHING: f32 = 16.0;

#[derive(Default)]
pub(super) struct OpponentForecast {
    paces: [Pace; Seat::MAX],
    route_search: RouteSearch,
}

#[derive(Clone, Copy, Default)]
struct Pace {
    /// The step of the last observation and the distance to food then, if the food has not changed
    /// since.
    last_seen: Option<(u64, u32)>,
    /// The share of its recent steps that were wasted.
    waste: f32,
}

impl OpponentForecast {
    /// Gives each of `targets` its deadline for the snake in `seat`.
    pub fn set_deadlines(
        &mut self,
        round: &Round,
        seat: Seat,
        targets: &mut FoodTargets,
        rng: &mut PlayerRng,
    ) {
        let nearest = |steps: Distances| steps.into_iter().fold(NEVER, u32::min);
        let mut opponents: Vec<_> = round.living().without(seat).collect();
        opponents.sort_by_key(|&other| nearest(targets.distances_from(round.snake(other).head())));
        for other in opponents.into_iter().take(MAX_OPPONENTS) {
            let steps = self.steps_to_targets(round, other, targets, rng);
            let pace = &mut self.paces[other.index()];
            pace.observe(round.steps(), nearest(steps));
            let loses_ties = round.solid_opponents(seat).contains(other)
                && round.snake(seat).length() <= round.snake(other).length();
            targets.expect_opponent(steps, |steps| {
                pace.time_for(steps).saturating_sub(loses_ties.into())
            });
        }
    }

    /// How far the snake in `seat` is from each target. Beyond the search, bodies are ignored.
    fn steps_to_targets(
        &mut self,
        round: &Round,
        seat: Seat,
        targets: &FoodTargets,
        rng: &mut PlayerRng,
    ) -> Distances {
        let (estimates, mut cells_left) =
            (targets.distances_from(round.snake(seat).head()), plan_work::max_cells(round));
        // In the open, a search visits twice the square of its depth in cells.
        if estimates.iter().all(|&steps| 2 * u64::from(steps).pow(2) > cells_left as u64) {
            return estimates;
        }
        let (mut steps, mut missing) = ([NEVER; MAX_TARGETS], targets.cells().len());
        let last = self.route_search.explore(round, &VirtualSnake::of(round, seat), rng, |visit| {
            if let Some(food) = targets.index_of_food(round, visit.step.cell) {
                (steps[food], missing) = (visit.steps, missing - 1);
            }
            cells_left -= 1;
            missing == 0 || cells_left == 0
        });
        match last {
            Some(last) if missing > 0 => std::array::from_fn(|food| match steps[food] {
                NEVER => estimates[food].max(last.steps),
                found => found,
            }),
            _ => steps,
        }
    }

    /// Forgets the last distances. The food may have changed, so the next cannot be compared with
    /// them.
    pub fn restart(&mut self) {
        self.paces.iter_mut().for_each(|pace| pace.last_seen = None);
    }
}

impl Pace {
    /// Notes that it is `distance` from food at step `now`.
    fn observe(&mut self, now: u64, distance: u32) {
        if let Some((then, before)) = self.last_seen.replace((now, distance)) {
            let gained = (before as f32 - distance as f32) / now.abs_diff(then).max(1) as f32;
            self.waste += (1.0 - gained.clamp(-1.0, 1.0) - self.waste) / SMOOTHING;
        }
    }

    /// How long it will take to get `steps` nearer.
    fn time_for(self, steps: u32) -> u32 {
        (steps as f32 / (1.0 - self.waste).max(0.1)) as u32
    }
}
