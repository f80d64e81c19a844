//! A small picture for each twist.

use bevy::prelude::*;
use bevy_egui::egui::{self, Response, Sense, Ui};

use super::painting::paint;
use super::widgets;
use crate::app::theme::Theme;
use crate::app::view::{Pen, Shape, draw_pair_mark};
use crate::rules::{Item, Seat, Twist, TwistKind};

const SIDE: f32 = 22.0;

/// A square of that side, with what `draw` makes of one cell in it.
pub fn icon(ui: &mut Ui, theme: &Theme, side: f32, draw: impl FnOnce(&mut Pen)) -> Response {
    let (rect, response) = ui.allocate_exact_size(egui::Vec2::splat(side), Sense::hover());
    paint(ui, theme, rect, side, draw);
    response
}

pub fn twist(ui: &mut Ui, theme: &Theme, kind: TwistKind) -> Response {
    icon(ui, theme, SIDE, |pen| draw(pen, kind))
}

/// A twist's icon and its rule, on one line.
pub fn twist_line(ui: &mut Ui, theme: &Theme, shown: Twist) {
    ui.horizontal(|ui| {
        twist(ui, theme, shown.kind());
        widgets::cropped(ui, egui::RichText::new(rule(theme, shown)).size(13.0));
    });
}

/// A twist's rule, with the name of the food that is on the board.
pub fn rule(theme: &Theme, twist: Twist) -> String {
    theme.look.map_or(twist.describe(), |look| look.reword(&twist.describe()))
}

fn draw(pen: &mut Pen, kind: TwistKind) {
    let theme = pen.theme;
    let (ink, snake) = (theme.text, theme.snake(Seat::FIRST));
    match kind {
        TwistKind::BONUS => pen.at(Vec2::ZERO, 0.9).item(Item::GOLDEN_APPLE),
        TwistKind::SCISSORS => pen.item(Item::SCISSORS),
        TwistKind::POISON => pen.item(Item::TOADSTOOL),
        TwistKind::SPEED_UP => {
            [0.0, 0.38].into_iter().for_each(|x| pen.arrowhead([x, 0.0], Vec2::X, 0.28, ink));
        }
        TwistKind::WALLS => {
            for at in [[-0.24, -0.24], [0.24, -0.24], [0.0, 0.24]] {
                pen.at(at, 0.46).wall();
            }
        }
        TwistKind::CLOSING => {
            pen.add(Shape::square(Vec2::ZERO, 0.48, 0.1).hollow(0.11), theme.wall);
            for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                pen.arrowhead(way * -0.13, way, 0.12, theme.danger);
            }
        }
        TwistKind::TRAILS => {
            let path = [
                [0.36, -0.36],
                [-0.36, -0.36],
                [-0.36, 0.34],
                [0.34, 0.34],
                [0.34, 0.0],
                [0.0, 0.0],
            ];
            pen.line(&path, 0.14, snake);
            pen.disc(Vec2::ZERO, 0.15, snake);
        }
        TwistKind::FLIP => {
            for way in [1.0, -1.0] {
                pen.line(&[[-0.36, 0.22 * way], [0.36, 0.22 * way]], 0.1, ink);
                pen.arrowhead([0.4 * way, 0.22 * way], Vec2::X * way, 0.17, ink);
            }
        }
        TwistKind::GAPS => {
            pen.line(&[[-0.3, -0.3], [0.3, 0.3]], 0.06, snake);
            [-0.32, 0.0, 0.32].into_iter().for_each(|at| pen.disc([at, at], 0.16, snake));
        }
        TwistKind::WARP => {
            for at in [[-0.21, -0.21], [0.21, 0.21]] {
                let mut pen = pen.at(at, 0.45);
                draw_pair_mark(&mut pen, 0);
                pen.item(Item::APPLE);
            }
        }
        TwistKind::RUNAWAY => {
            let mut pen = pen.at([0.0, -0.05], 0.82);
            pen.wings(0.8);
            pen.item(Item::APPLE);
        }
        TwistKind::FEAST => {
            for at in [[-0.24, -0.22], [0.26, -0.22], [0.0, 0.22]] {
                pen.at(at, 0.7).item(Item::LEFTOVER);
            }
        }
        TwistKind::DARK => {
            // A crescent, of discs that shrink toward its tips.
            for along in (-16..=16).map(|disc| disc as f32 / 16.0) {
                let radius = 0.15 - 0.13 * along * along;
                pen.disc(Vec2::from_angle(3.8 + 2.1 * along) * (0.42 - radius), radius, ink);
            }
        }
        TwistKind::LIVES => pen.heart(theme.danger),
        TwistKind::GOAL => pen.flag(),
        _ => pen.item(Item::APPLE),
    }
}
