//! The game's name, spelt by four snakes.

use std::f32::consts::TAU;

use bevy_egui::egui::{Color32, Pos2, Sense, Ui, Vec2, WidgetInfo, WidgetType, vec2};

use crate::app::theme::{SnakeColour, Theme};

/// In units of the logo's height, as are all places below.
const WIDTH: f32 = 2.62;
const RADIUS: f32 = 0.085;

/// Each letter's spine, from its tail at 0 to its head at 1.
const LETTERS: [fn(f32) -> Vec2; 4] = [
    |t| vec2(0.48, 0.5) + Vec2::angled(TAU * (0.12 + 0.75 * t)) * 0.39,
    |t| vec2(1.27, 0.61) + Vec2::angled(TAU * (-0.1 + 0.86 * t)) * 0.28,
    |t| vec2(1.86 + 0.02 * (t * TAU).sin(), 0.9 - 0.46 * t),
    |t| vec2(2.19 + 0.33 * (1.0 - t * 2.2).max(0.0).powi(3), 0.9 - 0.79 * t * t.sqrt().sqrt()),
];
const APPLE: Vec2 = vec2(1.86, 0.16);

/// Draws the logo with its snakes `grown` from 0 to 1.
pub fn show(ui: &mut Ui, theme: &Theme, height: f32, grown: f32) {
    let (rect, response) = ui.allocate_exact_size(vec2(WIDTH, 1.0) * height, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, "Coil"));
    let (painter, radius) = (ui.painter(), RADIUS * height);
    let bends = (height.sqrt() * 2.6) as u8;
    let place = |at: Vec2| rect.min + at * height;
    for (letter, colour) in LETTERS.into_iter().zip(SnakeColour::ALL) {
        let spine: Vec<Pos2> = (0..=bends)
            .map(|bend| place(letter(grown.max(0.02) * f32::from(bend) / f32::from(bends))))
            .collect();
        let (head, paint) = (spine[spine.len() - 1], theme.body(colour).ui());
        let gaze = (head - spine[spine.len() - 2]).normalized() * radius;
        painter.circle_filled(spine[0], radius, paint);
        painter.line(spine, (2.0 * radius, paint));
        painter.circle_filled(head, 1.22 * radius, paint);
        for side in [gaze.rot90(), -gaze.rot90()] {
            painter.circle_filled(head + gaze * 0.2 + side * 0.6, radius * 0.47, Color32::WHITE);
            painter.circle_filled(head + gaze * 0.36 + side * 0.58, radius * 0.25, Color32::BLACK);
        }
    }
    painter.circle_filled(place(APPLE), radius * 1.15, theme.food.ui());
    painter.line_segment(
        [place(APPLE + vec2(0.005, -0.085)), place(APPLE + vec2(0.055, -0.135))],
        (radius * 0.45, theme.leaf.ui()),
    );
}
