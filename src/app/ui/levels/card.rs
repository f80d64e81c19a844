//! The card before a level: its goal, its hint, and what each star takes.

use bevy::prelude::*;
use bevy_egui::egui::{self, Button, RichText, Ui};

use super::{achievement, exit_title, place_title, stars, title};
use crate::app::actions::Action;
use crate::app::campaign::{LevelResult, ShowMe};
use crate::app::settings::Control;
use crate::app::state::Dialog;
use crate::app::ui::{Game, board_card, focus, icons, widgets};
use crate::level::Stars;
use crate::rules::{Contact, TwistKind};

const WIDTH: f32 = 320.0;

pub fn show(
    InMut(ui): InMut<Ui>,
    game: Game,
    (result, dialog): (Res<LevelResult>, Res<State<Dialog>>),
    mut commands: Commands,
) {
    let Some(level) = game.info.level().filter(|_| **dialog == Dialog::LevelCard) else { return };
    board_card::show(ui, "level card", game.round.map().size(), |ui| {
        ui.set_width(WIDTH);
        let best =
            result.best().map(|best| (best.stars, achievement(best, level.ranks_by_score())));
        widgets::sides(
            ui,
            |ui| _ = widgets::cropped(ui, RichText::new(place_title(&level.place)).weak()),
            |ui| {
                if let Some((stars, best)) = best {
                    ui.weak(best);
                    ui.label(stars::row(&game.theme, stars, 15.0));
                }
            },
        );
        widgets::cropped(ui, RichText::new(title(level)).size(28.0));
        if !level.hint.is_empty() {
            ui.label(RichText::new(&level.hint).color(game.theme.accent.ui()));
        }
        ui.separator();
        stars::requirements(ui, &game.theme, level, Stars::MOST);
        let twists = level.rules.twists.without(TwistKind::GOAL);
        if !twists.is_empty() || level.seats() > 1 {
            ui.separator();
        }
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            twists.for_each(|twist| icons::twist_line(ui, &game.theme, twist));
            opponents(ui, &game);
        });
        ui.add_space(4.0);
        let play = widgets::wide(ui, widgets::primary(ui, "Play", &game.key(Control::Start)));
        focus::start_on(&play);
        if play.clicked() {
            commands.trigger(Action::Confirm);
        }
        let [show, exit] = widgets::row(
            ui,
            [Button::new("Show me"), widgets::keyed(exit_title(level), focus::back_key(ui))],
        );
        if show.clicked() {
            commands.trigger(ShowMe);
        } else if exit.clicked() {
            commands.trigger(Action::Back);
        }
    });
}

fn opponents(ui: &mut Ui, game: &Game) {
    if game.round.snakes().len() == 1 {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
        game.round.seats().skip(1).for_each(|seat| widgets::swatch(ui, &game.theme, seat));
        let names: Vec<_> = game.round.seats().skip(1).map(|seat| game.name(seat)).collect();
        let who = if names.len() > 2 {
            format!("{} computers", names.len())
        } else {
            names.join(" and ")
        };
        let contact = match game.round.rules().contact {
            Contact::Pass => "you pass through each other",
            Contact::Solid => "a crash is fatal",
        };
        ui.label(RichText::new(format!("Against {who}: {contact}")).size(13.0));
    });
}
