//! What a position is worth to the first snake of the model.

use super::atlas::{Atlas, FAR};
use super::ground::{Flood, Share};
use super::model::{MOVERS, Model};

/// The worth of holding all the ground. The other weights are on this scale.
const GROUND: i32 = 1_000;
/// A food eaten, and a food that lies on a snake's own ground.
const MEAL: i32 = 500;
const FOOD: i32 = 350;
/// The cost of each step until such a food is eaten.
const HASTE: i32 = 4;
/// The cost of each step to the nearest food, whoever is nearer.
const LURE: i32 = 10;
/// What each percent of hunger adds to `LURE`, and a tenth of what it adds to `MEAL`. Without it,
/// two snakes can circle on good ground until the round stalls.
const CRAVING: i32 = 4;
/// The cost of being shut in with no room at all.
const CRAMP: i32 = 2_000;
/// The worth of an opponent's death, while others live.
const KILL: i32 = 5_000;

/// Judges positions by ground, food and length.
pub(super) struct Judge<'a> {
    pub atlas: &'a Atlas,
    pub flood: &'a mut Flood,
    /// The steps from each spot to the nearest food, ignoring bodies.
    pub to_food: &'a [u16],
    pub horizon: usize,
    /// How many snakes of the model were alive at first.
    pub movers: usize,
    /// How far the round has gone toward stalling, in percent.
    pub hunger: i32,
}

impl Judge<'_> {
    /// The position's value, and the work that it took to find.
    pub fn value(&mut self, model: &Model) -> (i32, usize) {
        let mut shares = self.flood.divide(self.atlas, model, self.horizon, |_, _| {});
        let untouched = model.movers.iter().all(|mover| mover.meals == 0);
        if untouched && shares.iter().all(|share| share.foods == 0) {
            self.award_distant_food(&mut shares);
        }
        let craving = CRAVING * self.hunger;
        let cells: i32 = shares.iter().map(|share| share.cells).sum();
        let worth = |index: usize| {
            let (mover, share) = (&model.movers[index], shares[index]);
            if !mover.alive {
                return -KILL;
            }
            let mut worth = GROUND * share.cells / cells.max(1);
            worth += (MEAL + 10 * craving) * mover.meals - HASTE * mover.meal_times;
            if share.foods > 0 {
                let wait = i32::from(model.time) + i32::from(share.to_food);
                worth += FOOD - (HASTE * wait).min(FOOD / 2) + FOOD / 4 * (share.foods - 1).min(3);
            }
            let length = mover.length as i32;
            if !share.unbounded && share.cells < length {
                worth -= CRAMP * (length - share.cells) / length;
            }
            worth
        };
        let opponents = (1..self.movers).map(worth).sum::<i32>() / (self.movers as i32 - 1).max(1);
        let lure = if untouched { self.to_food[model.movers[0].head as usize] } else { 0 };
        (worth(0) - opponents - (LURE + craving) * i32::from(lure.min(500)), cells as usize)
    }

    /// Past the horizon, the race goes on as if there were no bodies.
    fn award_distant_food(&self, shares: &mut [Share; MOVERS]) {
        let beyond = |index| {
            let front = self.flood.front(index).iter();
            front.map(|&cell| self.to_food[cell as usize]).min().unwrap_or(FAR)
        };
        let nearest = (0..self.movers).rev().map(|index| (beyond(index), index));
        if let Some((steps, index)) =
            nearest.filter(|&(steps, _)| steps < FAR).min_by_key(|&(steps, _)| steps)
        {
            shares[index].foods = 1;
            shares[index].to_food = steps.saturating_add(self.flood.steps);
        }
    }
}
