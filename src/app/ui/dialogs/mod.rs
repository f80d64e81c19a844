//! The dialogs that lie over the screen, one at a time.

mod file;
mod help;
mod keys;
mod question;
mod replays;
mod scores;
mod settings;
mod table_headings;

use bevy::prelude::*;
use bevy_egui::egui::{Id, Modal, ScrollArea, Ui};

use super::{Show, focus, widgets};
use crate::app::actions::Action;
use crate::app::state::Dialog;

pub fn plugin(app: &mut App) {
    app.add_plugins((file::plugin, replays::plugin, scores::plugin));
}

pub fn show(ui: &mut Ui, world: &mut World) {
    match **world.resource::<State<Dialog>>() {
        // These are part of the panel, or lie beside the board.
        Dialog::None | Dialog::Maps | Dialog::Twists | Dialog::LevelCard => {}
        Dialog::OpenFile | Dialog::OpenFolder => world.show(ui, file::show),
        Dialog::Ask(_) => world.show(ui, question::show),
        Dialog::Help => titled_modal(ui, world, "Help", |ui, world| world.show(ui, help::show)),
        Dialog::Scores => {
            titled_modal(ui, world, "High scores", |ui, world| world.show(ui, scores::show))
        }
        Dialog::Replays => {
            titled_modal(ui, world, "Replays", |ui, world| world.show(ui, replays::show))
        }
        Dialog::Settings => titled_modal(ui, world, "Settings", |ui, world| {
            world.show(ui, settings::show);
            world.show(ui, keys::show);
        }),
    }
}

/// A titled dialog whose contents scroll if the window is low.
fn titled_modal(ui: &Ui, world: &mut World, title: &str, contents: fn(&mut Ui, &mut World)) {
    let tallest = (ui.ctx().content_rect().height() - 96.0).max(0.0);
    let modal = Modal::new(Id::new(title)).frame(widgets::card(ui, 18)).show(ui.ctx(), |ui| {
        ui.set_width(660.0);
        let close = widgets::sides(
            ui,
            |ui| _ = ui.heading(title),
            |ui| ui.add(widgets::keyed("Close", focus::back_key(ui))),
        );
        focus::start_on(&close);
        ui.separator();
        ScrollArea::vertical()
            .auto_shrink([false, true])
            .max_height(tallest)
            .min_scrolled_height(tallest)
            .show(ui, |ui| {
                ui.set_width(648.0);
                contents(ui, world);
                focus::scroll_text(ui);
            });
        close.clicked()
    });
    if modal.inner || modal.backdrop_response.clicked() {
        world.trigger(Action::Back);
    }
}
