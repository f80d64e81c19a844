//! The sign that the sound is off.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Area, Id, RichText, Ui, WidgetInfo, WidgetType};

use super::Game;

/// Shows nothing while the sound is on.
pub fn sign(ui: &mut Ui, game: &Game, size: f32) {
    if game.settings.muted {
        let sign = ui.label(RichText::new("🔇").size(size).color(game.theme.danger.ui()));
        sign.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, "Muted"));
    }
}

/// For a screen that has no scoreboard to show it in.
pub fn in_corner(InMut(ui): InMut<Ui>, game: Game) {
    if game.settings.muted {
        let corner = Area::new(Id::new("muted")).anchor(Align2::RIGHT_BOTTOM, [-2.0, -1.0]);
        corner.interactable(false).show(ui.ctx(), |ui| sign(ui, &game, 17.0));
    }
}
