//! A stand-in for a person. It sees the board a quarter of a second late, and mistimes its keys.
//! Nothing checks its move against the board as it really is, so it crashes as people do.

use std::collections::VecDeque;

use coil::ai::{Player, PlayerKind};
use coil::grid::{Cell, CellSet, Direction};
use coil::rules::{Event, FoodSource, Round, Seat};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

const REACTION_MS: f64 = 250.0;
/// The standard deviation of a key press from the middle of its step.
const TIMING_ERROR_MS: f64 = 35.0;
/// How long the window holds a fatal step for a late key.
const GRACE_MS: f64 = 80.0;

pub struct Person {
    /// Chooses the moves, on the board as the person expects it to be.
    planner: Box<dyn Player>,
    rng: Xoshiro256PlusPlus,
    step_ms: f64,
    /// The moves that were decided on and are not made yet, the next one first.
    intended: VecDeque<Direction>,
}

/// Nobody can foresee where food will grow.
struct NothingNew;

impl FoodSource for NothingNew {
    fn pick(&mut self, _: &CellSet) -> Option<Cell> {
        None
    }
}

impl Person {
    pub fn new(seed: u64, seat: Seat, step_ms: u32) -> Self {
        Self {
            planner: PlayerKind::Regular.create(seed, seat),
            rng: Xoshiro256PlusPlus::seed_from_u64(!seed),
            step_ms: step_ms.into(),
            intended: VecDeque::new(),
        }
    }

    /// Decides one more move, for the board as it will be if everyone else goes straight on.
    fn plan_ahead(&mut self, round: &Round, seat: Seat) {
        let mut expected = round.clone();
        for &intended in &self.intended {
            let mut moves: Vec<_> = expected.snakes().iter().map(|it| it.heading()).collect();
            for other in expected.living().without(seat) {
                let mut turns = expected.snake(other).turns();
                let turn = turns.find(|&turn| !expected.is_fatal(other, turn));
                moves[other.index()] = turn.unwrap_or(moves[other.index()]);
            }
            moves[seat.index()] = intended;
            if expected.outcome().is_none() {
                expected.step(&moves, &mut NothingNew);
            }
        }
        let goes_on = expected.outcome().is_none() && expected.living().contains(seat);
        let last = self.intended.back().copied().unwrap_or(round.snake(seat).heading());
        self.intended.push_back(if goes_on { self.planner.steer(&expected, seat) } else { last });
    }

    /// How late a key is, in milliseconds. That is normal, by the Box-Muller transform.
    fn timing_error(&mut self) -> f64 {
        let [a, b]: [f64; 2] = self.rng.random();
        (-2.0 * (1.0 - a).ln()).sqrt() * (std::f64::consts::TAU * b).cos() * TIMING_ERROR_MS
    }
}

impl Player for Person {
    fn steer(&mut self, round: &Round, seat: Seat) -> Direction {
        // The window gives time to look before a start, a new life and the move after a flip.
        let pauses = [Event::CameBack { seat }, Event::Flipped { seat }];
        if round.events().iter().any(|event| pauses.contains(event)) {
            self.intended.clear();
        }
        let step_ms = self.step_ms * round.step_share();
        while self.intended.len() as f64 <= (REACTION_MS / step_ms).ceil() {
            self.plan_ahead(round, seat);
        }
        let heading = round.snake(seat).heading();
        let intended = self.intended.pop_front().unwrap_or(heading);
        let grace = if round.is_fatal(seat, heading) { GRACE_MS } else { 0.0 };
        let error = self.timing_error();
        if intended != heading && error > step_ms / 2.0 + grace {
            // The key is late, and so are those that were to follow it.
            self.intended.push_front(intended);
            heading
        } else if intended == heading && error < -step_ms / 2.0 {
            // The next step's key, if it has one, is early.
            self.intended.front().copied().unwrap_or(intended)
        } else {
            intended
        }
    }
}
