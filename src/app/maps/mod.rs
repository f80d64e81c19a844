//! The maps on offer and the one that is chosen, kept up to date with the files.
//!
//! The disk thread and Bevy's asset server do all the reading, so no frame waits for a file.

mod asset;
mod changing;
mod chosen;
mod library;
mod modes;
mod reloading;
mod watcher;

use bevy::prelude::*;

pub use asset::{MapFile, sources};
pub use changing::{ChangeMaps, MapChanges};
pub use chosen::{ChooseMap, ChosenMap};
pub use library::MapLibrary;
pub use reloading::ReloadMaps;

pub fn plugin(app: &mut App) {
    app.add_plugins((asset::plugin, library::plugin, chosen::plugin, reloading::plugin))
        .add_plugins(changing::plugin);
}
