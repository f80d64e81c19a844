//! The screens from which a level is picked, under one row of tabs.

pub mod calendar;
mod level_tile;
pub mod pack_list;
pub mod pack_map;

use bevy::prelude::*;
use bevy_egui::egui::{self, Button, Frame, Margin, Panel, Ui};

use super::{focus, widgets};
use crate::app::actions::Action;
use crate::app::welcome::WelcomeChoice;
pub use calendar::copy_result_button;

/// The menus are no wider than this, however wide the window is.
const MAX_WIDTH: f32 = 1180.0;
const MARGIN: f32 = 14.0;

/// The part of the window that a menu has, below its tabs. `summary` goes at their right.
fn frame(
    ui: &mut Ui,
    current: WelcomeChoice,
    commands: &mut Commands,
    summary: impl FnOnce(&mut Ui),
) -> Ui {
    let room = ui.available_rect_before_wrap();
    let side = MARGIN.max((room.width() - MAX_WIDTH) / 2.0);
    let mut ui = widgets::within(ui, room.shrink2(egui::vec2(side, 10.0)));
    let tabs = |ui: &mut Ui| {
        if ui.add(widgets::keyed("Back", focus::back_key(ui))).clicked() {
            commands.trigger(Action::Back);
        }
        ui.add_space(12.0);
        for (choice, title) in [
            (WelcomeChoice::Worlds, "Campaign"),
            (WelcomeChoice::Daily, "Daily challenge"),
            (WelcomeChoice::Packs, "Your levels"),
        ] {
            if ui.add(Button::new(title).selected(choice == current)).clicked() {
                commands.trigger(choice);
            }
        }
    };
    widgets::sides(&mut ui, tabs, summary);
    ui.add_space(4.0);
    ui
}

/// A strip of that height at the bottom. It comes first, so that the rest knows its room.
fn footer(ui: &mut Ui, height: f32, contents: impl FnOnce(&mut Ui)) {
    Panel::bottom(ui.id().with("footer"))
        .resizable(false)
        .exact_size(height)
        .show_separator_line(false)
        .frame(Frame::new().inner_margin(Margin { top: 8, ..default() }))
        .show(ui, contents);
}
