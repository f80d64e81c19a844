//! `rival`: plans which foods to take and deny, and searches ahead when a solid snake is near.
//!
//! The [`FoodPlanner`] does the first. The [`CombatPlanner`] does the second, by alpha-beta search
//! with a Voronoi evaluation. Under `trails` the [`TronPlanner`] takes the place of both.

mod alpha_beta;
mod candidate_routes;
mod combat_planner;
mod evaluate;
mod food_planner;
mod food_targets;
mod forward_model;
mod move_table;
mod opponent_forecast;
mod plan_work;
mod tron;
mod voronoi;
mod waiting_spot;

use combat_planner::CombatPlanner;
use food_planner::FoodPlanner;
use move_table::MoveTable;
use tron::TronPlanner;

use super::player::is_large;
use super::risk::is_risky;
use super::rng::PlayerRng;
use super::route::{self, Route};
use super::{Plan, Player};
use crate::grid::Direction;
use crate::rules::{Round, Seat, TwistKind};

pub(super) struct Rival {
    rng: PlayerRng,
    move_table: Option<MoveTable>,
    food_planner: FoodPlanner,
    combat_planner: CombatPlanner,
    /// The rest of the combat planner's route, if that made the last move.
    combat_route: Option<Route>,
    tron_planner: TronPlanner,
}

impl Rival {
    pub fn new(seed: u64) -> Self {
        let (food_planner, combat_planner) = Default::default();
        Self {
            rng: PlayerRng::new(seed),
            move_table: None,
            food_planner,
            combat_planner,
            combat_route: None,
            tron_planner: TronPlanner::default(),
        }
    }

    /// A rival that would sooner stall than risk its life for food.
    pub fn patient(seed: u64) -> Self {
        Self { food_planner: FoodPlanner::patient(), ..Self::new(seed) }
    }
}

impl Player for Rival {
    fn steer(&mut self, round: &Round, seat: Seat) -> Direction {
        if round.rules().twists.has(TwistKind::TRAILS) {
            return self.tron_planner.steer(round, seat, &mut self.rng);
        }
        let move_table = self.move_table.get_or_insert_with(|| MoveTable::new(round.map()));
        move_table.update(round);
        self.combat_route = None;
        if !self.combat_planner.is_needed(round, seat, move_table) {
            let turn = self.food_planner.steer(round, seat, move_table, &mut self.rng);
            if !is_risky(round, seat, turn) {
                return turn;
            }
        }
        self.food_planner.interrupt();
        let mut route = self.combat_planner.best_route(round, seat, move_table, &mut self.rng);
        let first = route.pop_front();
        self.combat_route = Some(route);
        first.map_or(round.snake(seat).heading(), |step| step.heading)
    }

    fn may_think_long(&self, round: &Round, _: Seat) -> bool {
        is_large(round)
    }

    fn plan(&self, round: &Round, seat: Seat) -> Plan {
        if round.rules().twists.has(TwistKind::TRAILS) {
            return self.tron_planner.plan(round, seat);
        }
        let region = |table| combat_planner::voronoi_region(round, seat, table);
        let route = self.combat_route.as_ref().unwrap_or(&self.food_planner.route);
        Plan {
            path: route::cells(round.snake(seat).head(), route),
            ground: self.move_table.as_ref().map_or_default(region),
            ..Plan::default()
        }
    }
}
