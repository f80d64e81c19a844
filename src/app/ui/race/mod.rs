//! The screen of a race: a panel, a board for each racer, and a chart.

mod banner;
mod chart;
mod controls;
mod layout;
mod standings;
mod wording;

use bevy::prelude::*;
use bevy_egui::egui::{self, Frame, Margin, Panel, RichText, Ui};

use super::{Show, legend, panel, watch, widgets};
use crate::app::race::LiveRace;
use crate::app::text::{capitalised, grouped};
use crate::app::theme::{SnakeColour, Theme};
use crate::app::view::LaneAreas;
use crate::race::{Finish, Racer};
use layout::Layout;

const MARGIN: egui::Vec2 = egui::vec2(14.0, 4.0);

pub fn show(ui: &mut Ui, world: &mut World) {
    panel::frame(ui, world, |ui, world| {
        panel::hide_choices_if_idle(ui, world);
        panel::status_above(
            ui,
            world,
            |ui, world| world.show(ui, standings::show),
            |ui, world| world.show(ui, controls::buttons),
        );
        panel::scrolling(ui, |ui| world.show(ui, controls::choices));
    });
    world.show(ui, banner::show);
    legend::line(ui, |ui| world.show(ui, watch::overlay));
    world.show(ui, remarks);
    world.show(ui, boards_and_chart);
}

/// What a player has to say, such as that it cannot use its method on this map.
fn remarks(InMut(ui): InMut<Ui>, race: Res<LiveRace>) {
    let remarks: Vec<_> = race.racers().iter().filter_map(Racer::remark).collect();
    if !remarks.is_empty() {
        let frame = Frame::new().inner_margin(Margin::symmetric(MARGIN.x as i8, 0));
        let panel = Panel::bottom("remarks").resizable(false).show_separator_line(false);
        panel.exact_size(18.0 * remarks.len() as f32).frame(frame).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for remark in remarks {
                widgets::cropped(ui, RichText::new(format!("{}.", capitalised(remark))).small());
            }
        });
    }
}

fn boards_and_chart(
    InMut(ui): InMut<Ui>,
    (race, theme): (Res<LiveRace>, Res<Theme>),
    mut areas: ResMut<LaneAreas>,
) {
    let room = ui.available_rect_before_wrap().shrink2(MARGIN);
    let layout = Layout::new(room, race.racers().len(), race.map().size());
    areas.0.clear();
    for ((lane, racer), colour) in layout.lanes.iter().zip(race.racers()).zip(SnakeColour::ALL) {
        caption(&mut widgets::within(ui, lane.caption), racer, colour, &theme);
        let board = lane.board * ui.pixels_per_point();
        areas.0.push(Rect::new(board.min.x, board.min.y, board.max.x, board.max.y));
    }
    chart::show(&widgets::within(ui, layout.chart), &race, &theme);
}

/// The name and the length, over how it plays or how it has finished.
fn caption(ui: &mut Ui, racer: &Racer, colour: SnakeColour, theme: &Theme) {
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = 22.0;
    let (kind, length) = (racer.kind(), grouped(racer.length() as u64));
    let name = |ui: &mut Ui| {
        widgets::coloured_swatch(ui, theme, colour);
        let name = RichText::new(capitalised(kind.name())).size(16.0);
        widgets::cropped(ui, name).on_hover_text(kind.explanation());
    };
    widgets::sides(ui, name, |ui| {
        ui.label(RichText::new(length).size(18.0).color(theme.body(colour).ui()))
    });
    let text = match racer.finish() {
        None => RichText::new(kind.summary()).small().weak(),
        Some(finish) => {
            let paint = if finish == Finish::Cleared { theme.accent } else { theme.danger };
            RichText::new(wording::finish(racer, finish)).size(13.5).color(paint.ui())
        }
    };
    widgets::cropped(ui, text);
}
