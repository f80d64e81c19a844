//! Plays the arena's games.

use std::collections::BTreeSet;
use std::sync::Arc;

use rayon::prelude::*;

use super::{Entrant, Report, Tally};
use crate::ai::Player;
use crate::grid::Direction;
use crate::level::Level;
use crate::map::{Map, Start};
use crate::replay::{Recorder, Replay};
use crate::rules::{Round, RuleChoices, Rules, Seat, SeededFood, SetupError};

/// A map, rules and entrants, from which any number of games follow.
///
/// Game `g` uses the seed `seed + g`, and seat `i` takes start `(i + g) mod seats`. So a game
/// depends on its number alone, and no entrant keeps the best start.
///
/// ```
/// use coil::ai::PlayerKind;
/// use coil::arena::Arena;
/// use coil::grid::Size;
/// use coil::map::Map;
/// use coil::rules::Rules;
///
/// let map = Map::empty(Size::new(6, 6)?);
/// let rules = Rules::usual(&map, 1);
/// let report = Arena::new(map, rules, [PlayerKind::Solver], 0)?.run(5);
/// assert_eq!(report.seats[0].standing.wins, 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Arena {
    map: Arc<Map>,
    rules: Rules,
    entrants: Vec<Entrant>,
    starts: Vec<Start>,
    seed: u64,
    level: Option<Level>,
}

impl Arena {
    /// The usual clock for several snakes, in steps: 300 seconds at the usual speed.
    pub const CLOCK: u64 = (RuleChoices::SECONDS as u64 * 1000).div_ceil(Rules::STEP_MS as u64);

    pub fn new(
        map: impl Into<Arc<Map>>,
        rules: Rules,
        entrants: impl IntoIterator<Item = impl Into<Entrant>>,
        seed: u64,
    ) -> Result<Self, SetupError> {
        let (map, entrants) =
            (map.into(), entrants.into_iter().map(Into::into).collect::<Vec<_>>());
        let starts = Round::starts(&map, entrants.len())?;
        rules.check(&map, &starts)?;
        Ok(Self { map, rules, entrants, starts, seed, level: None })
    }

    /// Games of a level, with `player` in the human's seat. Every seat keeps its start, and the
    /// report counts the stars.
    pub fn for_level(
        level: &Level,
        player: impl Into<Entrant>,
        seed: u64,
    ) -> Result<Self, SetupError> {
        let opponents = level.opponents.iter().map(|&kind| Entrant::from(kind));
        let entrants = std::iter::once(player.into()).chain(opponents);
        let arena = Self::new(level.map.clone(), level.rules, entrants, seed)?;
        Ok(Self { level: Some(level.clone()), ..arena })
    }

    /// Whether any food can grow. If not, each game ends before its first step, and nobody wins.
    pub fn has_food(&self) -> bool {
        self.begin(0).0.outcome().is_none()
    }

    /// Plays the first `games` games, on all the threads of the current rayon pool.
    pub fn run(&self, games: u64) -> Report {
        let tallies = (0..games).into_par_iter().map(|game| self.tally(game, &self.play(game)));
        self.report(&tallies.reduce(Tally::default, Tally::merge))
    }

    /// Plays one game to its end.
    pub fn play(&self, game: u64) -> Round {
        self.watch(game, |_| {})
    }

    /// As [`Arena::play`], showing `watcher` the round before the first step and after each one.
    pub fn watch(&self, game: u64, mut watcher: impl FnMut(&Round)) -> Round {
        let (mut round, mut food, mut players) = self.begin(game);
        let mut directions = [Direction::Up; Seat::MAX];
        watcher(&round);
        while round.outcome().is_none() {
            for seat in round.living() {
                directions[seat.index()] = players[seat.index()].steer(&round, seat);
            }
            round.step(&directions, &mut food);
            watcher(&round);
        }
        round
    }

    /// As [`Arena::play`], with the game's replay. A game too long for a file has fewer steps there.
    pub fn record(&self, game: u64) -> (Round, Replay) {
        let (seed, mut recorder) = (self.seed.wrapping_add(game), None::<Recorder>);
        let step_ms = self.level.as_ref().map_or(Rules::STEP_MS, |level| level.step_ms);
        let round = self.watch(game, |round| match &mut recorder {
            Some(recorder) => recorder.record(round),
            None => recorder = Some(Recorder::new(round, seed, step_ms, self.names().collect())),
        });
        let replay = recorder.expect("a watcher sees the round begin").finish(&round);
        (round, replay)
    }

    /// What the entrants have to say about this map, such as that their method does not fit it.
    pub fn remarks(&self) -> BTreeSet<&'static str> {
        let (round, _, mut players) = self.begin(0);
        let remark = |seat: Seat| {
            let player = &mut players[seat.index()];
            // A player studies the map when it is first asked to steer.
            player.steer(&round, seat);
            player.remark()
        };
        round.living().filter(|_| round.outcome().is_none()).filter_map(remark).collect()
    }

    fn begin(&self, game: u64) -> (Round, SeededFood, Vec<Box<dyn Player>>) {
        let seed = self.seed.wrapping_add(game);
        let mut food = SeededFood::new(seed);
        let mut starts = self.starts.clone();
        starts.rotate_left(self.rotation(game));
        let round = Round::with_starts(self.map.clone(), self.rules, &starts, &mut food)
            .expect("`new` has checked these rules and starts");
        let seated = Seat::all().zip(&self.entrants);
        (round, food, seated.map(|(seat, it)| (it.create)(seed, seat)).collect())
    }

    pub(crate) fn report(&self, tally: &Tally) -> Report {
        let stars = self.level.as_ref().map(|_| tally.stars);
        Report { stars, ..Report::new(self.map.name(), self.rules, self.seed, self.names(), tally) }
    }

    /// The tally of game number `game` alone, which ended as `round`.
    pub(crate) fn tally(&self, game: u64, round: &Round) -> Tally {
        let finish = self.level.as_ref().and_then(|level| level.finish(round));
        Tally::of(round, self.rotation(game), finish.map_or(0, |finish| finish.stars))
    }

    /// The start that the first seat takes in `game`.
    fn rotation(&self, game: u64) -> usize {
        if self.level.is_some() { 0 } else { (game % self.starts.len() as u64) as usize }
    }

    fn names(&self) -> impl Iterator<Item = String> {
        self.entrants.iter().map(|entrant| entrant.name.clone())
    }
}
