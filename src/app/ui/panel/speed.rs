//! How fast the snakes move: presets for people, and a free slider while nobody steers.

use bevy::prelude::*;
use bevy_egui::egui::{ComboBox, RichText, Sense, Slider, Ui, vec2};

use crate::app::actions::Action;
use crate::app::play::{Round, RoundInfo, SetPace, Speed};
use crate::app::settings::Control;
use crate::app::settings::{Pace, Settings};
use crate::app::state::Screen;
use crate::app::ui::Game;
use crate::app::ui::widgets::{self, field};

/// In milliseconds a step.
const PRESETS: [(u32, &str); 5] =
    [(220, "Relaxed"), (170, "Gentle"), (130, "Normal"), (95, "Quick"), (65, "Frantic")];
/// The slider's stops, in milliseconds a step.
const STOPS: [u32; 12] = [1000, 500, 250, 130, 64, 32, 16, 8, 4, 2, 1, Pace::FLAT_OUT.0];
const SHORT_RATE_WIDTH: f32 = 52.0;

pub fn preset_title(step_ms: u32) -> String {
    let preset = PRESETS.iter().find(|preset| preset.0 == step_ms);
    format!("{} ({step_ms} ms)", preset.map_or("Custom", |preset| preset.1))
}

pub fn rate(pace: Pace) -> String {
    rate_in(pace, " s a step", " steps a second")
}

fn short_rate(pace: Pace) -> String {
    rate_in(pace, " s", "/s")
}

fn rate_in(pace: Pace, slow_unit: &str, fast_unit: &str) -> String {
    match pace.0 {
        0 => "flat out".into(),
        step_ms @ 667.. => format!("{}{slow_unit}", f64::from(step_ms) / 1000.0),
        step_ms => format!("{:.0}{fast_unit}", 1000.0 / f64::from(step_ms)),
    }
}

/// The speed of rounds with people in them.
pub fn preset(InMut(ui): InMut<Ui>, mut settings: ResMut<Settings>) {
    presets(ui, &mut settings.step_ms);
}

fn presets(ui: &mut Ui, chosen: &mut u32) {
    field(ui, "Speed", |ui| {
        let menu = ComboBox::from_id_salt("speed").selected_text(preset_title(*chosen));
        menu.show_ui(ui, |ui| {
            for (step_ms, _) in PRESETS {
                ui.selectable_value(chosen, step_ms, preset_title(step_ms));
            }
        })
    });
}

/// Whether the speed is the players' own, and not the watcher's.
fn is_for_people(round: &Round, info: &RoundInfo) -> bool {
    round.has_playing_human() || (info.has_human() && round.outcome().is_some())
}

/// The presets or the slider, in the same row.
pub fn choice(
    InMut(ui): InMut<Ui>,
    (round, info): (Res<Round>, Res<RoundInfo>),
    mut settings: ParamSet<(Speed, ResMut<Settings>)>,
    mut commands: Commands,
) {
    let (pace, is_for_people) = (settings.p0().pace(), is_for_people(&round, &info));
    let mut settings = settings.p1();
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 26.0), Sense::hover());
    let row = &mut widgets::within(ui, row);
    if is_for_people {
        presets(row, &mut settings.step_ms);
    } else if let Some(pace) = slider_field(row, pace) {
        commands.trigger(SetPace(pace));
    }
}

/// The slider between its name and its rate. Gives the pace that it was moved to.
pub fn slider_field(ui: &mut Ui, pace: Pace) -> Option<Pace> {
    field(ui, "Speed", |ui| {
        let moved_to = slider(ui, pace, ui.available_width() - SHORT_RATE_WIDTH);
        widgets::cropped(ui, RichText::new(short_rate(pace)).small());
        moved_to
    })
}

pub fn step(InMut(ui): InMut<Ui>, game: Game, mut commands: Commands) {
    let button = widgets::keyed("One step of the AI", &game.key(Control::Step));
    if widgets::row_if(ui, [(button, !is_for_people(&game.round, &game.info))])[0].clicked() {
        commands.trigger(Action::SingleStep);
    }
}

/// The slider and the step button, for a replay, a level or a trial while nobody steers.
pub fn watching(
    InMut(ui): InMut<Ui>,
    (game, speed, screen): (Game, Speed, Res<State<Screen>>),
    mut commands: Commands,
) {
    let in_play = **screen == Screen::Play;
    if in_play && is_for_people(&game.round, &game.info) {
        return;
    }
    let text = format!("Speed: {}", rate(speed.pace()));
    let step =
        |ui: &mut Ui| in_play && ui.add(widgets::keyed("Step", &game.key(Control::Step))).clicked();
    if widgets::sides(ui, |ui| _ = ui.weak(text), step) {
        commands.trigger(Action::SingleStep);
    }
    if let Some(pace) = slider(ui, speed.pace(), ui.available_width()) {
        commands.trigger(SetPace(pace));
    }
}

fn slider(ui: &mut Ui, pace: Pace, width: f32) -> Option<Pace> {
    let mut stop = STOPS.iter().take_while(|&&step_ms| step_ms > pace.0).count();
    ui.spacing_mut().slider_width = width.max(0.0);
    let slider = ui.add(Slider::new(&mut stop, 0..=STOPS.len() - 1).show_value(false));
    slider.changed().then(|| Pace(STOPS[stop]))
}
