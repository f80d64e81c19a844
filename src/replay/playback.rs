//! A replay that has been checked, with copies of its round along the way to seek from.

use super::rerun::Rerun;
use super::{Recorder, Replay, ReplayError, Standings, Summary};
use crate::rules::{Event, Purpose, Round, Seat};

/// The memory that checkpoints may take.
const CHECKPOINT_BYTES: usize = 64 << 20;
/// The work between checkpoints while memory lasts, in moves of a snake: under a millisecond.
const CLOSEST_SPACING: usize = 1 << 15;
/// Roughly how many plain moves one under twists costs, and how many cells are searched in one.
const MOVE_WORK: usize = 8;
const CELLS_A_MOVE: usize = 4;

/// A true replay, of which any step can be shown at once.
#[derive(Debug)]
pub struct Playback {
    replay: Replay,
    /// In order, from step 0.
    checkpoints: Vec<Round>,
    deaths: Vec<DeathMark>,
    standings: Standings,
}

/// A step in which a snake died.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DeathMark {
    pub step: u64,
    pub seat: Seat,
}

impl Playback {
    /// Checks `replay` by playing it through once.
    pub fn new(replay: Replay) -> Result<Self, ReplayError> {
        let (mut checkpoints, mut deaths) = (Checkpoints::default(), Vec::new());
        let end = replay.play_through(|round| checkpoints.pass(round, &mut deaths))?;
        Ok(Self { replay, checkpoints: checkpoints.rounds, deaths, standings: Standings::of(&end) })
    }

    pub fn standings(&self) -> &Standings {
        &self.standings
    }

    /// Every death, in order. Eight snakes with 99 lives make at most 792, however long they play.
    pub fn deaths(&self) -> &[DeathMark] {
        &self.deaths
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The round before its first step.
    pub fn start(&self) -> Round {
        self.checkpoints[0].clone()
    }

    /// Brings `round`, which came from [`Playback::start`], to `step` or else to the end.
    /// Its events are those of that step, and at the end it has its outcome.
    pub fn seek(&self, round: &mut Round, step: u64) {
        let step = step.min(self.replay.steps());
        let checkpoint = self.checkpoint_before(step);
        if !(checkpoint.steps().saturating_sub(1)..=step).contains(&round.steps()) {
            round.clone_from(checkpoint);
        }
        let mut rerun = Rerun::new(&self.replay, Some(round));
        // Only a round that has strayed from the replay can fail, and it stops where it does.
        while round.steps() < step && rerun.step(round).is_ok() {}
    }

    /// A recorder that holds the replay up to `step`, to play on from there.
    pub fn recorder_at(&self, step: u64) -> Recorder {
        let mut round = self.start();
        self.seek(&mut round, step);
        let mut replay = self.replay.clone();
        replay.summary = Summary::of(&round);
        for purpose in Purpose::all() {
            replay.picks[purpose.index()].truncate(round.picks(purpose));
        }
        for (track, snake) in replay.tracks.iter_mut().zip(round.snakes()) {
            track.moves.truncate(snake.moves() as usize);
            track.handovers.truncate(track.handovers_by(round.steps()));
        }
        Recorder::resume(replay)
    }

    fn checkpoint_before(&self, step: u64) -> &Round {
        &self.checkpoints[self.checkpoints.partition_point(|round| round.steps() <= step) - 1]
    }
}

/// Copies of a round, evenly spaced by the work that it takes to get from one to the next.
#[derive(Default)]
struct Checkpoints {
    rounds: Vec<Round>,
    bytes: usize,
    /// How often every other checkpoint has been dropped to save memory.
    thinnings: u32,
    work_to_next: usize,
    /// Whether a portal has been used since food was last eaten.
    exits_known: bool,
}

impl Checkpoints {
    /// It notes the deaths too, so that a step's events are gone through only once.
    #[inline]
    fn pass(&mut self, round: &Round, deaths: &mut Vec<DeathMark>) {
        let is_twisted = !round.rules().twists.is_empty();
        let mut work = round.snakes().len() * if is_twisted { MOVE_WORK } else { 1 };
        for event in round.events() {
            match event {
                // A portal with several exits searches the board anew for the food.
                Event::UsedPortal { .. } if !self.exits_known => {
                    work += round.map().size().area();
                    self.exits_known = true;
                }
                &Event::Died { seat } => deaths.push(DeathMark { step: round.steps(), seat }),
                Event::Ate { .. } => self.exits_known = false,
                Event::AppleMoved { .. } => (work, self.exits_known) = (work + MOVE_WORK, false),
                // A twist may search the board for the cells to pick from.
                Event::Picked { .. } | Event::RingMarked | Event::RingClosed if is_twisted => {
                    work += round.map().size().area() / CELLS_A_MOVE;
                }
                _ => {}
            }
        }
        self.work_to_next = self.work_to_next.saturating_sub(work);
        if self.work_to_next == 0 {
            self.keep(round);
        }
    }

    #[cold]
    fn keep(&mut self, round: &Round) {
        self.rounds.push(round.clone());
        self.bytes += round.bytes();
        if self.bytes > CHECKPOINT_BYTES {
            self.rounds = std::mem::take(&mut self.rounds).into_iter().step_by(2).collect();
            self.bytes = self.rounds.iter().map(Round::bytes).sum();
            self.thinnings += 1;
        }
        self.work_to_next = CLOSEST_SPACING.saturating_mul(2_usize.saturating_pow(self.thinnings));
    }
}
