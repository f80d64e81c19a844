//! The strip under the board in a round of computers: who plays, how it thinks, and the overlay.

use bevy::prelude::*;
use bevy_egui::egui::text::{LayoutJob, TextFormat};
use bevy_egui::egui::{Button, FontId, Frame, Margin, Panel, RichText, Ui, vec2};

use super::{Game, Show, focus, legend, panel, widgets};
use crate::ai::PlayerKind;
use crate::app::actions::Action;
use crate::app::play::{RoundInfo, Source};
use crate::app::settings::{Occupant, Settings};
use crate::app::text::capitalised;
use crate::app::theme::Theme;
use crate::app::view::OverlayMarks;

const MARGIN: i8 = 14;
/// Longer lines would be hard to read.
const WIDEST: f32 = 760.0;
const BUTTON_HEIGHT: f32 = 26.0;
const GAP: f32 = 4.0;

/// Whether computers alone play a round of the player's own choices, and will play the next.
pub fn is_shown(world: &World) -> bool {
    let info = world.resource::<RoundInfo>();
    matches!(info.source, Source::Settings)
        && !info.has_human()
        && world.resource::<Settings>().setup().humans() == 0
}

/// It has room for the longest explanation, so that the board stays still whoever is chosen.
pub fn show(ui: &mut Ui, world: &mut World) {
    let width = (ui.available_width() - 2.0 * f32::from(MARGIN)).clamp(0.0, WIDEST);
    let height_of = |kind| ui.painter().layout_job(explanation(kind, world.resource(), width));
    let text_height =
        PlayerKind::ALL.map(|kind| height_of(kind).size().y).into_iter().fold(0.0, f32::max);
    let height = GAP + BUTTON_HEIGHT + GAP + text_height + GAP + legend::HEIGHT;
    let frame = Frame::new().inner_margin(Margin::symmetric(MARGIN, 0));
    let strip = Panel::bottom("watch").resizable(false).exact_size(height);
    strip.show_separator_line(false).frame(frame).show(ui, |ui| {
        let room = ui.max_rect();
        let room = room.shrink2(vec2((room.width() - width) / 2.0, 0.0));
        let (above, below) = room.split_top_bottom_at_y(room.bottom() - legend::HEIGHT);
        let top = &mut widgets::within(ui, above);
        panel::hide_choices_if_idle(top, world);
        world.show(top, players);
        widgets::within(ui, below).horizontal(|ui| world.show(ui, overlay));
    });
}

/// The player of the first seat. Whichever is under the pointer or the focus is explained.
fn players(
    InMut(ui): InMut<Ui>,
    mut settings: ResMut<Settings>,
    theme: Res<Theme>,
    mut commands: Commands,
) {
    let Some(chosen) = settings.setup().seats[0].kind() else { return };
    let (mut explained, width) = (chosen, ui.available_width());
    let font = FontId::proportional(if width < 600.0 { 13.0 } else { 14.5 });
    let titles =
        PlayerKind::ALL.map(|kind| RichText::new(capitalised(kind.name())).font(font.clone()));
    // Each button is as wide as its name, and they share what is left of the row.
    let widths = titles.each_ref().map(|title| {
        ui.painter().layout_no_wrap(title.text().into(), font.clone(), default()).size().x
    });
    let spare = ((width + GAP - widths.iter().sum::<f32>()) / widths.len() as f32 - GAP).max(0.0);
    ui.spacing_mut().item_spacing = vec2(GAP, GAP);
    ui.spacing_mut().button_padding.x = 0.0;
    ui.add_space(GAP);
    ui.horizontal(|ui| {
        for ((kind, title), width) in PlayerKind::ALL.into_iter().zip(titles).zip(widths) {
            let button = Button::new(title).selected(kind == chosen);
            let button = ui.add_sized([width + spare, BUTTON_HEIGHT], button);
            if button.hovered() || focus::is_on(&button) {
                explained = kind;
            }
            if button.clicked() && kind != chosen {
                settings.setup_mut().seats[0] = Occupant::Computer(kind);
                commands.trigger(Action::ApplySetup);
            }
        }
    });
    ui.label(explanation(explained, &theme, width));
}

fn explanation(kind: PlayerKind, theme: &Theme, width: f32) -> LayoutJob {
    let format = |colour| TextFormat::simple(FontId::proportional(13.5), colour);
    let title = format!("{} ({}). ", capitalised(kind.name()), kind.difficulty());
    let mut job = LayoutJob::default();
    job.append(&title, 0.0, format(theme.accent.ui()));
    job.append(kind.explanation(), 0.0, format(theme.text.ui()));
    job.wrap.max_width = width;
    job
}

/// The overlay's switch, and its legend.
pub fn overlay(InMut(ui): InMut<Ui>, game: Game, marks: Res<OverlayMarks>, mut commands: Commands) {
    let mut is_on = game.settings.overlay;
    if ui.checkbox(&mut is_on, RichText::new("See the AI think").size(13.5)).changed() {
        commands.trigger(Action::Overlay);
    }
    if is_on {
        legend::entries(ui, &game.theme, &marks);
    }
}
