//! The replay file: JSON, which is validated once into a [`Replay`].

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::document::{Document, format_for};
use super::record::Track;
use super::{LONGEST_NAME, MAX_BYTES, Replay, ReplayError, Summary};
use crate::grid::{Cell, Direction, Size};
use crate::map::{Map, Start, one_line};
use crate::rules::{Ending, Purpose, Rules, Seat, SetupError, TwistKind};

/// In the order of [`Direction::ALL`].
const LETTERS: [char; 4] = ['U', 'R', 'D', 'L'];

type Xy = (u16, u16);

/// Other fields, such as a remark, may stand beside these. Among the rules or the seats, they
/// could change the round.
#[derive(Serialize, Deserialize)]
struct File {
    format: u64,
    map: String,
    rules: FileRules,
    seed: u64,
    seats: Vec<FileSeat>,
    food: Vec<Xy>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    picks: BTreeMap<TwistKind, Vec<Xy>>,
    result: Summary,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct FileRules {
    #[serde(flatten)]
    rules: Rules,
    step_ms: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct FileSeat {
    player: String,
    start: Xy,
    heading: char,
    moves: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    handovers: Vec<(u64, String)>,
}

impl Document for File {
    const FORMAT: u64 = 2;

    fn format(&self) -> u64 {
        self.format
    }
}

impl Replay {
    /// Reads a replay file. [`Replay::check`] then says whether it is true.
    pub fn from_json(bytes: &[u8]) -> Result<Self, ReplayError> {
        if bytes.len() > MAX_BYTES {
            return Err(ReplayError::TooLarge);
        }
        let File { map, rules, seed, seats, food, picks, mut result, .. } =
            File::from_bytes(bytes)?;
        let FileRules { rules, step_ms } = rules;
        if step_ms == 0 {
            return Err(ReplayError::NoStepTime);
        }
        if !(1..=Seat::MAX).contains(&seats.len()) {
            return Err(SetupError::Seats(seats.len()).into());
        }
        if result.scores.len() != seats.len() || result.winner >= Some(seats.len()) {
            return Err(ReplayError::ResultSeats { seats: seats.len() });
        }
        // Coil 0.1.0 made a lone snake the winner of a round that had no room for food.
        if (result.ending, result.steps, seats.len()) == (Ending::Cleared, 0, 1) {
            result.winner = None;
        }
        let map = Map::parse(&map)?;
        let size = map.size();
        let tracks = seats.into_iter().enumerate();
        let tracks = tracks.map(|(index, seat)| seat.into_track(index, size, result.steps));
        let mut replay = Self {
            map: Arc::new(map),
            rules,
            step_ms,
            seed,
            tracks: tracks.collect::<Result<_, _>>()?,
            picks: Default::default(),
            summary: result,
        };
        let for_twists = picks.into_iter().map(|(kind, list)| (Purpose::Twist(kind), list));
        for (purpose, list) in for_twists.chain([(Purpose::Food, food)]) {
            let cells = list.into_iter().map(|xy| cell(size, xy, purpose.name()));
            replay.picks[purpose.index()] = cells.collect::<Result<_, _>>()?;
        }
        let moves = replay.tracks.iter().map(|track| track.moves.len() as u64).fold(0, u64::max);
        // A snake that waits to come back makes no moves.
        if moves > replay.steps() || (moves < replay.steps() && !rules.twists.has(TwistKind::LIVES))
        {
            return Err(ReplayError::Steps { claimed: replay.steps(), moves });
        }
        replay.rules.check(&replay.map, &replay.starts())?;
        Ok(replay)
    }

    /// The contents of a replay file.
    pub fn to_json(&self) -> Vec<u8> {
        let size = self.map.size();
        let list = |purpose: Purpose| -> Vec<_> {
            self.picks[purpose.index()].iter().map(|&cell| xy(size, cell)).collect()
        };
        let picks = TwistKind::ALL.into_iter().map(|kind| (kind, list(Purpose::Twist(kind))));
        let file = File {
            format: format_for(!self.rules.twists.is_empty()),
            map: self.map.to_string(),
            rules: FileRules { rules: self.rules, step_ms: self.step_ms },
            seed: self.seed,
            seats: self.tracks.iter().map(|track| FileSeat::new(track, size)).collect(),
            food: list(Purpose::Food),
            picks: picks.filter(|(_, list)| !list.is_empty()).collect(),
            result: self.summary.clone(),
        };
        let mut json = serde_json::to_vec(&file).expect("plain data always serialises");
        json.push(b'\n');
        json
    }
}

impl FileSeat {
    fn new(track: &Track, size: Size) -> Self {
        Self {
            player: track.player.clone(),
            start: xy(size, track.start.cell),
            heading: LETTERS[track.start.heading.index()],
            moves: track.moves.iter().map(|heading| LETTERS[heading.index()]).collect(),
            handovers: track.handovers.clone(),
        }
    }

    fn into_track(mut self, seat: usize, size: Size, steps: u64) -> Result<Track, ReplayError> {
        if !self.handovers.iter().map(|&(step, _)| step).chain([steps]).is_sorted() {
            return Err(ReplayError::Handovers { seat });
        }
        for (_, player) in &mut self.handovers {
            *player = one_line(player, LONGEST_NAME);
        }
        let direction = |letter| match LETTERS.iter().position(|&known| known == letter) {
            Some(index) => Ok(Direction::ALL[index]),
            None => Err(letter),
        };
        let unknown = |letter| ReplayError::Letter { seat, letter };
        Ok(Track {
            player: one_line(&self.player, LONGEST_NAME),
            start: Start {
                cell: cell(size, self.start, "start")?,
                heading: direction(self.heading).map_err(unknown)?,
            },
            moves: self.moves.chars().map(direction).collect::<Result<_, _>>().map_err(unknown)?,
            handovers: self.handovers,
        })
    }
}

fn cell(size: Size, (x, y): Xy, what: &'static str) -> Result<Cell, ReplayError> {
    size.cell(x.into(), y.into()).ok_or(ReplayError::OffBoard { what, x, y })
}

fn xy(size: Size, cell: Cell) -> Xy {
    let (x, y) = size.xy(cell);
    (x as u16, y as u16)
}
