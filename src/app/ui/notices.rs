//! Shows notices in a strip of their own, where they hide nothing.

use bevy::prelude::*;
use bevy_egui::egui::{self, Frame, Label, Panel, Ui};

use super::widgets;
use crate::app::notices::Notices;
use crate::app::theme::Theme;

/// In characters. A notice may quote a file, which could hold anything.
const LONGEST: usize = 600;

pub fn show(InMut(ui): InMut<Ui>, mut notices: ResMut<Notices>, theme: Res<Theme>) {
    let frame = Frame::new().fill(theme.panel.toward(theme.danger, 0.14).ui()).inner_margin(8);
    for text in notices.shown().to_vec() {
        Panel::bottom(egui::Id::new(&text)).resizable(false).frame(frame).show(ui, |ui| {
            let message = Label::new(&text[..text.floor_char_boundary(LONGEST)]).wrap();
            if widgets::sides(
                ui,
                |ui| _ = ui.vertical(|ui| ui.add(message)),
                |ui| ui.button("Dismiss"),
            )
            .clicked()
            {
                notices.dismiss(&text);
            }
        });
    }
}
