//! Paints the board's drawings with egui, so that an icon is the very thing that it stands for.

use bevy::prelude::*;
use bevy_egui::egui::{self, Stroke, Ui};

use crate::app::theme::Theme;
use crate::app::view::{Pen, Picture};

/// Paints what `draw` makes around the middle of `rect`, at `cell` points to a cell.
pub fn paint(ui: &Ui, theme: &Theme, rect: egui::Rect, cell: f32, draw: impl FnOnce(&mut Pen)) {
    if !ui.is_rect_visible(rect) {
        return;
    }
    let mut picture = Picture::default();
    draw(&mut Pen::new(&mut picture, theme));
    let on_screen = |point: Vec2| rect.center() + egui::vec2(point.x, -point.y) * cell;
    for (shape, paint) in picture.shapes() {
        let points = shape.polygon().map(on_screen).collect();
        ui.painter().add(match shape.line_width() {
            Some(width) => egui::Shape::closed_line(points, (width * cell, paint.ui())),
            None => egui::Shape::convex_polygon(points, paint.ui(), Stroke::NONE),
        });
    }
}
