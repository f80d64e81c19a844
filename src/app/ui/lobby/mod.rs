//! The screen where people join, name their snakes and choose what to play.

mod person_card;

use bevy::prelude::*;
use bevy_egui::egui::{self, Button, RichText, Sense, Ui, vec2};

use super::{Game, Show, focus, game_cards, panel, thumbnail, widgets};
use crate::app::actions::Action;
use crate::app::maps::ChosenMap;
use crate::app::matches::{Match, NewMatch};
use crate::app::settings::{Control, Settings};
use crate::app::state::Dialog;
use crate::app::theme::Theme;

const WIDTHS: (f32, f32) = (772.0, 1040.0);
/// Of the people's cards, which take the height that the rest leaves.
const CARD_HEIGHTS: (f32, f32) = (180.0, 230.0);
/// Of the rest, apart from the games' pictures, which grow with the width.
const REST_HEIGHT: f32 = 214.0;
const GAP: f32 = 8.0;
const PREVIEW_WIDTH: f32 = 124.0;
const ROTATE_WIDTH: f32 = 112.0;
/// The height of three rows of choices.
const CHOICES_HEIGHT: f32 = 3.0 * 26.0 + 2.0 * GAP;

pub fn show(ui: &mut Ui, world: &mut World) {
    if matches!(**world.resource::<State<Dialog>>(), Dialog::Maps | Dialog::Twists) {
        panel::frame(ui, world, panel::play);
        let room = ui.available_rect_before_wrap().shrink(24.0);
        return world.show(&mut widgets::within(ui, room), preview);
    }
    let room = ui.available_rect_before_wrap();
    let width = (room.width() - 28.0).clamp(WIDTHS.0, WIDTHS.1);
    let rest = REST_HEIGHT + width / 12.0;
    let height = (room.height() - 16.0 - rest).clamp(CARD_HEIGHTS.0, CARD_HEIGHTS.1);
    let all = egui::Rect::from_center_size(room.center(), vec2(width, height + rest));
    let ui = &mut widgets::within(ui, all);
    ui.set_clip_rect(room);
    ui.spacing_mut().item_spacing.y = GAP;
    world.show(ui, heading);
    let (cards, _) = ui.allocate_exact_size(vec2(width, height), Sense::hover());
    world.show(&mut widgets::within(ui, cards), person_card::row);
    world.show(ui, games);
    choices(ui, world);
    world.show(ui, buttons);
}

fn heading(InMut(ui): InMut<Ui>, mut commands: Commands) {
    let title = |ui: &mut Ui| {
        if ui.add(widgets::keyed("Back", focus::back_key(ui))).clicked() {
            commands.trigger(Action::Back);
        }
        ui.add_space(8.0);
        ui.heading("Get ready");
    };
    widgets::sides(ui, title, |ui| ui.weak("Press your keys, or a button on your pad"));
}

fn games(InMut(ui): InMut<Ui>, mut settings: ResMut<Settings>, theme: Res<Theme>) {
    game_cards::small_row(ui, &theme, &mut settings);
}

fn choices(ui: &mut Ui, world: &mut World) {
    let (all, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), CHOICES_HEIGHT), Sense::hover());
    let (picture, columns) = all.split_left_right_at_x(all.left() + PREVIEW_WIDTH);
    let (left, right) = columns.split_left_right_at_fraction(0.44);
    world.show(&mut widgets::within(ui, picture.with_max_x(picture.right() - 14.0)), preview);
    let ui_left = &mut widgets::within(ui, left.with_max_x(left.right() - 24.0));
    world.show(ui_left, panel::choices::map);
    world.show(ui_left, panel::choices::twists);
    world.show(ui_left, panel::speed::preset);
    let ui_right = &mut widgets::within(ui, right);
    let (row, _) = ui_right.allocate_exact_size(vec2(right.width(), 26.0), Sense::hover());
    let (wins, maps) = row.split_left_right_at_x(row.right() - ROTATE_WIDTH);
    world.show(
        &mut widgets::within(ui_right, wins.with_max_x(wins.right() - 8.0)),
        panel::choices::first_to,
    );
    world.show(&mut widgets::within(ui_right, maps), panel::choices::rotate_maps);
    world.show(ui_right, panel::seats::computers);
}

fn preview(InMut(ui): InMut<Ui>, chosen: Res<ChosenMap>, theme: Res<Theme>) {
    let (map, room) = (chosen.map(), ui.max_rect().shrink(1.0));
    thumbnail::paint(ui, room, map.sketch(), std::sync::Arc::as_ptr(map), &theme);
}

fn buttons(InMut(ui): InMut<Ui>, game: Game, tally: Res<Match>, mut commands: Commands) {
    let played = tally.of(&game.info).map_or(0, Match::rounds_played);
    let text = if played > 0 { format!("Start round {}", played + 1) } else { "Start".into() };
    let advice = match game.navigation.moved_in {
        Some(_) => format!("{} goes back to the snakes", focus::back_key(ui)),
        None => format!("Press {} to change names and choices", focus::enter_key(ui)),
    };
    let left = |ui: &mut Ui| _ = widgets::cropped(ui, RichText::new(advice).size(16.0));
    ui.spacing_mut().interact_size.y = 34.0;
    widgets::sides(ui, left, |ui| {
        let start =
            ui.add_sized([240.0, 34.0], widgets::primary(ui, &text, &game.key(Control::Start)));
        focus::start_on(&start);
        if start.clicked() {
            commands.trigger(Action::Confirm);
        }
        if played > 0 && ui.add(Button::new("New match")).clicked() {
            commands.trigger(NewMatch);
        }
    });
}
