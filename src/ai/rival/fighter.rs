//! Decides when solid snakes are close enough to matter, and searches the position when they are.

use super::atlas::Atlas;
use super::ground::Flood;
use super::judge::Judge;
use super::model::{MOVERS, Model};
use super::search::Search;
use crate::ai::distance::offset;
use crate::ai::rng::PlayerRng;
use crate::ai::route::Route;
use crate::grid::Cell;
use crate::rules::{Round, Seat};

/// The cells that a search may visit. The first few snakes share them, so a duel looks deepest.
const WORK: usize = 240_000;
/// An opponent whose head is within this many columns and rows moves in the search.
const NEAR: i32 = 8;
/// On a floor of no more cells than this, every opponent is a danger wherever it is.
const SMALL: usize = 200;
/// How many cells are shared out to judge a position: this many for each segment, within limits.
const HORIZON_PER_SEGMENT: usize = 4;
const LEAST_HORIZON: usize = 300;
const MOST_HORIZON: usize = 2_000;

#[derive(Default)]
pub(super) struct Fighter {
    flood: Flood,
    /// The food as it last saw it, and the steps from each spot to the nearest of that.
    food: Vec<Cell>,
    to_food: Vec<u16>,
}

impl Fighter {
    /// Whether a solid opponent is near, or has left the snake in `seat` little ground.
    pub fn is_needed(&mut self, round: &Round, seat: Seat, atlas: &Atlas) -> bool {
        if round.solid_opponents(seat).is_empty() {
            return false;
        }
        let seats = contenders(round, seat, NEAR);
        if round.map().floor() <= SMALL || gap(round, seat, seats[1]) <= NEAR {
            return true;
        }
        let (model, horizon) = (Model::new(round, &seats), horizon(round, &seats));
        let own = self.flood.divide(atlas, &model, 2 * horizon, |_, _| {})[0];
        (own.cells as usize) < horizon / 2
    }

    /// The best line of play that it can find. It is empty if every move is fatal.
    pub fn fight(
        &mut self,
        round: &Round,
        seat: Seat,
        atlas: &Atlas,
        rng: &mut PlayerRng,
    ) -> Route {
        if self.to_food.is_empty() || self.food != round.food() {
            self.food = round.food().to_vec();
            self.to_food = atlas.distances_to(&self.food);
        }
        let seats = contenders(round, seat, NEAR);
        let judge = Judge {
            atlas,
            flood: &mut self.flood,
            to_food: &self.to_food,
            horizon: horizon(round, &seats),
            movers: seats.len(),
            hunger: (100 * round.steps_since_meal() / round.stall_limit()).min(100) as i32,
        };
        let work = WORK / round.living().len().min(MOVERS);
        let complete = seats.len() == round.living().len();
        Search::new(Model::new(round, &seats), judge, complete, work)
            .best(rng.shuffled_turns(round.snake(seat)))
    }
}

/// The cells that the snake in `seat` can reach before its nearest opponents, for the overlay.
pub(super) fn ground(round: &Round, seat: Seat, atlas: &Atlas) -> Vec<Cell> {
    let (model, mut cells) = (Model::new(round, &contenders(round, seat, i32::MAX)), Vec::new());
    Flood::default().divide(atlas, &model, usize::MAX, |mover, spot| {
        cells.extend((mover == 0).then(|| Cell::from_index(spot as usize)));
    });
    cells
}

/// `seat`, the nearest opponent, and as many more within `reach` as the model has room for.
fn contenders(round: &Round, seat: Seat, reach: i32) -> Vec<Seat> {
    let mut seats: Vec<_> = std::iter::once(seat).chain(round.living().without(seat)).collect();
    seats.sort_by_key(|&other| gap(round, seat, other));
    let near = seats.partition_point(|&other| gap(round, seat, other) <= reach);
    seats.truncate(near.clamp(2, MOVERS));
    seats
}

/// The columns and rows between two heads.
fn gap(round: &Round, seat: Seat, other: Seat) -> i32 {
    let (x, y) = offset(round.map(), round.snake(seat).head(), round.snake(other).head());
    x.abs() + y.abs()
}

fn horizon(round: &Round, seats: &[Seat]) -> usize {
    let longest = seats.iter().map(|&seat| round.snake(seat).length()).fold(0, usize::max);
    (HORIZON_PER_SEGMENT * longest).clamp(LEAST_HORIZON, MOST_HORIZON)
}
