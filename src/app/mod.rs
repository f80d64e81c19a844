//! The game in its window: everything that touches Bevy or egui.
//!
//! Each module is one feature, with a `plugin` function at its top that says what it adds. A
//! module imports only from its own layer and those before it in `game`.

mod actions;
mod campaign;
mod controls;
mod disk;
mod editor;
mod launch;
mod lobby;
mod maps;
mod matches;
mod notices;
mod open_file;
mod play;
mod race;
mod records;
mod render;
mod settings;
mod sound;
mod state;
mod takeover;
mod tasks;
#[cfg(test)]
mod tests;
mod text;
mod theme;
mod ui;
mod view;
mod viewer;
mod waking;
mod welcome;
mod window;

use bevy::prelude::*;

pub use launch::{Launch, LaunchError};
pub use settings::{FirstTo, MAX_STEP_MS, Mode};
pub(crate) use window::message_box;

/// Puts the whole game together, ready for [`App::run`].
///
/// With no display or no graphics adapter, it says what to do and ends the process.
pub fn build(launch: Launch) -> Result<App, LaunchError> {
    let mut app = App::new();
    launch.prepare(&mut app)?;
    app.add_plugins((maps::sources, window::plugin, render::plugin, game));
    app.add_plugins((view::plugin, ui::plugin, sound::plugin, window::engine_tuning::plugin));
    Ok(app)
}

/// All that runs without a screen, which is also what the tests drive.
fn game(app: &mut App) {
    // What everything uses.
    app.add_plugins((state::plugin, actions::plugin, waking::plugin, disk::plugin));
    // What the player has chosen.
    app.add_plugins((settings::plugin, maps::plugin));
    // The round.
    app.add_plugins(play::plugin);
    // The features around it.
    app.add_plugins((records::plugin, viewer::plugin, editor::plugin, campaign::plugin));
    app.add_plugins((matches::plugin, lobby::plugin, welcome::plugin, open_file::plugin));
    app.add_plugins(race::plugin);
    // The devices.
    app.add_plugins(controls::plugin);
}
