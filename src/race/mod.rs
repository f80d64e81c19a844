//! Computer players side by side, each alone on its own copy of a board, with the same seed.

mod curve;
mod racer;
mod ranking;
mod record;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use crate::ai::{Plan, Player, PlayerKind};
use crate::map::Map;
use crate::rules::{Round, Rules, Seat, SeededFood};
pub use curve::{LengthCurve, Sample};
pub use racer::{Finish, Racer};
pub use ranking::{Rank, ranking};
pub use record::PublishedRecord;

/// Rounds that are played in lockstep, until each has ended. Every racer has a *lane*, which is
/// its index.
///
/// The rules are those of the [published records](PublishedRecord): one food, a start length of 1,
/// no clock and no twists.
///
/// ```
/// use coil::ai::PlayerKind::{Solver, Zigzag};
/// use coil::grid::Size;
/// use coil::map::Map;
/// use coil::race::{Race, ranking};
///
/// let mut race = Race::new(Map::empty(Size::new(8, 8)?).into(), &[Zigzag, Solver], 7);
/// while !race.is_over() {
///     race.step();
/// }
/// let winner = ranking(race.racers())[0];
/// assert_eq!(race.racers()[winner.lane].kind(), Solver);
/// # Ok::<(), coil::grid::SizeError>(())
/// ```
pub struct Race {
    racers: Vec<Racer>,
    /// By lane. They are kept apart, so that a [`Racer`] can be copied and shown.
    players: Vec<Box<dyn Player>>,
    food: Vec<SeededFood>,
}

impl Race {
    /// How many racers the window shows.
    pub const RACERS: RangeInclusive<usize> = 2..=4;

    pub fn new(map: Arc<Map>, kinds: &[PlayerKind], seed: u64) -> Self {
        let rules = Rules { length: 1, ..Rules::usual(&map, 1) };
        let mut food = SeededFood::new(seed);
        let round = Round::new(map, rules, 1, &mut food).expect("one segment fits on any map");
        Self {
            racers: kinds.iter().map(|&kind| Racer::new(kind, round.clone())).collect(),
            players: kinds.iter().map(|kind| kind.create(seed, Seat::FIRST)).collect(),
            food: vec![food; kinds.len()],
        }
    }

    pub fn racers(&self) -> &[Racer] {
        &self.racers
    }

    pub fn is_over(&self) -> bool {
        self.racers.iter().all(|racer| racer.finish().is_some())
    }

    /// Plays one step of each round that has not ended.
    pub fn step(&mut self) {
        let lanes = self.racers.iter_mut().zip(&mut self.players).zip(&mut self.food);
        for ((racer, player), food) in lanes.filter(|((racer, _), _)| racer.finish().is_none()) {
            // A bug in one player must not end the race for the others.
            match catch_unwind(AssertUnwindSafe(|| player.steer(racer.round(), Seat::FIRST))) {
                Ok(direction) => racer.step(direction, food, player.remark()),
                Err(_) => racer.fail(),
            }
        }
    }

    /// What each racer intends, by lane. One that has not begun or has finished intends nothing.
    ///
    /// No plan has any `ground`, since a snake that is alone is first to every cell.
    pub fn plans(&self) -> Vec<Plan> {
        let plan = |(racer, player): (&Racer, &dyn Player)| match racer.finish() {
            None if racer.steps() > 0 => {
                Plan { ground: Vec::new(), ..player.plan(racer.round(), Seat::FIRST) }
            }
            _ => Plan::default(),
        };
        self.racers.iter().zip(self.players.iter().map(Box::as_ref)).map(plan).collect()
    }
}
