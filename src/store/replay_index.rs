//! The index beside the replay folder: what each file holds, and who played it.

use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

use crate::map::one_line;
use crate::replay::document::{Document, format_for};
use crate::replay::{HUMAN, LONGEST_NAME, Playback, Replay, Standings};
use crate::rules::{Ending, Rules, Seat};

/// The version that adds [`ListedReplay::details`].
const FORMAT_WITH_DETAILS: u64 = 3;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Index {
    format: u64,
    /// The game's own are in the order of saving, whatever the clock said.
    pub replays: Vec<ListedReplay>,
}

/// One saved replay, in brief.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ListedReplay {
    /// Its name in the folder.
    pub file: String,
    /// When it was saved, by the clock of that place.
    pub date: DateTime,
    pub map_name: String,
    /// By seat.
    pub scores: Vec<usize>,
    pub ending: Ending,
    /// Whether it stays however old it gets.
    pub kept: bool,
    /// Of the file as the game wrote it. `None` for one that was found in the folder.
    pub(super) hash: Option<String>,
    #[serde(default, skip_serializing_if = "RoundNames::is_empty")]
    pub names: RoundNames,
    /// In a listing, `None` only for an earlier format's entry whose file cannot be read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub details: Option<ReplayDetails>,
}

/// The names that go with a round, and that its replay file does not hold.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RoundNames {
    /// One for each human seat, in order. One that is blank or missing is not known.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub humans: Vec<String>,
    /// The level that the round was of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<String>,
}

/// What was played, by whom, and how each did. All of it comes from the replay file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReplayDetails {
    pub rules: Rules,
    pub step_ms: u32,
    /// The [owner](Replay::owner) of each seat.
    pub players: Vec<String>,
    /// By seat, counted from 1.
    pub places: Vec<usize>,
    /// A seat's index.
    pub winner: Option<usize>,
    /// How long it took, in steps of the clock.
    pub elapsed: u64,
}

impl Index {
    /// Takes the earliest format that can hold the entries.
    pub fn update_format(&mut self) {
        let is_detailed = |it: &ListedReplay| it.details.is_some() || !it.names.is_empty();
        self.format = if self.replays.iter().any(is_detailed) {
            FORMAT_WITH_DETAILS
        } else {
            format_for(self.replays.iter().any(|it| it.ending == Ending::Goal))
        };
    }
}

impl Default for Index {
    fn default() -> Self {
        Self { format: format_for(false), replays: Vec::new() }
    }
}

impl Document for Index {
    const FORMAT: u64 = FORMAT_WITH_DETAILS;

    fn format(&self) -> u64 {
        self.format
    }
}

impl ListedReplay {
    pub(super) fn new(file: String, date: DateTime, replay: &Replay, hash: Option<String>) -> Self {
        Self {
            file,
            date,
            map_name: replay.map().name().into(),
            scores: replay.summary().scores.clone(),
            ending: replay.summary().ending,
            kept: hash.is_none(),
            hash,
            names: RoundNames::default(),
            details: Some(ReplayDetails::of(replay)),
        }
    }

    /// Takes from `other` all that a replay file says, and keeps the rest.
    pub(super) fn take_contents(&mut self, other: Self) {
        let Self { map_name, scores, ending, details, .. } = other;
        (self.map_name, self.scores, self.ending, self.details) =
            (map_name, scores, ending, details);
    }

    /// Makes an entry that was edited by hand fit to show. Details that disagree are dropped.
    pub(super) fn tidy(&mut self) {
        let seats = self.scores.len();
        self.details.take_if(|details| !details.is_of(seats));
        self.scores.truncate(Seat::MAX);
        self.map_name = one_line(&self.map_name, 2 * LONGEST_NAME);
        let players = self.details.iter_mut().flat_map(|details| &mut details.players);
        for name in players.chain(&mut self.names.humans).chain(&mut self.names.level) {
            *name = one_line(name, LONGEST_NAME);
        }
    }
}

impl RoundNames {
    pub fn is_empty(&self) -> bool {
        self.humans.is_empty() && self.level.is_none()
    }
}

impl ReplayDetails {
    /// Plays the replay through once.
    pub fn of(replay: &Replay) -> Self {
        Self::new(replay, replay.standings())
    }

    /// The same, for a replay that has been played through already.
    pub fn of_playback(playback: &Playback) -> Self {
        Self::new(playback.replay(), playback.standings().clone())
    }

    fn new(replay: &Replay, Standings { places, elapsed }: Standings) -> Self {
        Self {
            rules: replay.rules(),
            step_ms: replay.step_ms(),
            players: replay.seats().map(|seat| replay.owner(seat).into()).collect(),
            places,
            winner: replay.summary().winner,
            elapsed,
        }
    }

    /// The indices of the humans' seats.
    pub fn human_seats(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.players.len()).filter(|&seat| self.players[seat] == HUMAN)
    }

    fn is_of(&self, seats: usize) -> bool {
        (1..=Seat::MAX).contains(&seats)
            && (self.players.len(), self.places.len()) == (seats, seats)
            && self.places.iter().all(|place| (1..=seats).contains(place))
            && self.winner.is_none_or(|winner| winner < seats)
    }
}
