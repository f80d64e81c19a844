//! The twists of the round on the board, and their timers.

use bevy::prelude::*;
use bevy_egui::egui::{RichText, Ui};

use crate::app::ui::{Game, icons, widgets};
use crate::rules::{Item, Twist, TwistKind, Twists};

const LINE_HEIGHT: f32 = 22.0;

pub fn show(InMut(ui): InMut<Ui>, game: Game) {
    // A level's own lines give its goal, and the hearts its lives.
    let twists = game.info.level().map_or(game.round.rules().twists, |level| level.own_twists());
    if twists.is_empty() {
        return;
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().interact_size.y = LINE_HEIGHT;
        if twists.count() as f32 * (LINE_HEIGHT + 1.0) > ui.available_height() {
            return icons_only(ui, &game, twists);
        }
        for twist in twists {
            match status(&game, twist) {
                Some(status) => {
                    ui.horizontal(|ui| {
                        icons::twist(ui, &game.theme, twist.kind());
                        widgets::cropped(ui, RichText::new(status).color(game.theme.accent.ui()));
                    });
                }
                None => icons::twist_line(ui, &game.theme, twist),
            }
        }
    });
}

/// With no room for a line each, they share one with the last timer among them.
fn icons_only(ui: &mut Ui, game: &Game, twists: Twists) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for twist in twists {
            icons::twist(ui, &game.theme, twist.kind())
                .on_hover_text(icons::rule(&game.theme, twist));
        }
        if let Some(status) = twists.filter_map(|twist| status(game, twist)).last() {
            widgets::cropped(ui, RichText::new(status).color(game.theme.accent.ui()));
        }
    });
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
