//! Writing a round down as it is played.

use super::record::Track;
use super::{LONGEST_NAME, MAX_BYTES, Replay, Summary};
use crate::map::one_line;
use crate::rules::{Ending, Event, Round, Seat};

// The most that each part of a round adds to its file. A move adds one byte.
const PICK_BYTES: usize = "[255,255],".len();
const HANDOVER_BYTES: usize = r#","handovers":[[67108864,""]]"#.len() + 4 * LONGEST_NAME;
/// A byte a cell and the row ends, escaped.
const MAP_BYTES_PER_CELL: usize = 3;
/// The rules, seats and result, and the map's settings apart from their values.
const FIXED_BYTES: usize = 4096;
/// JSON spells a byte of text with up to six.
const ESCAPED_BYTES: usize = 6;

/// A replay in the making.
#[derive(Clone, Debug)]
pub struct Recorder {
    /// Always whole: the round so far, as if it were quit now.
    replay: Replay,
    /// How many more bytes the file may take. `None` once recording has stopped.
    room: Option<usize>,
}

impl Recorder {
    /// Begins on a round before its first step, with a player's name for each seat.
    pub fn new(round: &Round, seed: u64, step_ms: u32, players: Vec<String>) -> Self {
        assert_eq!(round.steps(), 0, "a recording begins before the first step");
        assert_eq!(players.len(), round.snakes().len(), "each seat has one player");
        let tracks = round.snakes().iter().zip(players).map(|(snake, player)| Track {
            player: one_line(&player, LONGEST_NAME),
            start: snake.start(),
            moves: Vec::new(),
            handovers: Vec::new(),
        });
        let mut replay = Replay {
            map: round.map().clone(),
            rules: round.rules(),
            step_ms: step_ms.max(1),
            seed,
            tracks: tracks.collect(),
            picks: Default::default(),
            summary: Summary::of(round),
        };
        replay.add_picks(round);
        Self::resume(replay)
    }

    /// Goes on from the last step of `replay`.
    pub(super) fn resume(replay: Replay) -> Self {
        let sketch = replay.map.sketch();
        let track_bytes =
            |track: &Track| track.moves.len() + HANDOVER_BYTES * track.handovers.len();
        let bytes = FIXED_BYTES
            + MAP_BYTES_PER_CELL * replay.map.size().area()
            + ESCAPED_BYTES * (sketch.name.len() + sketch.author.len())
            + PICK_BYTES * replay.picks.iter().map(Vec::len).sum::<usize>()
            + replay.tracks.iter().map(track_bytes).sum::<usize>();
        Self { room: MAX_BYTES.checked_sub(bytes), replay }
    }

    /// Writes down the step that `round` has just played. Call it after every step.
    #[inline]
    pub fn record(&mut self, round: &Round) {
        // A round that is over refuses further steps, so there may be nothing new.
        let picks = round.events().iter().filter(|it| matches!(it, Event::Picked { .. })).count();
        if round.steps() == self.replay.steps()
            || !self.reserve(round.snakes().len() + PICK_BYTES * picks)
        {
            return;
        }
        self.replay.summary.steps += 1;
        debug_assert_eq!(round.steps(), self.replay.steps(), "a step was not recorded");
        let Replay { tracks, summary, .. } = &mut self.replay;
        for ((track, score), snake) in
            tracks.iter_mut().zip(&mut summary.scores).zip(round.snakes())
        {
            *score = snake.score();
            if snake.moves() > track.moves.len() as u64 {
                track.moves.push(snake.last_move());
            }
        }
        self.replay.add_picks(round);
    }

    /// Notes, between steps, that `player` steers `seat` from now on.
    pub fn hand_over(&mut self, round: &Round, seat: Seat, player: &str) {
        let (step, player) = (round.steps(), one_line(player, LONGEST_NAME));
        if !self.reserve(HANDOVER_BYTES) {
            return;
        }
        let track = &mut self.replay.tracks[seat.index()];
        // Whoever took the seat since the last step never steered it.
        track.handovers.pop_if(|(at, _)| *at == step);
        if track.player_at(step) != player {
            track.handovers.push((step, player));
        }
    }

    /// Whether recording has stopped, short of [`MAX_BYTES`]. The replay ends there, as quit.
    pub fn is_full(&self) -> bool {
        self.room.is_none()
    }

    /// The replay up to the latest step, as if the round were quit there.
    pub fn so_far(&self) -> &Replay {
        &self.replay
    }

    /// The replay of `round`. One that is not over yet counts as [`Ending::Quit`].
    pub fn finish(&self, round: &Round) -> Replay {
        let mut replay = self.replay.clone();
        if round.steps() == replay.steps() {
            replay.summary = Summary::of(round);
        } else {
            (replay.summary.ending, replay.summary.winner) = (Ending::Quit, None);
        }
        replay
    }

    #[inline]
    fn reserve(&mut self, bytes: usize) -> bool {
        self.room = self.room.and_then(|room| room.checked_sub(bytes));
        self.room.is_some()
    }
}

impl Replay {
    #[inline]
    fn add_picks(&mut self, round: &Round) {
        for event in round.events() {
            if let Event::Picked { purpose, cell } = *event {
                self.picks[purpose.index()].push(cell);
            }
        }
    }
}
