//! Games: named sets of rules with a first map, each read from its file in `assets/games`.

use std::sync::LazyLock;

use clap::builder::PossibleValue;
use serde::Deserialize;

use crate::grid::Size;
use crate::map::Map;
use crate::rules::{RuleChoices, Rules, Twist};

macro_rules! embedded {
    ($($id:literal),*) => {
        [$(($id, include_str!(concat!("../assets/games/", $id, ".toml")))),*]
    };
}

/// In the order of the cards.
const FILES: [(&str, &str); 6] =
    embedded!["classic", "duel", "arcade", "sprint", "cycles", "royale"];

static GAMES: LazyLock<[Game; FILES.len()]> = LazyLock::new(|| {
    FILES.map(|(id, text)| Game {
        id,
        ..toml_edit::de::from_str(text).expect("a test reads every built-in game")
    })
});

/// A board with room for the usual start length.
static ROOMY_MAP: LazyLock<Map> =
    LazyLock::new(|| Map::empty(Size::new(8, 8).expect("that size is allowed")));

/// A starting point for a round's choices. What it leaves open is as in the Classic game.
///
/// ```
/// use coil::games::Game;
///
/// let duel = Game::named("duel").unwrap();
/// assert_eq!((duel.snakes, duel.rules.food), (Some(2), Some(3)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Game {
    /// What `--game` calls it.
    #[serde(skip)]
    pub id: &'static str,
    pub title: String,
    /// One line, for its card.
    pub summary: String,
    /// The rows of its card's picture. Letters are snakes, by seat, with a capital for a head.
    /// `+` is an apple, `*` a golden one, `%` scissors, `#` a wall, `!` a flag and `>` an arrow.
    pub picture: Vec<String>,
    pub map: Option<String>,
    /// How many snakes it is for, if it needs several. Computers take the spare seats.
    pub snakes: Option<usize>,
    #[serde(default)]
    pub rules: RuleChoices,
    /// Three settings of one of its twists for the panel to offer, or none.
    #[serde(default)]
    pub variants: Vec<Twist>,
}

impl Game {
    pub fn all() -> &'static [Self] {
        &*GAMES
    }

    pub fn named(id: &str) -> Option<&'static Self> {
        Self::all().iter().find(|game| game.id == id)
    }

    /// The game that a round of that many snakes had the rules of, if there is one.
    ///
    /// Computers alone play with no clock unless the game sets one, so `has_human` matters too.
    pub fn of(rules: Rules, seats: usize, step_ms: u32, has_human: bool) -> Option<&'static Self> {
        let rules = rules.normalised(seats);
        let usual_seconds = if has_human { RuleChoices::SECONDS } else { 0 };
        let usual = RuleChoices { seconds: Some(usual_seconds), ..RuleChoices::default() };
        Self::all().iter().find(|game| {
            let own = game.rules.or(&usual).resolve(&ROOMY_MAP, seats, step_ms).normalised(seats);
            let variant = |&twist: &Twist| Rules { twists: own.twists.with(twist), ..own };
            own == rules || game.variants.iter().map(variant).any(|it| it == rules)
        })
    }

    /// The Classic rules for that many snakes, with no clock.
    pub fn usual_rules(seats: usize) -> Rules {
        Rules::usual(&ROOMY_MAP, seats)
    }
}

impl clap::ValueEnum for Game {
    fn value_variants<'a>() -> &'a [Self] {
        Self::all()
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.id).help(&self.summary))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Round, SeededFood, Twists};
    use crate::store::catalogue::Catalogue;

    #[test]
    fn a_game_is_known_by_its_rules_at_any_speed_and_by_no_others() {
        let usual = RuleChoices { seconds: Some(RuleChoices::SECONDS), ..Default::default() };
        for game in Game::all() {
            for (seats, step_ms) in [(1, 130), (2, 65), (8, 220)] {
                let rules = game.rules.or(&usual).resolve(&ROOMY_MAP, seats, step_ms);
                assert_eq!(Game::of(rules, seats, step_ms, true), Some(game));
                for other in [Rules { food: 9, ..rules }, Rules { clock: Some(7), ..rules }] {
                    assert_eq!(Game::of(other, seats, step_ms, true), None);
                }
            }
        }
        let id = |twist: &str, has_human| {
            let twists = twist.parse().into_iter().fold(Default::default(), Twists::with);
            Game::of(Rules { twists, ..Game::usual_rules(1) }, 1, 130, has_human).map(|it| it.id)
        };
        assert_eq!([id("goal=50", true), id("goal=51", true)], [Some("sprint"), None]);
        assert_eq!([id("", false), id("", true)], [Some("classic"), None]);
    }

    #[test]
    fn every_file_is_a_game_whose_map_has_a_drawn_start_for_each_of_its_snakes() {
        let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/games"));
        assert_eq!(folder.unwrap().count(), Game::all().len());
        for game in Game::all() {
            let map = Catalogue::new(None).load(game.map.as_deref().unwrap_or("classic")).unwrap();
            assert!(map.starts().len() >= game.snakes.unwrap_or(0), "{}", game.id);
            let seats = game.snakes.unwrap_or(1);
            let rules = game.rules.resolve(&map, seats, Rules::STEP_MS);
            let round = Round::new(map.into(), rules, seats, &mut SeededFood::new(0)).unwrap();
            assert_eq!(round.outcome(), None, "{}", game.id);
        }
    }
}
