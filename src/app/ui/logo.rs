//! The game's name, spelt by four snakes.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_egui::egui::{self, Sense, Ui, WidgetInfo, WidgetType};

use super::painting::paint;
use crate::app::theme::{Paint, SnakeColour, Theme};

/// In units of the logo's height, as are all places below. They are from its top left corner.
const WIDTH: f32 = 2.62;
const RADIUS: f32 = 0.085;

/// Each letter's spine, from its tail at 0 to its head at 1.
const LETTERS: [fn(f32) -> Vec2; 4] = [
    |t| vec2(0.48, 0.5) + Vec2::from_angle(TAU * (0.12 + 0.75 * t)) * 0.39,
    |t| vec2(1.27, 0.61) + Vec2::from_angle(TAU * (-0.1 + 0.86 * t)) * 0.28,
    |t| vec2(1.86 + 0.02 * (t * TAU).sin(), 0.9 - 0.46 * t),
    |t| vec2(2.19 + 0.33 * (1.0 - t * 2.2).max(0.0).powi(3), 0.9 - 0.79 * t * t.sqrt().sqrt()),
];
const APPLE: Vec2 = vec2(1.86, 0.16);

/// Draws the logo with its snakes `grown` from 0 to 1.
pub fn show(ui: &mut Ui, theme: &Theme, height: f32, grown: f32) {
    let size = egui::vec2(WIDTH, 1.0) * height;
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, "Coil"));
    let bends = (height.sqrt() * 2.6) as u8;
    let place = |at: Vec2| vec2(at.x - WIDTH / 2.0, 0.5 - at.y);
    paint(ui, theme, rect, height, |pen| {
        for (letter, colour) in LETTERS.into_iter().zip(SnakeColour::ALL) {
            let spine: Vec<_> = (0..=bends)
                .map(|bend| place(letter(grown.max(0.02) * f32::from(bend) / f32::from(bends))))
                .collect();
            let (head, body) = (spine[spine.len() - 1], theme.body(colour));
            let gaze = (head - spine[spine.len() - 2]).normalize() * RADIUS;
            pen.line(&spine, 2.0 * RADIUS, body);
            pen.disc(head, 1.22 * RADIUS, body);
            for side in [gaze.perp(), -gaze.perp()] {
                pen.disc(head + gaze * 0.2 + side * 0.6, RADIUS * 0.47, Paint(Srgba::WHITE));
                pen.disc(head + gaze * 0.36 + side * 0.58, RADIUS * 0.25, Paint(Srgba::BLACK));
            }
        }
        pen.disc(place(APPLE), RADIUS * 1.15, theme.food);
        let stalk = [vec2(0.005, -0.085), vec2(0.055, -0.135)].map(|end| place(APPLE + end));
        pen.line(&stalk, RADIUS * 0.45, theme.leaf);
    });
}
