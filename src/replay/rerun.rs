//! Playing a replay's moves and food through the rules, which must agree with it at every step.

use super::{HUMAN, Replay, ReplayError, Summary};
use crate::grid::{Cell, CellSet, Direction};
use crate::map::Start;
use crate::rules::{FoodSource, Round, Seat};

impl Replay {
    /// Plays the round again, and fails unless the rules give just what the replay says.
    pub fn check(&self) -> Result<(), ReplayError> {
        self.check_with(|_| {})
    }

    /// As [`Replay::check`], showing `watch` the round at its start and after each step.
    pub(super) fn check_with(&self, mut watch: impl FnMut(&Round)) -> Result<(), ReplayError> {
        let mut rerun = Rerun::new(self, 0);
        let mut round =
            Round::with_starts(self.map.clone(), self.rules, &self.starts(), &mut rerun)?;
        rerun.arrive(&mut round)?;
        watch(&round);
        while round.steps() < self.steps() {
            rerun.step(&mut round)?;
            watch(&round);
        }
        for (seat, (track, snake)) in self.tracks.iter().zip(round.snakes()).enumerate() {
            if let Some(death) = snake.death().filter(|death| death.step < track.moves.len() as u64)
            {
                return Err(ReplayError::MovesAfterDeath { seat, step: death.step });
            }
        }
        let played = Summary::of(&round);
        if played != self.summary {
            return Err(ReplayError::Result {
                claimed: self.summary.clone().into(),
                played: played.into(),
            });
        }
        match (self.food.len(), rerun.grown) {
            (listed, grown) if listed > grown => Err(ReplayError::SpareFood { listed, grown }),
            _ => Ok(()),
        }
    }

    pub(super) fn starts(&self) -> Vec<Start> {
        self.tracks.iter().map(|track| track.start).collect()
    }
}

/// A place in a replay, from which a round is stepped on.
pub(super) struct Rerun<'a> {
    replay: &'a Replay,
    /// How much of the replay's food has grown.
    grown: usize,
    /// Set when the next food is due, but is missing or has no free cell.
    starved: bool,
    /// No seat changes hands before this step.
    next_handover: u64,
}

impl<'a> Rerun<'a> {
    /// For a round in which `grown` foods have appeared so far.
    pub fn new(replay: &'a Replay, grown: usize) -> Self {
        Self { replay, grown, starved: false, next_handover: 0 }
    }

    /// Plays the replay's next step.
    #[inline]
    pub fn step(&mut self, round: &mut Round) -> Result<(), ReplayError> {
        let played = round.steps();
        if let Some(outcome) = round.outcome() {
            return Err(ReplayError::EndsEarly { ending: outcome.ending, step: played });
        }
        let mut directions = [Direction::Up; Seat::MAX];
        for seat in round.living() {
            let (index, step) = (seat.index(), played + 1);
            let Some(&direction) = self.replay.tracks[index].moves.get(played as usize) else {
                return Err(ReplayError::MissingMove { seat: index, step });
            };
            if !round.snake(seat).can_turn(direction) {
                return Err(ReplayError::Reversal { seat: index, step });
            }
            directions[index] = direction;
        }
        round.step(&directions, self);
        self.arrive(round)
    }

    /// What happens between steps: seats change hands, or the player leaves.
    #[inline]
    fn arrive(&mut self, round: &mut Round) -> Result<(), ReplayError> {
        if self.starved {
            return Err(self.food_error(round.steps()));
        }
        if round.steps() >= self.next_handover {
            self.seat_players(round);
        }
        if round.steps() == self.replay.steps() {
            round.quit();
        }
        Ok(())
    }

    fn seat_players(&mut self, round: &mut Round) {
        let step = round.steps();
        self.next_handover = u64::MAX;
        for (seat, track) in Seat::all().zip(&self.replay.tracks) {
            round.set_human(seat, track.player_at(step) == HUMAN);
            if let Some(&(next, _)) = track.handovers.get(track.handovers_by(step)) {
                self.next_handover = self.next_handover.min(next);
            }
        }
    }

    #[cold]
    fn food_error(&self, step: u64) -> ReplayError {
        match self.replay.food.get(self.grown).map(|&cell| self.replay.map.size().xy(cell)) {
            Some((x, y)) => ReplayError::MisplacedFood { x, y, step },
            None => ReplayError::MissingFood { step },
        }
    }
}

impl FoodSource for Rerun<'_> {
    fn pick(&mut self, free: &CellSet) -> Option<Cell> {
        let cell = self.replay.food.get(self.grown).copied().filter(|&cell| free.contains(cell));
        match cell {
            Some(_) => self.grown += 1,
            None => self.starved = true,
        }
        cell
    }
}
