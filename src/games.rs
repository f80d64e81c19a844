//! Games: named sets of rules with a first map, each read from its file in `assets/games`.

use std::sync::LazyLock;

use clap::builder::PossibleValue;
use serde::Deserialize;

use crate::rules::{RuleChoices, Twist};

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
    use crate::rules::{Round, Rules, SeededFood};
    use crate::store::catalogue::Catalogue;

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
