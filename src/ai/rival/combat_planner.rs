//! Decides when solid snakes are close enough to matter, and searches the position when they are.

use super::alpha_beta::AlphaBeta;
use super::evaluate::Evaluator;
use super::forward_model::{ForwardModel, MAX_MOVERS};
use super::move_table::MoveTable;
use super::voronoi::Voronoi;
use crate::ai::distance::manhattan_distance;
use crate::ai::meals;
use crate::ai::rng::PlayerRng;
use crate::ai::route::Route;
use crate::grid::Cell;
use crate::rules::{Round, Seat, Seats};

/// How many cells a search may visit, before it is divided by the number of snakes, up to four. So
/// a duel is searched deepest. Twists make the rest of a step dearer, so there it is up to eight.
const SEARCH_WORK: usize = 240_000;
/// An opponent whose head is within this many columns and rows moves in the search.
const NEAR_DISTANCE: i32 = 8;
/// On a floor of no more cells than this, every opponent is a danger wherever it is.
const SMALL_FLOOR: usize = 200;
/// The horizon is how many cells the Voronoi partition of a position covers: this many for each
/// segment of the longest snake, within limits.
const HORIZON_PER_SEGMENT: usize = 4;
const MIN_HORIZON: usize = 300;
const MAX_HORIZON: usize = 2_000;

#[derive(Default)]
pub(super) struct CombatPlanner {
    voronoi: Voronoi,
    /// The food as it last saw it, and the steps from each cell to the nearest of that.
    food: Vec<Cell>,
    to_food: Vec<u16>,
}

impl CombatPlanner {
    /// Whether a solid opponent is near, or has left the snake in `seat` a small Voronoi region.
    pub fn is_needed(&mut self, round: &Round, seat: Seat, move_table: &MoveTable) -> bool {
        if round.solid_opponents(seat).is_empty() {
            return false;
        }
        let seats = nearest_seats(round, seat, round.solid_opponents(seat), NEAR_DISTANCE);
        if round.map().floor() <= SMALL_FLOOR
            || head_distance(round, seat, seats[1]) <= NEAR_DISTANCE
        {
            return true;
        }
        let (model, horizon) = (ForwardModel::new(round, &seats), horizon(round, &seats));
        let own = self.voronoi.partition(move_table, &model, 2 * horizon, |_, _| {})[0];
        (own.cells as usize) < horizon / 2
    }

    /// The best route that the search finds. It is empty if every move is fatal.
    pub fn best_route(
        &mut self,
        round: &Round,
        seat: Seat,
        move_table: &MoveTable,
        rng: &mut PlayerRng,
    ) -> Route {
        let food = food_to_head_for(round, seat);
        if self.to_food.is_empty() || self.food != food {
            self.food = food;
            self.to_food = move_table.distances_to(&self.food);
        }
        let seats = nearest_seats(round, seat, round.solid_opponents(seat), NEAR_DISTANCE);
        let evaluator = Evaluator {
            move_table,
            voronoi: &mut self.voronoi,
            to_food: &self.to_food,
            horizon: horizon(round, &seats),
            movers: seats.len(),
            stall_percent: (100 * round.steps_since_meal() / round.stall_limit()).min(100) as i32,
        };
        let most_shares = if round.rules().twists.is_empty() { MAX_MOVERS } else { Seat::MAX };
        let work = SEARCH_WORK / round.living().len().min(most_shares);
        let has_every_snake =
            seats.len() == round.playing().len() && seats.iter().all(|&it| round.lives(it) == 1);
        AlphaBeta::new(ForwardModel::new(round, &seats), evaluator, has_every_snake, work)
            .best_route(rng.shuffled_turns(round.snake(seat)))
    }
}

/// The cells that the snake in `seat` can reach before its nearest opponents, for the overlay.
pub(super) fn voronoi_region(round: &Round, seat: Seat, move_table: &MoveTable) -> Vec<Cell> {
    let seats = nearest_seats(round, seat, round.living().without(seat), i32::MAX);
    let (model, mut cells) = (ForwardModel::new(round, &seats), Vec::new());
    Voronoi::default().partition(move_table, &model, usize::MAX, |mover, index| {
        if mover == 0 {
            cells.push(Cell::from_index(index as usize));
        }
    });
    cells
}

/// Where to meet the golden apples that it may reach in time, or with none, all the food.
fn food_to_head_for(round: &Round, seat: Seat) -> Vec<Cell> {
    let head = round.snake(seat).head();
    let is_in_reach = |&cell: &Cell| {
        meals::worth(round, seat, cell, manhattan_distance(round.map(), head, cell) as u32) > 1
    };
    let golden: Vec<_> = round.timed_items().filter(is_in_reach).collect();
    let food = if golden.is_empty() { round.food() } else { &golden };
    food.iter().map(|&cell| meals::lead(round, head, cell)).collect()
}

/// `seat`, the nearest opponent, and as many more within `max_distance` as the model has room for.
fn nearest_seats(round: &Round, seat: Seat, opponents: Seats, max_distance: i32) -> Vec<Seat> {
    let mut seats: Vec<_> = std::iter::once(seat).chain(opponents).collect();
    seats.sort_by_key(|&other| head_distance(round, seat, other));
    let near = seats.partition_point(|&other| head_distance(round, seat, other) <= max_distance);
    seats.truncate(near.clamp(2, MAX_MOVERS));
    seats
}

/// The Manhattan distance between two heads.
fn head_distance(round: &Round, seat: Seat, other: Seat) -> i32 {
    manhattan_distance(round.map(), round.snake(seat).head(), round.snake(other).head())
}

fn horizon(round: &Round, seats: &[Seat]) -> usize {
    let longest = seats.iter().map(|&seat| round.snake(seat).length()).fold(0, usize::max);
    (HORIZON_PER_SEGMENT * longest).clamp(MIN_HORIZON, MAX_HORIZON)
}
