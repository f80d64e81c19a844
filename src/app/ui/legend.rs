//! Says what the overlay's marks mean. It lists only those that have been drawn in this round.

use bevy::prelude::*;
use bevy_egui::egui::{Frame, Margin, Panel, RichText, Ui};

use super::{Game, icons};
use crate::app::theme::Theme;
use crate::app::view::{OverlayMarks, PlanMark};

pub const HEIGHT: f32 = 26.0;
const SAMPLE: f32 = 18.0;

/// A line under the board of a round with people in it, while the overlay has anyone to show.
pub fn under_board(InMut(ui): InMut<Ui>, game: Game, marks: Res<OverlayMarks>) {
    let has_computer = game.info.seats.iter().any(|seat| seat.kind().is_some());
    if (game.settings.overlay || game.info.is_demonstration())
        && (has_computer || marks.drawn().next().is_some())
    {
        line(ui, |ui| entries(ui, &game.theme, &marks));
    }
}

/// A line of fixed height at the bottom of the room that is left.
pub fn line(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().inner_margin(Margin { left: 14, right: 14, top: 0, bottom: 2 });
    let panel = Panel::bottom("legend").resizable(false).exact_size(HEIGHT);
    panel.show_separator_line(false).frame(frame).show(ui, |ui| ui.horizontal(contents));
}

pub fn entries(ui: &mut Ui, theme: &Theme, marks: &OverlayMarks) {
    for (mark, colour) in marks.drawn() {
        let (name, meaning) = match mark {
            PlanMark::Path => ("Its path", "The way that it means to go"),
            PlanMark::Tour => ("Closed route", "A loop that the whole snake can follow safely"),
            PlanMark::Ghost => ("Virtual snake", "Where its body will lie once it has eaten"),
            PlanMark::Ground => {
                ("First to reach", "The cells that it can reach before any opponent")
            }
        };
        ui.spacing_mut().item_spacing.x = 4.0;
        icons::icon(ui, theme, SAMPLE, |pen| mark.draw_sample(pen, colour));
        ui.spacing_mut().item_spacing.x = 10.0;
        ui.label(RichText::new(name).small().color(theme.text.ui())).on_hover_text(meaning);
    }
}
