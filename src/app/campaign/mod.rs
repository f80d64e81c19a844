//! Playing levels: the campaign, the daily challenge and the player's own packs.
//!
//! The round itself is `play`'s. This chooses the level, and keeps the stars.

mod attempt;
mod calendar;
mod opening;
mod pack_list;
mod pack_map;
mod progress;

use bevy::prelude::*;

pub use attempt::{ContinueLevel, LeaveLevel, LevelResult, ShowMe};
pub use calendar::{Calendar, Today};
pub use opening::{OpenLevelPath, PlayLevel};
pub use pack_list::{ForgetPack, PackList};
pub use pack_map::{ShowPack, ShownPack};
pub use progress::PlayerProgress;

pub fn plugin(app: &mut App) {
    // Choosing a level.
    app.add_plugins((pack_list::plugin, pack_map::plugin, calendar::plugin, opening::plugin));
    // Playing it.
    app.add_plugins((attempt::plugin, progress::plugin));
}
