//! The twists of the round on the board, and their timers.

use bevy::prelude::*;
use bevy_egui::egui::{RichText, Ui};

use crate::app::ui::{Game, icons, widgets};
use crate::rules::{Item, Twist, TwistKind};

/// With more twists than this, they share a row of icons and only their timers get lines.
const MOST_LINES: usize = 4;
const LINE_HEIGHT: f32 = 22.0;
/// They do so too if their lines would leave the panel less height than this.
const ROOM_BELOW: f32 = 200.0;

pub fn show(InMut(ui): InMut<Ui>, game: Game) {
    // A level's own lines give its goal, and the hearts its lives.
    let twists = game.info.level().map_or(game.round.rules().twists, |level| level.own_twists());
    if twists.is_empty() {
        return;
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().interact_size.y = LINE_HEIGHT;
        let room = (ui.available_height() - ROOM_BELOW) / LINE_HEIGHT;
        let is_crowded = twists.count() > (room as usize).clamp(1, MOST_LINES);
        if is_crowded {
            ui.horizontal_wrapped(|ui| {
                for twist in twists {
                    icons::twist(ui, &game.theme, twist.kind())
                        .on_hover_text(icons::rule(&game.theme, twist));
                }
            });
        }
        for twist in twists {
            match status(&game, twist) {
                Some(status) if !is_crowded || is_lasting(twist) => {
                    ui.horizontal(|ui| {
                        icons::twist(ui, &game.theme, twist.kind());
                        widgets::cropped(ui, RichText::new(status).color(game.theme.accent.ui()));
                    });
                }
                _ if is_crowded => {}
                _ => icons::twist_line(ui, &game.theme, twist),
            }
        }
    });
}

/// A line that came and went would make the buttons below it jump.
fn is_lasting(twist: Twist) -> bool {
    matches!(twist.kind(), TwistKind::SPEED_UP | TwistKind::CLOSING)
}

/// What a twist is up to, if there is more to say than its rule.
fn status(game: &Game, twist: Twist) -> Option<String> {
    let round = &game.round;
    let seconds =
        |steps| game.info.duration(steps).mul_f64(round.step_share()).as_secs_f64().ceil();
    let timed = |item| {
        let mut cells = round.timed_items().filter(|&cell| round.item_at(cell) == Some(item));
        let cell = cells.next()?;
        Some((round.points_at(cell, 1), seconds(round.timer(cell)?.steps_left)))
    };
    match twist.kind() {
        _ if round.steps() == 0 || round.outcome().is_some() => None,
        TwistKind::BONUS => timed(Item::GOLDEN_APPLE)
            .map(|(points, left)| format!("{points} points: {left} s left")),
        TwistKind::SCISSORS => {
            timed(Item::SCISSORS).map(|(_, left)| format!("Scissors: {left} s left"))
        }
        TwistKind::SPEED_UP => Some(format!("Speed ×{:.2}", 1.0 / round.step_share())),
        TwistKind::CLOSING => {
            Some(match round.has_rings_left().then(|| round.steps_until_ring()) {
                Some(steps) => format!("The walls close in {} s", seconds(steps)),
                None => "The walls have stopped".into(),
            })
        }
        _ => None,
    }
}
