//! Playing a replay's moves and picks through the rules, which must agree with it at every step.

use super::{HUMAN, Replay, ReplayError, Summary};
use crate::grid::{Cell, CellSet, Direction};
use crate::map::Start;
use crate::rules::{FoodSource, Purpose, Round, Seat, TwistKind};

impl Replay {
    /// Plays the round again, and fails unless the rules give just what the replay says.
    pub fn check(&self) -> Result<(), ReplayError> {
        self.play_through(|_| {}).map(drop)
    }

    /// As [`Replay::check`], showing `watch` the round at its start and after each step. Gives
    /// the round at its end.
    pub(super) fn play_through(&self, mut watch: impl FnMut(&Round)) -> Result<Round, ReplayError> {
        let mut rerun = Rerun::new(self, None);
        let mut round =
            Round::with_starts(self.map.clone(), self.rules, &self.starts(), &mut rerun)?;
        rerun.after_step(&mut round)?;
        watch(&round);
        while round.steps() < self.steps() {
            rerun.step(&mut round)?;
            watch(&round);
        }
        for (seat, (track, snake)) in self.tracks.iter().zip(round.snakes()).enumerate() {
            if snake.moves() < track.moves.len() as u64 {
                let step = snake.death().map_or(round.steps(), |death| death.step);
                return Err(ReplayError::MovesAfterDeath { seat, step });
            }
        }
        let played = Summary::of(&round);
        if played != self.summary {
            return Err(ReplayError::Result {
                claimed: self.summary.clone().into(),
                played: played.into(),
            });
        }
        for purpose in Purpose::all() {
            let (listed, used) = (self.picks[purpose.index()].len(), round.picks(purpose));
            if listed > used {
                return Err(ReplayError::SparePicks { purpose, listed, used });
            }
        }
        Ok(round)
    }

    pub(super) fn starts(&self) -> Vec<Start> {
        self.tracks.iter().map(|track| track.start).collect()
    }
}

/// A place in a replay, from which a round is stepped on.
pub(super) struct Rerun<'a> {
    replay: &'a Replay,
    /// How many of the replay's picks have been used, for each [`Purpose`].
    used: [usize; Purpose::COUNT],
    /// Set when a pick is due, and the list has none or one that is not allowed.
    failed: Option<Purpose>,
    /// No seat changes hands before this step.
    next_handover: u64,
}

impl<'a> Rerun<'a> {
    /// To go on from `round`, or else from before the round is set up.
    pub fn new(replay: &'a Replay, round: Option<&Round>) -> Self {
        let mut used = [0; Purpose::COUNT];
        for purpose in Purpose::all() {
            used[purpose.index()] = round.map_or(0, |round| round.picks(purpose));
        }
        Self { replay, used, failed: None, next_handover: 0 }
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
            let (index, step, snake) = (seat.index(), played + 1, round.snake(seat));
            let Some(&direction) = self.replay.tracks[index].moves.get(snake.moves() as usize)
            else {
                return Err(ReplayError::MissingMove { seat: index, step });
            };
            if !snake.can_turn(direction) {
                return Err(ReplayError::Reversal { seat: index, step });
            }
            directions[index] = direction;
        }
        round.step(&directions, self);
        self.after_step(round)
    }

    /// What happens between steps: seats change hands, or the player leaves.
    #[inline]
    fn after_step(&mut self, round: &mut Round) -> Result<(), ReplayError> {
        if let Some(purpose) = self.failed {
            return Err(self.pick_error(purpose, round.steps()));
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

    fn next_pick(&self, purpose: Purpose) -> Option<Cell> {
        self.replay.picks[purpose.index()].get(self.used[purpose.index()]).copied()
    }

    fn use_pick(&mut self, purpose: Purpose, allowed: &CellSet) -> Option<Cell> {
        let cell = self.next_pick(purpose).filter(|&cell| allowed.contains(cell));
        match cell {
            Some(_) => self.used[purpose.index()] += 1,
            None => self.failed = self.failed.or(Some(purpose)),
        }
        cell
    }

    #[cold]
    fn pick_error(&self, purpose: Purpose, step: u64) -> ReplayError {
        match self.next_pick(purpose).map(|cell| self.replay.map.size().xy(cell)) {
            Some((x, y)) => ReplayError::WrongPick { purpose, x, y, step },
            None => ReplayError::MissingPick { purpose, step },
        }
    }
}

impl FoodSource for Rerun<'_> {
    fn pick(&mut self, free: &CellSet) -> Option<Cell> {
        self.use_pick(Purpose::Food, free)
    }

    fn pick_for(&mut self, twist: TwistKind, cells: &CellSet) -> Option<Cell> {
        self.use_pick(Purpose::Twist(twist), cells)
    }
}
