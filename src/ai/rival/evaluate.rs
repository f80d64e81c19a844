//! The evaluation function of the search: what a position is worth to the first snake of the model.

use super::forward_model::{ForwardModel, MAX_MOVERS};
use super::move_table::{MoveTable, UNREACHABLE};
use super::voronoi::{Region, Voronoi};

/// The value of a Voronoi region that covers every cell. The other weights are on this scale.
const ALL_CELLS_VALUE: i32 = 1_000;
/// The values of a food eaten, and of a food in a snake's own region.
const MEAL_VALUE: i32 = 500;
const FOOD_VALUE: i32 = 350;
/// The cost of each step until such a food is eaten.
const WAIT_COST: i32 = 4;
/// The cost of each step to the nearest food, whoever is nearer.
const DISTANCE_COST: i32 = 10;
/// What each percent of the way to a stall adds to `DISTANCE_COST`. Ten times as much is added to
/// `MEAL_VALUE`. Without it, two snakes can circle in large regions until the round stalls.
const STALL_WEIGHT: i32 = 4;
/// The cost of being shut in with no room at all.
const SHUT_IN_COST: i32 = 2_000;
/// The value of an opponent's death, while others live.
const KILL_VALUE: i32 = 5_000;

/// Scores positions by Voronoi regions, food and length.
pub(super) struct Evaluator<'a> {
    pub move_table: &'a MoveTable,
    pub voronoi: &'a mut Voronoi,
    /// The steps from each cell to the nearest food, ignoring bodies.
    pub to_food: &'a [u16],
    /// The most cells that the Voronoi partition covers.
    pub horizon: usize,
    /// How many snakes of the model were alive at first.
    pub movers: usize,
    /// How far the round has gone toward stalling, in percent.
    pub stall_percent: i32,
}

impl Evaluator<'_> {
    /// The position's value, and the work that it took to find.
    pub fn evaluate(&mut self, model: &ForwardModel) -> (i32, usize) {
        let mut regions = self.voronoi.partition(self.move_table, model, self.horizon, |_, _| {});
        let none_has_eaten = model.movers.iter().all(|mover| mover.meals == 0);
        if none_has_eaten && regions.iter().all(|region| region.foods == 0) {
            self.award_distant_food(&mut regions);
        }
        let urgency = STALL_WEIGHT * self.stall_percent;
        let cells: i32 = regions.iter().map(|region| region.cells).sum();
        let value = |index: usize| {
            let (mover, region) = (&model.movers[index], regions[index]);
            if !mover.alive {
                return -KILL_VALUE;
            }
            let mut value = ALL_CELLS_VALUE * region.cells / cells.max(1);
            value += (MEAL_VALUE + 10 * urgency) * mover.meals - WAIT_COST * mover.meal_times;
            if region.foods > 0 {
                let wait = i32::from(model.time) + i32::from(region.to_food);
                value += FOOD_VALUE - (WAIT_COST * wait).min(FOOD_VALUE / 2)
                    + FOOD_VALUE / 4 * (region.foods - 1).min(3);
            }
            let length = mover.length as i32;
            if !region.unbounded && region.cells < length {
                value -= SHUT_IN_COST * (length - region.cells) / length;
            }
            value
        };
        let opponents = (1..self.movers).map(value).sum::<i32>() / (self.movers as i32 - 1).max(1);
        let food_distance =
            if none_has_eaten { self.to_food[model.movers[0].head as usize] } else { 0 };
        let distance_cost = (DISTANCE_COST + urgency) * i32::from(food_distance.min(500));
        (value(0) - opponents - distance_cost, cells as usize)
    }

    /// Gives a food beyond the horizon to the snake whose frontier is nearest to it, ignoring
    /// bodies.
    fn award_distant_food(&self, regions: &mut [Region; MAX_MOVERS]) {
        let beyond = |index| {
            let frontier = self.voronoi.frontier(index).iter();
            frontier.map(|&cell| self.to_food[cell as usize]).min().unwrap_or(UNREACHABLE)
        };
        let nearest = (0..self.movers).rev().map(|index| (beyond(index), index));
        if let Some((steps, index)) =
            nearest.filter(|&(steps, _)| steps < UNREACHABLE).min_by_key(|&(steps, _)| steps)
        {
            regions[index].foods = 1;
            regions[index].to_food = steps.saturating_add(self.voronoi.steps);
        }
    }
}
