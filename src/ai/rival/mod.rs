//! `rival`: plans which foods to take and deny, and fights for ground when a solid snake is near.

mod atlas;
mod forager;
mod ground;
mod judge;
mod menu;
mod model;
mod post;
mod search;

use atlas::Atlas;
use forager::Forager;
use ground::Flood;
use judge::Judge;
use model::{MOVERS, Model};
use search::Search;

use super::dice::Dice;
use super::{Plan, Player, ghost};
use crate::grid::{Cell, Direction};
use crate::rules::{Contact, Round, Seat};

const NEAR: i32 = 8;
const HORIZON: usize = 300;

pub(super) struct Rival {
    dice: Dice,
    atlas: Option<Atlas>,
    forager: Forager,
    flood: Flood,
    /// The steps from each cell to the nearest food. Empty once the food has changed.
    to_food: Vec<u16>,
}

impl Rival {
    pub fn new(seed: u64) -> Self {
        let (forager, flood) = Default::default();
        Self { dice: Dice::new(seed), atlas: None, forager, flood, to_food: Vec::new() }
    }
}

impl Player for Rival {
    fn steer(&mut self, round: &Round, seat: Seat) -> Direction {
        let atlas = self.atlas.get_or_insert_with(|| Atlas::new(round.map()));
        if round.rules().contact == Contact::Pass || round.living().len() == 1 {
            return self.forager.steer(round, seat, atlas, &mut self.dice);
        }
        atlas.update(round);
        if !round.events().is_empty() {
            self.to_food.clear();
        }
        let snake = round.snake(seat);
        let mut others: Vec<_> = round
            .living()
            .without(seat)
            .map(|other| (gap(round, snake.head(), round.snake(other).head()), other))
            .collect();
        others.sort();
        let near = others.iter().take(MOVERS - 1).filter(|other| other.0 <= NEAR).count();
        let seats: Vec<_> = std::iter::once(seat)
            .chain(others.iter().take(near.max(1)).map(|other| other.1))
            .collect();
        let model = Model::new(round, &seats);
        let longest = seats.iter().map(|&seat| round.snake(seat).length()).max().unwrap_or(0);
        let horizon = HORIZON.max(4 * longest).min(2000);
        if near == 0 && round.map().floor() > 200 {
            let share = self.flood.divide(atlas, &model, 2 * horizon, |_, _| {})[0];
            if share.cells as usize >= horizon / 2 {
                let turn = self.forager.steer(round, seat, atlas, &mut self.dice);
                if !crate::ai::casual::risks_head_on(round, seat, turn) {
                    return turn;
                }
            }
        }
        self.forager.interrupt();
        if self.to_food.is_empty() {
            self.to_food = atlas.distances_to(round.food());
        }
        let judge = Judge {
            atlas,
            flood: &mut self.flood,
            to_food: &self.to_food,
            horizon,
            movers: seats.len(),
        };
        let search = Search::new(model, judge, seats.len() == round.living().len());
        search.best(self.dice.turns(snake)).unwrap_or(snake.heading())
    }

    fn plan(&self, round: &Round, seat: Seat) -> Plan {
        Plan {
            path: ghost::cells(round.snake(seat).head(), &self.forager.route),
            ..Plan::default()
        }
    }
}

fn gap(round: &Round, a: Cell, b: Cell) -> i32 {
    let (x, y) = super::compass::offset(round.map(), a, b);
    x.abs() + y.abs()
}
