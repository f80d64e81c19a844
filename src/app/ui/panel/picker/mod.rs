//! The list of maps. It takes the panel's place, so that the board shows each choice at once.

mod best_scores;
mod list;
mod previews;
mod selection;
mod sources;
mod toolbar;

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::app::state::Dialog;
use crate::app::ui::Show;

pub fn plugin(app: &mut App) {
    forget(app.world_mut());
    app.add_systems(OnExit(Dialog::Maps), forget);
}

/// The list opens afresh each time, and holds no map in memory while it is closed.
fn forget(world: &mut World) {
    world.insert_resource(best_scores::Cache::default());
    world.insert_resource(list::Revealed::default());
    world.insert_resource(previews::Loaded::default());
    world.insert_resource(selection::Picked::default());
    world.insert_resource(toolbar::Renaming::default());
}

pub fn show(InMut(ui): InMut<Ui>, world: &mut World) {
    super::footer(ui, |ui| {
        world.show(ui, toolbar::show);
        world.show(ui, sources::show);
    });
    super::list_heading(ui, "Maps", &mut world.commands());
    world.show(ui, list::show);
}
