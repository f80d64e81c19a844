//! Levels: a map, rules, opponents, a hint, and what each of three stars takes.
//!
//! The [`campaign`] is forty of them, and the [`daily`] challenge is one made from the date.

pub mod campaign;
pub mod daily;
mod format;
mod look;
mod par;
mod stars;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

pub use format::{LevelError, MAX_FILE_BYTES};
pub use look::Look;
pub use stars::{Finish, Requirement, Stars};

use crate::ai::PlayerKind;
use crate::clock::minutes;
use crate::map::Map;
use crate::rules::{Round, RuleChoices, Rules, Seat, SetupError, Twist, TwistKind, Twists};

/// The goal of a plain map that is played as a level, if it has room for that.
const PLAIN_GOAL: usize = 25;
/// Such a map has one more food for this many cells, so that no walk is long.
const CELLS_A_FOOD: usize = 700;

/// One round with a goal. The player has the first seat, and the opponents follow.
///
/// ```
/// use coil::arena::Arena;
/// use coil::level::Level;
///
/// let level = Level::parse(
///     r#"
///     name = "Lawn"
///     map = "12x10"
///     rules.twists = ["goal=5"]
///     stars.two.seconds = 20
///     stars.three.seconds = 10
///     "#,
/// )?;
/// assert_eq!(level.goal(), "Score 5 points");
/// let round = Arena::for_level(&level, level.demonstrator(), 0)?.play(0);
/// assert_eq!(level.finish(&round).map(|finish| finish.stars), Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub name: String,
    /// One line of advice, or nothing.
    pub hint: String,
    pub look: Option<Look>,
    pub map: Arc<Map>,
    pub rules: Rules,
    pub opponents: Vec<PlayerKind>,
    /// Its speed. The stars' times hold at this speed alone, so the player cannot change it.
    pub step_ms: u32,
    /// The seed of every round, if each is to be the same.
    pub seed: Option<u64>,
    /// The seed with which the computer shows how it is done, if one is known to go well.
    pub show_seed: Option<u64>,
    pub stars: Stars,
}

/// Why a level cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unplayable {
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("no food can grow on this map: a snake needs a loop that it can reach from its start")]
    NoFood,
}

impl Level {
    /// A level named after its map, with stars that are worked out from the map and the rules.
    pub fn new(
        map: Arc<Map>,
        rules: &RuleChoices,
        opponents: Vec<PlayerKind>,
        step_ms: u32,
    ) -> Result<Self, Unplayable> {
        let seats = 1 + opponents.len();
        let rules = rules.resolve(&map, seats, step_ms);
        let starts = Round::starts(&map, seats)?;
        rules.check(&map, &starts)?;
        let fertile = map.fertile([starts[0].cell]);
        if fertile.len() <= seats {
            return Err(Unplayable::NoFood);
        }
        Ok(Self {
            name: map.name().into(),
            hint: String::new(),
            look: None,
            stars: par::usual_stars(&map, &fertile, rules, seats, step_ms),
            map,
            rules,
            opponents,
            step_ms,
            seed: None,
            show_seed: None,
        })
    }

    /// A plain map as a level: three lives, and a goal.
    pub fn from_map(map: Map) -> Result<Self, Unplayable> {
        let goal = TwistKind::GOAL.usual().with_number(Self::usual_goal(&map));
        let rules = RuleChoices {
            food: Some(1 + map.floor() / CELLS_A_FOOD),
            twists: goal.into_iter().chain([TwistKind::LIVES.usual()]).collect(),
            ..RuleChoices::default()
        };
        Self::new(map.into(), &rules, Vec::new(), Rules::STEP_MS)
    }

    /// The points that make a level of a plain map.
    pub fn usual_goal(map: &Map) -> u16 {
        (map.floor() / 4).clamp(1, PLAIN_GOAL) as u16
    }

    pub fn seats(&self) -> usize {
        1 + self.opponents.len()
    }

    /// How long that many steps of the clock take.
    pub fn duration(&self, steps: u64) -> Duration {
        Rules::duration(steps, self.step_ms)
    }

    /// The twists that make it what it is: all but its goal and its lives.
    pub fn own_twists(&self) -> Twists {
        self.rules.twists.without(TwistKind::GOAL).without(TwistKind::LIVES)
    }

    /// What finishes it, in one line.
    pub fn goal(&self) -> String {
        let twists = self.rules.twists;
        let goal = twists.get(TwistKind::GOAL).map(Twist::number);
        let clock = self.rules.clock.map(|steps| minutes(self.duration(steps).as_secs()));
        let within = clock.as_ref().map_or_default(|clock| format!(" within {clock}"));
        let text = match (goal, clock) {
            (Some(goal), _) if self.seats() > 1 => format!("Be first to {}", points(goal.into())),
            (None, Some(clock)) if self.seats() > 1 => format!("Have the top score after {clock}"),
            (None, None) if self.seats() > 1 => "Be the last snake alive".into(),
            (Some(goal), _) if twists.has(TwistKind::TRAILS) => format!("Last {goal} steps"),
            (Some(goal), _) => format!("Score {}{within}", points(goal.into())),
            (None, Some(clock)) => format!("Stay alive for {clock}"),
            (None, None) => "Fill the board".into(),
        };
        match self.stars.one.describe() {
            Some(more) => format!("{text}, {more}"),
            None => text,
        }
    }

    /// Its rules and opponents in one line, such as "length 6, 1 food, goal=9, against 2 greedy".
    pub fn describe(&self) -> String {
        let count = |kind| self.opponents.iter().filter(|&&other| other == kind).count();
        let opponents = PlayerKind::ALL.into_iter().filter_map(|kind| match count(kind) {
            0 => None,
            1 => Some(kind.to_string()),
            several => Some(format!("{several} {kind}")),
        });
        let rules = self.rules.describe(self.seats());
        match opponents.collect::<Vec<_>>().join(" and ") {
            nobody if nobody.is_empty() => rules,
            opponents => format!("{rules}, against {opponents}"),
        }
    }

    /// The computer player that shows how it is done.
    pub fn demonstrator(&self) -> PlayerKind {
        if self.is_to_be_filled() { PlayerKind::Solver } else { PlayerKind::Rival }
    }

    /// Whether only filling the board finishes it.
    pub fn is_to_be_filled(&self) -> bool {
        self.seats() == 1 && self.rules.clock.is_none() && !self.rules.twists.has(TwistKind::GOAL)
    }

    /// Whether the player has no life left, and so cannot finish whatever the others do.
    pub fn is_lost(round: &Round) -> bool {
        !round.playing().contains(Seat::FIRST)
    }
}

fn points(count: usize) -> String {
    format!("{count} point{}", if count == 1 { "" } else { "s" })
}
