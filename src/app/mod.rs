//! The game in its window: everything that touches Bevy or egui.
//!
//! Each module is one feature, with a `plugin` function at its top that says what it adds.

mod controls;
mod disk;
mod launch;
mod maps;
mod notices;
mod play;
mod records;
mod settings;
mod sound;
mod state;
#[cfg(test)]
mod tests;
mod theme;
mod ui;
mod view;
mod viewer;
mod window;

use bevy::prelude::*;

pub use launch::{Launch, LaunchError};
pub use settings::{MAX_STEP_MS, Mode};

/// Puts the whole game together, ready for [`App::run`].
///
/// With no display or no graphics adapter, it says what to do and ends the process.
pub fn build(launch: Launch) -> Result<App, LaunchError> {
    let mut app = App::new();
    launch.prepare(&mut app)?;
    app.add_plugins((maps::sources, window::plugin, game, view::plugin, ui::plugin, sound::plugin));
    app.add_plugins(window::thrift::plugin);
    Ok(app)
}

/// All that runs without a screen, which is also what the tests drive.
fn game(app: &mut App) {
    app.add_plugins((
        state::plugin,
        disk::plugin,
        settings::plugin,
        theme::plugin,
        controls::plugin,
        maps::plugin,
        play::plugin,
        records::plugin,
        viewer::plugin,
    ));
}
