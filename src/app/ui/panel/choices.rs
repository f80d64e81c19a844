//! The choices for the next round: mode, game, map, twists and clock.

use bevy::prelude::*;
use bevy_egui::egui::{Button, RichText, Ui};

use super::speed;
use crate::app::actions::Action;
use crate::app::controls::KeyLabels;
use crate::app::maps::ChosenMap;
use crate::app::play::{Choices, NewRound, Round, RoundInfo, Speed};
use crate::app::settings::Control;
use crate::app::settings::{Mode, Settings};
use crate::app::state::{Dialog, Phase};
use crate::app::text::capitalised;
use crate::app::theme::Theme;
use crate::app::ui::widgets::{self, chips, field};
use crate::app::ui::{Game, game_cards};
use crate::clock::minutes;
use crate::rules::RuleChoices;

pub const MODES: [(Mode, &str); 4] = [
    (Mode::Single, "Single"),
    (Mode::TwoPlayer, "Two-player"),
    (Mode::Versus, "Versus AI"),
    (Mode::Watch, "Watch AI"),
];

/// A round keeps its rules, so a change in mid-round has to wait for a restart.
pub fn pending(
    InMut(ui): InMut<Ui>,
    choices: Choices,
    (round, info): (Res<Round>, Res<RoundInfo>),
    phase: Res<State<Phase>>,
    mut commands: Commands,
) {
    if phase.is_mid_round()
        && choices.differ_from(&round, &info)
        && widgets::row(ui, [Button::new("Restart to apply").selected(true)])[0].clicked()
    {
        commands.trigger(NewRound);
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

pub fn mode_game_and_map(
    InMut(ui): InMut<Ui>,
    mut settings: ResMut<Settings>,
    (chosen, theme): (Res<ChosenMap>, Res<Theme>),
    mut commands: Commands,
) {
    let [single, two_player, versus, watch] = MODES;
    if chips(ui, &mut settings.mode, [single, two_player])
        | chips(ui, &mut settings.mode, [versus, watch])
        | game_cards::grid(ui, &theme, &mut settings)
        | variants(ui, &mut settings)
    {
        commands.trigger(Action::ApplySetup);
    }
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
fn variants(ui: &mut Ui, settings: &mut Settings) -> bool {
    let Some(&[a, b, c]) = settings.game().map(|game| &game.variants[..]) else { return false };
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
