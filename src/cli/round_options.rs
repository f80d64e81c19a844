//! The options that describe a round, which the window and the arena share.

use crate::ai::PlayerKind;
use crate::games::Game;
use crate::rules::RuleChoices;

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct RoundOptions {
    /// A level: an id such as meadow-1, a path, `daily`, or a date such as 2027-03-14
    #[arg(long, value_hint = clap::ValueHint::AnyPath)]
    #[arg(conflicts_with_all = ["game", "map", "length", "food", "contact", "seconds", "steps", "twists"])]
    pub level: Option<String>,
    /// A set of rules with a map; other options apply on top of it
    #[arg(long, value_name = "NAME", ignore_case = true)]
    pub game: Option<Game>,
    /// A map's name, a path, or a size from 4x4 to 256x256
    #[arg(long, value_hint = clap::ValueHint::FilePath)]
    pub map: Option<String>,
    /// A computer player; give it once for each seat
    #[arg(long, value_name = "PLAYER", ignore_case = true)]
    pub ai: Vec<PlayerKind>,
    /// The seed for food and for the computer players
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub rules: RuleChoices,
}
