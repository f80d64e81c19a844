//! Look, sound and frame rate.

use bevy::prelude::*;
use bevy_egui::egui::{Slider, SliderClamping, Ui};

use crate::app::settings::Settings;
use crate::app::theme::THEMES;
use crate::app::ui::widgets::{chips, field};

pub fn show(InMut(ui): InMut<Ui>, mut settings: ResMut<Settings>) {
    let mut theme = THEMES.iter().map(|file| file.id).find(|&id| id == settings.theme);
    if field(ui, "Theme", |ui| {
        chips(ui, &mut theme, THEMES.map(|file| (Some(file.id), file.title)))
    }) {
        settings.theme = theme.unwrap_or_default().into();
    }
    let caps = [(0, "Automatic"), (30, "30 a second"), (60, "60 a second"), (120, "120 a second")];
    field(ui, "Frames", |ui| chips(ui, &mut settings.frame_cap, caps));
    field(ui, "Volume", |ui| {
        ui.spacing_mut().slider_width = ui.available_width();
        let volume = Slider::new(&mut settings.volume, 0..=100).step_by(5.0);
        ui.add(volume.clamping(SliderClamping::Edits).show_value(false));
    });
    field(ui, "", |ui| {
        ui.checkbox(&mut settings.muted, "Mute");
        ui.checkbox(&mut settings.reduced_motion, "Reduced motion")
            .on_hover_text("No shaking and no flashes");
        ui.checkbox(&mut settings.battery_saver, "Battery saver")
            .on_hover_text("Snakes move a whole cell at a time, so far fewer frames are drawn");
        ui.checkbox(&mut settings.window.full_screen, "Full screen");
    });
    ui.separator();
}
