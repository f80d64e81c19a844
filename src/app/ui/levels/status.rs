//! A level's part of the panel: what it is, which stars are still in reach, and its buttons.

use bevy::prelude::*;
use bevy_egui::egui::{Button, RichText, Ui};

use super::{achievement, exit_title, place_title, stars, title};
use crate::app::campaign::{LeaveLevel, LevelResult, ShowMe};
use crate::app::play::NewRound;
use crate::app::settings::Control;
use crate::app::ui::{Game, widgets};

pub fn show(InMut(ui): InMut<Ui>, game: Game, result: Res<LevelResult>) {
    let Some(level) = game.info.level() else { return };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        widgets::cropped(ui, RichText::new(place_title(&level.place)).small().weak());
        widgets::cropped(ui, RichText::new(title(level)).size(19.0));
    });
    stars::requirements(ui, &game.theme, level, level.stars_in_reach(&game.round));
    if game.info.is_demonstration() {
        ui.label(
            RichText::new("The computer is playing. The line is its plan.")
                .color(game.theme.accent.ui()),
        );
    } else if !game.info.earns_stars {
        ui.label(RichText::new("This round earns no stars.").color(game.theme.danger.ui()));
    } else if let Some(best) = result.best() {
        ui.horizontal(|ui| {
            ui.weak(format!("Best: {}", achievement(best, level.ranks_by_score())));
            ui.label(stars::row(&game.theme, best.stars, 14.5));
        });
    }
    ui.weak(&level.hint);
}

pub fn buttons(InMut(ui): InMut<Ui>, game: Game, mut commands: Commands) {
    let Some(level) = game.info.level() else { return };
    let is_shown = game.info.is_demonstration();
    let turn = widgets::keyed("My turn", &game.key(Control::Start));
    let first = if is_shown { turn } else { Button::new("Show me") };
    let [first, exit] = widgets::row(ui, [first, Button::new(exit_title(level))]);
    if first.clicked() && is_shown {
        commands.trigger(NewRound);
    } else if first.clicked() {
        commands.trigger(ShowMe);
    } else if exit.clicked() {
        commands.trigger(LeaveLevel);
    }
}
