//! How fast the snakes move: presets for people, and a free slider while nobody steers.

use bevy::prelude::*;
use bevy_egui::egui::{ComboBox, Slider, Ui};

use crate::app::actions::Action;
use crate::app::controls::KeyLabels;
use crate::app::play::{Round, RoundInfo, SetPace, Speed};
use crate::app::settings::Control;
use crate::app::settings::{Pace, Settings};
use crate::app::state::Screen;
use crate::app::ui::widgets::{self, field};

/// In milliseconds a step.
const PRESETS: [(u32, &str); 5] =
    [(220, "Relaxed"), (170, "Gentle"), (130, "Normal"), (95, "Quick"), (65, "Frantic")];
/// The slider's stops, in milliseconds a step.
const STOPS: [u32; 12] = [1000, 500, 250, 130, 64, 32, 16, 8, 4, 2, 1, Pace::FLAT_OUT.0];

pub fn preset_title(step_ms: u32) -> String {
    let preset = PRESETS.iter().find(|preset| preset.0 == step_ms);
    format!("{} ({step_ms} ms)", preset.map_or("Custom", |preset| preset.1))
}

pub fn rate(pace: Pace) -> String {
    match pace.0 {
        0 => "flat out".into(),
        step_ms @ 667.. => format!("{} s a step", f64::from(step_ms) / 1000.0),
        step_ms => format!("{:.0} steps a second", 1000.0 / f64::from(step_ms)),
    }
}

pub fn playing(InMut(ui): InMut<Ui>, mut settings: ResMut<Settings>, round: Res<Round>) {
    if settings.setup().humans() == 0 || !(round.has_playing_human() || round.outcome().is_some()) {
        return;
    }
    field(ui, "Speed", |ui| {
        ComboBox::from_id_salt("speed").selected_text(preset_title(settings.step_ms)).show_ui(
            ui,
            |ui| {
                for (step_ms, _) in PRESETS {
                    ui.selectable_value(&mut settings.step_ms, step_ms, preset_title(step_ms));
                }
            },
        )
    });
}

pub fn watching(
    InMut(ui): InMut<Ui>,
    (round, info, screen): (Res<Round>, Res<RoundInfo>, Res<State<Screen>>),
    (speed, settings): (Speed, Res<Settings>),
    labels: Res<KeyLabels>,
    mut commands: Commands,
) {
    let in_play = **screen == Screen::Play;
    if in_play && (round.has_playing_human() || (info.has_human() && round.outcome().is_some())) {
        return;
    }
    let pace = speed.pace();
    let text = format!("Speed: {}", rate(pace));
    let key = labels.first(&settings.keys, Control::Step);
    if widgets::sides(
        ui,
        |ui| _ = ui.weak(text),
        |ui| in_play && ui.add(widgets::keyed("Step", &key)).clicked(),
    ) {
        commands.trigger(Action::SingleStep);
    }
    let mut stop = STOPS.iter().take_while(|&&step_ms| step_ms > pace.0).count();
    ui.spacing_mut().slider_width = ui.available_width();
    if ui.add(Slider::new(&mut stop, 0..=STOPS.len() - 1).show_value(false)).changed() {
        commands.trigger(SetPace(Pace(STOPS[stop])));
    }
}
