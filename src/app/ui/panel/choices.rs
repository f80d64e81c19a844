//! The choices for the next round: mode, map and clock.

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
use crate::app::ui::Game;
use crate::app::ui::widgets::{self, chips, field};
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
    for (name, value) in [("Mode", mode), ("Map", game.round.map().name()), ("Speed", &speed)] {
        field(ui, name, |ui| widgets::cropped(ui, value));
    }
}

pub fn mode_and_map(
    InMut(ui): InMut<Ui>,
    mut settings: ResMut<Settings>,
    chosen: Res<ChosenMap>,
    mut commands: Commands,
) {
    let [single, two_player, versus, watch] = MODES;
    if chips(ui, &mut settings.mode, [single, two_player])
        | chips(ui, &mut settings.mode, [versus, watch])
    {
        commands.trigger(Action::ApplySetup);
    }
    let map = chosen.map();
    let [button] = field(ui, "Map", |ui| widgets::row(ui, [widgets::keyed(map.name(), "Change…")]));
    if button.clicked() {
        commands.trigger(Action::Open(Dialog::Maps));
    }
}

pub fn clock(InMut(ui): InMut<Ui>, mut settings: ResMut<Settings>) {
    let mut seconds = settings.clock_seconds();
    let timed = if seconds == 0 { RuleChoices::SECONDS } else { seconds };
    let choices = [(timed, &*widgets::minutes(timed.into())), (0, "Endless")];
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
