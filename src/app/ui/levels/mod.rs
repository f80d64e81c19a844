//! What is shown in a round of a level: its card, its part of the panel, and its result.

pub mod card;
pub mod result;
pub mod stars;
pub mod status;

use crate::app::play::ChosenLevel;
use crate::app::text::capitalised;
use crate::clock::stopwatch;
use crate::level::Finish;
use crate::level::campaign::WORLD_SIZE;
use crate::store::packs::{Pack, Place};

/// Where a level stands, such as "Meadow 3".
pub fn place_title(place: &Place) -> String {
    match place {
        Place::Day(date) => date.strftime("%A %-d %B %Y").to_string(),
        Place::InPack(pack, index) if pack.is_campaign() => {
            format!("{} {}", world_title(pack, index / WORLD_SIZE), index % WORLD_SIZE + 1)
        }
        Place::InPack(pack, _) if pack.entries.len() == 1 => pack.name.clone(),
        Place::InPack(pack, index) => format!("{}, level {}", pack.name, index + 1),
    }
}

/// A world of the campaign is named after its look. Those of other packs are numbered.
pub fn world_title(pack: &Pack, world: usize) -> String {
    let first = pack.entries[world * WORLD_SIZE].summary.as_ref().ok();
    match first.and_then(|level| level.look).filter(|_| pack.is_campaign()) {
        Some(look) => capitalised(look.name()),
        None => format!("World {}", world + 1),
    }
}

fn title(level: &ChosenLevel) -> &str {
    if matches!(level.place, Place::Day(_)) { "Daily challenge" } else { &level.name }
}

/// What the way out of a level is called.
fn exit_title(level: &ChosenLevel) -> &'static str {
    if matches!(level.place, Place::Day(_)) { "Calendar" } else { "World map" }
}

/// What a best is ranked by.
pub fn achievement(finish: Finish, ranks_by_score: bool) -> String {
    if ranks_by_score { format!("{} points", finish.score) } else { stopwatch(finish.time) }
}
