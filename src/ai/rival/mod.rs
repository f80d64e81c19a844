//! `rival`: plans which foods to take and deny, and fights for ground when a solid snake is near.
//!
//! The [`Forager`] does the first and the [`Fighter`] the second.

mod atlas;
mod fighter;
mod forager;
mod ground;
mod judge;
mod menu;
mod model;
mod post;
mod race;
mod search;
mod trails;

use atlas::Atlas;
use fighter::Fighter;
use forager::Forager;

use super::risk::is_risky;
use super::rng::PlayerRng;
use super::route::{self, Route};
use super::{Plan, Player};
use crate::grid::Direction;
use crate::rules::{Round, Seat};

pub(super) struct Rival {
    rng: PlayerRng,
    atlas: Option<Atlas>,
    forager: Forager,
    fighter: Fighter,
    /// The rest of the line that the fighter foresaw, if it made the last move.
    line: Option<Route>,
}

impl Rival {
    pub fn new(seed: u64) -> Self {
        let (forager, fighter) = Default::default();
        Self { rng: PlayerRng::new(seed), atlas: None, forager, fighter, line: None }
    }
}

impl Player for Rival {
    fn steer(&mut self, round: &Round, seat: Seat) -> Direction {
        let atlas = self.atlas.get_or_insert_with(|| Atlas::new(round.map()));
        atlas.update(round);
        self.line = None;
        if !self.fighter.is_needed(round, seat, atlas) {
            let turn = self.forager.steer(round, seat, atlas, &mut self.rng);
            if !is_risky(round, seat, turn) {
                return turn;
            }
        }
        self.forager.interrupt();
        let line = self.line.insert(self.fighter.fight(round, seat, atlas, &mut self.rng));
        line.pop_front().map_or(round.snake(seat).heading(), |step| step.heading)
    }

    fn plan(&self, round: &Round, seat: Seat) -> Plan {
        let route = self.line.as_ref().unwrap_or(&self.forager.route);
        let ground = self.atlas.as_ref().map(|atlas| fighter::ground(round, seat, atlas));
        Plan {
            path: route::cells(round.snake(seat).head(), route),
            ground: ground.unwrap_or_default(),
            ..Plan::default()
        }
    }
}
