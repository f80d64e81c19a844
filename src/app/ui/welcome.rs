//! The first screen: the campaign, the daily challenge and the player's levels, above free play.

use bevy::prelude::*;
use bevy_egui::egui::{
    self, Button, Rect, RichText, Sense, StrokeKind, Ui, WidgetInfo, WidgetType, vec2,
};

use super::levels::place_title;
use super::{Game, Show, focus, game_cards, logo, panel, widgets};
use crate::app::actions::Action;
use crate::app::campaign::{PlayerProgress, Today};
use crate::app::play::LeaveRound;
use crate::app::settings::{Control, Settings};
use crate::app::state::{Destination, Dialog, Screen};
use crate::app::theme::Theme;
use crate::app::welcome::{LitChoice, WelcomeChoice};
use crate::level::Stars;
use crate::store::packs::{Pack, Place};

const GROWING_SECONDS: f32 = 1.4;
const SIZE: egui::Vec2 = vec2(780.0, 470.0);
const CHOICE_HEIGHT: f32 = 74.0;
const MODES_WIDTH: f32 = 420.0;
const RACE_WIDTH: f32 = 110.0;
const ROW_HEIGHT: f32 = 32.0;
const LINKS_WIDTH: f32 = 360.0;

pub fn show(ui: &mut Ui, world: &mut World) {
    let middle = Rect::from_center_size(ui.available_rect_before_wrap().center(), SIZE);
    widgets::within(ui, middle).vertical_centered(|ui| {
        world.show(ui, title);
        ui.add_space(14.0);
        world.show(ui, level_choices);
        ui.add_space(12.0);
        world.show(ui, free_play);
        let bottom = ui.min_rect().bottom();
        let row = Rect::from_x_y_ranges(middle.x_range(), bottom - ROW_HEIGHT..=bottom);
        let race = row.with_min_x(row.right() - RACE_WIDTH);
        let play = row.with_min_x(row.left() + MODES_WIDTH + 20.0).with_max_x(race.left() - 20.0);
        world.show(&mut widgets::within(ui, play), play_button);
        world.show(&mut widgets::within(ui, race), race_button);
        ui.add_space(8.0);
        world.show(ui, links);
    });
}

fn title(InMut(ui): InMut<Ui>, game: Game, time: Res<Time<Real>>) {
    let age =
        if game.settings.reduced_motion { 1.0 } else { time.elapsed_secs() / GROWING_SECONDS };
    if age < 1.0 {
        ui.ctx().request_repaint();
    }
    logo::show(ui, &game.theme, 110.0, EaseFunction::CubicOut.sample_clamped(age));
}

fn level_choices(
    InMut(ui): InMut<Ui>,
    game: Game,
    (progress, today, mut lit): (Res<PlayerProgress>, Res<Today>, ResMut<LitChoice>),
    mut commands: Commands,
) {
    let campaign = Pack::campaign();
    let stars = progress.of(&campaign);
    let (earned, most) = (stars.total_stars(), campaign.entries.len() * usize::from(Stars::MOST));
    let next = &campaign.entries[stars.current()].key.name;
    let place = place_title(&Place::InPack(campaign.clone(), stars.current()));
    let first = if earned == 0 { "Start" } else { "Continue" };
    let daily = match (progress.best(&Place::Day(today.0)), progress.streak(today.0)) {
        (None, 0) => "A new one every day".into(),
        (None, days) => format!("Keep your {days}-day streak"),
        (Some(best), days) => format!("{} {days}-day streak", "★".repeat(best.stars.into())),
    };
    let choices = [
        (WelcomeChoice::Continue, 0.38, "Campaign", format!("{first}: {place}, {next}")),
        (WelcomeChoice::Worlds, 0.19, "World map", format!("★ {earned} / {most}")),
        (WelcomeChoice::Daily, 0.24, "Daily challenge", daily),
        (WelcomeChoice::Packs, 0.19, "Your levels", "Packs and maps".into()),
    ];
    let width = SIZE.x - (choices.len() - 1) as f32 * ui.spacing().item_spacing.x;
    ui.horizontal(|ui| {
        for (choice, share, title, details) in choices {
            let key = (lit.0 == choice).then(|| game.key(Control::Start));
            let card = choice_card(ui, &game.theme, width * share, title, &details, key);
            offer(&card, choice, &mut lit, &mut commands);
        }
    });
}

/// The choice that the focus was last on is lit.
fn offer(
    button: &egui::Response,
    choice: WelcomeChoice,
    lit: &mut LitChoice,
    commands: &mut Commands,
) {
    if focus::is_on(button) {
        lit.0 = choice;
    }
    if lit.0 == choice {
        focus::start_on(button);
    }
    if button.clicked() {
        commands.trigger(choice);
    }
}

/// The one that is lit has a `key`.
fn choice_card(
    ui: &mut Ui,
    theme: &Theme,
    width: f32,
    title: &str,
    details: &str,
    key: Option<String>,
) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width, CHOICE_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, title));
    let (fill, ink, weak_ink) = match key {
        Some(_) => (theme.accent.ui(), theme.on_accent, theme.on_accent),
        None => (ui.style().interact(&response).bg_fill, theme.text, theme.weak_text),
    };
    ui.painter().rect(rect, 10, fill, (1.0, theme.outline.ui()), StrokeKind::Inside);
    let ui = &mut widgets::within(ui, rect.shrink2(vec2(12.0, 11.0)));
    ui.spacing_mut().item_spacing.y = 3.0;
    widgets::cropped(ui, RichText::new(title).size(21.0).color(ink.ui()));
    let details = |ui: &mut Ui| {
        _ = widgets::cropped(ui, RichText::new(details).size(13.5).color(weak_ink.ui()))
    };
    widgets::sides(ui, details, |ui| {
        key.filter(|_| width > 200.0)
            .map(|key| ui.label(RichText::new(key).small().color(ink.ui())))
    });
    response
}

fn free_play(
    InMut(ui): InMut<Ui>,
    (mut settings, mut lit): (ResMut<Settings>, ResMut<LitChoice>),
    theme: Res<Theme>,
    mut commands: Commands,
) {
    widgets::sides(ui, |ui| _ = ui.weak("Or pick a game, and who plays it"), |_| {});
    let mut is_touched = game_cards::row(ui, &theme, &mut settings);
    let (row, _) = ui.allocate_exact_size(vec2(SIZE.x, ROW_HEIGHT), Sense::hover());
    let (modes, _) = row.split_left_right_at_x(row.left() + MODES_WIDTH);
    let modes = &mut widgets::within(ui, modes.shrink2(vec2(0.0, 3.0)));
    modes.visuals_mut().selection.bg_fill = theme.widget.toward(theme.accent, 0.25).ui();
    modes.visuals_mut().selection.stroke.color = theme.text.ui();
    is_touched |= panel::choices::modes(modes, &mut settings, panel::choices::MODES, &mut commands);
    if is_touched {
        lit.0 = WelcomeChoice::FreePlay;
    }
}

fn play_button(
    InMut(ui): InMut<Ui>,
    game: Game,
    mut lit: ResMut<LitChoice>,
    mut commands: Commands,
) {
    let play = match lit.0 {
        WelcomeChoice::FreePlay => widgets::primary(ui, "Play", &game.key(Control::Start)),
        _ => Button::new(RichText::new("Play").size(16.0)).right_text(""),
    };
    offer(&widgets::wide(ui, play), WelcomeChoice::FreePlay, &mut lit, &mut commands);
}

fn race_button(InMut(ui): InMut<Ui>, mut commands: Commands) {
    if widgets::wide(ui, Button::new("AI race")).clicked() {
        commands.trigger(LeaveRound(Destination::Menu(Screen::Race)));
    }
}

fn links(InMut(ui): InMut<Ui>, mut commands: Commands) {
    let rest = ui.available_rect_before_wrap();
    let ui = &mut widgets::within(ui, rest.shrink2(vec2(SIZE.x - LINKS_WIDTH, 0.0) / 2.0));
    let links = [
        ("Help", Action::Open(Dialog::Help)),
        ("Settings", Action::Open(Dialog::Settings)),
        ("Quit", Action::Quit),
    ];
    let buttons = links.map(|(text, action)| {
        (Button::new(RichText::new(text).weak()).frame_when_inactive(false), action)
    });
    panel::actions(ui, &mut commands, buttons);
}
