//! The choices for the next round: mode, game, map, twists and clock.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Checkbox, Response, RichText, Sense, Ui, vec2};

use super::speed;
use crate::app::actions::Action;
use crate::app::controls::KeyLabels;
use crate::app::maps::ChosenMap;
use crate::app::play::{Choices, LeaveRound, NewRound, RoundInfo, Speed};
use crate::app::settings::Control;
use crate::app::settings::{FirstTo, Mode, Settings};
use crate::app::state::{Destination, Dialog, Phase, Screen};
use crate::app::text::capitalised;
use crate::app::theme::Theme;
use crate::app::ui::widgets::{self, chips, field};
use crate::app::ui::{Game, game_cards};
use crate::clock::minutes;
use crate::rules::{RuleChoices, Twist};

pub const MODES: [(Mode, &str); 4] = [
    (Mode::Single, "Single"),
    (Mode::TwoPlayer, "Two-player"),
    (Mode::Versus, "Versus AI"),
    (Mode::Watch, "Watch AI"),
];

/// A round keeps its rules, so a change in mid-round has to wait for a restart. With no such
/// change, this leads to where people get ready, or from a round of computers to a race.
pub fn pending_or_players(
    InMut(ui): InMut<Ui>,
    (choices, settings): (Choices, Res<Settings>),
    (info, phase): (Res<RoundInfo>, Res<State<Phase>>),
    mut commands: Commands,
) {
    let is_pending = phase.is_mid_round() && choices.differ_from(&info);
    let (text, screen) = match settings.setup().humans() {
        0 => ("AI race…", Screen::Race),
        _ => ("Players…", Screen::Lobby),
    };
    let button = Button::new(if is_pending { "Restart to apply" } else { text });
    let [button] = widgets::row(ui, [button.selected(is_pending)]);
    if button.clicked() && is_pending {
        commands.trigger(NewRound);
    } else if button.clicked() {
        commands.trigger(LeaveRound(Destination::Menu(screen)));
    }
}

/// The main choices in words, for when their controls are out of sight.
pub fn summary(InMut(ui): InMut<Ui>, game: Game, speed: Speed) {
    let pace = speed.pace();
    let mode = MODES.iter().find(|(mode, _)| *mode == game.settings.mode).map_or("", |mode| mode.1);
    let speed = if game.round.has_playing_human() {
        speed::preset_title(pace.0)
    } else {
        speed::rate(pace)
    };
    let title = game.settings.game().map_or("Custom", |chosen| &chosen.title);
    for (name, value) in
        [("Mode", mode), ("Game", title), ("Map", game.round.map().name()), ("Speed", &speed)]
    {
        field(ui, name, |ui| widgets::cropped(ui, value));
    }
}

/// A row of modes. One with several players leads to where they get ready. Says whether another
/// was picked.
pub fn modes<const N: usize>(
    ui: &mut Ui,
    settings: &mut Settings,
    modes: [(Mode, &str); N],
    commands: &mut Commands,
) -> bool {
    let buttons = modes.map(|(mode, text)| Button::new(text).selected(mode == settings.mode));
    let picked = widgets::row(ui, buttons).iter().position(Response::clicked);
    let Some((mode, _)) = picked.map(|index| modes[index]) else { return false };
    if mode.has_lobby() {
        commands.trigger(LeaveRound(Destination::Menu(Screen::Lobby)));
    }
    std::mem::replace(&mut settings.mode, mode) != mode
}

pub fn mode_and_game(
    InMut(ui): InMut<Ui>,
    mut settings: ResMut<Settings>,
    theme: Res<Theme>,
    mut commands: Commands,
) {
    let [single, two_player, versus, watch] = MODES;
    let has_new_mode = modes(ui, &mut settings, [single, two_player], &mut commands)
        | modes(ui, &mut settings, [versus, watch], &mut commands);
    let (mut is_changed, described) = game_cards::grid(ui, &theme, &mut settings);
    let (line, _) = ui.allocate_exact_size(vec2(ui.available_width(), 26.0), Sense::hover());
    let ui = &mut widgets::within(ui, line);
    match described.map(|game| &game.variants[..]) {
        Some(&[a, b, c]) if described == settings.game() => {
            is_changed |= variants(ui, [a, b, c], &mut settings)
        }
        _ => {
            let summary = described.map_or("Custom rules", |game| &game.summary);
            ui.horizontal(|ui| widgets::cropped(ui, RichText::new(summary).size(13.0).weak()));
        }
    }
    if is_changed || (has_new_mode && !settings.mode.has_lobby()) {
        commands.trigger(Action::ApplySetup);
    }
}

pub fn first_to(InMut(ui): InMut<Ui>, mut settings: ResMut<Settings>) {
    let setup = settings.setup_mut();
    let choices =
        [(FirstTo::One, "1"), (FirstTo::Three, "3"), (FirstTo::Five, "5"), (FirstTo::Ten, "10")];
    ui.add_enabled_ui(setup.seats.len() > 1, |ui| {
        field(ui, "First to", |ui| chips(ui, &mut setup.first_to, choices));
    });
}

pub fn rotate_maps(InMut(ui): InMut<Ui>, mut settings: ResMut<Settings>) {
    let setup = settings.setup_mut();
    let is_match = setup.seats.len() > 1 && setup.first_to != FirstTo::One;
    ui.add_enabled(is_match, Checkbox::new(&mut setup.rotate_maps, "Rotate maps"));
}

pub fn map(InMut(ui): InMut<Ui>, chosen: Res<ChosenMap>, mut commands: Commands) {
    let map = chosen.map();
    let [button] = field(ui, "Map", |ui| widgets::row(ui, [widgets::keyed(map.name(), "Change…")]));
    if button.clicked() {
        commands.trigger(Action::Open(Dialog::Maps));
    }
}

pub fn twists(InMut(ui): InMut<Ui>, settings: Res<Settings>, mut commands: Commands) {
    let text = match settings.setup().rules.twist_set().count() {
        0 => "None".into(),
        count => format!("{count} on"),
    };
    let [button] = field(ui, "Twists", |ui| widgets::row(ui, [widgets::keyed(&text, "Change…")]));
    if button.clicked() {
        commands.trigger(Action::Open(Dialog::Twists));
    }
}

/// The settings that the chosen game offers, such as Sprint's goals. Says whether one was picked.
fn variants(ui: &mut Ui, [a, b, c]: [Twist; 3], settings: &mut Settings) -> bool {
    let rules = &mut settings.setup_mut().rules;
    let mut chosen = rules.twist_set().get(a.kind()).unwrap_or(a);
    let numbers = [a, b, c].map(|twist| (twist, twist.number().to_string()));
    let choices = numbers.each_ref().map(|(twist, text)| (*twist, text.as_str()));
    let is_picked = field(ui, &capitalised(a.kind().name()), |ui| chips(ui, &mut chosen, choices));
    if is_picked {
        rules.twists = rules.twist_set().with(chosen).into();
    }
    is_picked
}

pub fn clock(InMut(ui): InMut<Ui>, mut settings: ResMut<Settings>) {
    let mut seconds = settings.clock_seconds();
    let timed = if seconds == 0 { RuleChoices::SECONDS } else { seconds };
    let choices = [(timed, &*minutes(timed.into())), (0, "Endless")];
    if field(ui, "Clock", |ui| chips(ui, &mut seconds, choices)) {
        settings.set_clock_seconds(seconds);
    }
}

pub fn overlay(InMut(ui): InMut<Ui>, mut settings: ResMut<Settings>, labels: Res<KeyLabels>) {
    let key = labels.first(&settings.keys, Control::Overlay);
    widgets::sides(
        ui,
        |ui| _ = ui.checkbox(&mut settings.overlay, "See the AI think"),
        |ui| ui.label(RichText::new(format!("key {key}")).small().weak()),
    );
}
