//! Rebinding: a button for each key, which then takes the next key pressed.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Grid, RichText, Ui};

use crate::app::actions::HumanId;
use crate::app::controls::{KeyLabels, Rebinding};
use crate::app::settings::Settings;
use crate::app::settings::{Bindings, Control, Steering};
use crate::app::ui::widgets;
use crate::grid::Direction;

pub fn show(
    InMut(ui): InMut<Ui>,
    mut settings: ResMut<Settings>,
    labels: Res<KeyLabels>,
    mut rebinding: ResMut<Rebinding>,
) {
    let advice = match (rebinding.replacing, rebinding.clash) {
        (Some(_), _) => RichText::new("Press the new key, or Esc to keep the old one."),
        (None, Some(other)) => {
            RichText::new(format!("That key was taken, so {} now has another.", other.title()))
                .color(ui.visuals().error_fg_color)
        }
        (None, None) => RichText::new("Pick a key to change it.").weak(),
    };
    if widgets::sides(ui, |ui| _ = ui.label(advice), |ui| ui.button("Usual keys")).clicked() {
        (settings.keys, *rebinding) = (Bindings::default(), default());
    }
    let keys = settings.keys.clone();
    let mut keys_of = |ui: &mut Ui, control| {
        ui.horizontal(|ui| {
            for &key in keys.keys(control) {
                let waiting = rebinding.replacing == Some(key);
                if ui
                    .add_sized([44.0, 24.0], Button::new(labels.of(key)).selected(waiting))
                    .clicked()
                {
                    *rebinding = Rebinding { replacing: (!waiting).then_some(key), clash: None };
                }
            }
        });
    };
    let directions = [Direction::Up, Direction::Left, Direction::Down, Direction::Right];
    Grid::new("steering").min_col_width(76.0).spacing([16.0, 6.0]).show(ui, |ui| {
        ui.label("");
        directions.iter().for_each(|direction| _ = ui.weak(format!("{direction:?}")));
        ui.end_row();
        for human in HumanId::all() {
            ui.weak(human.to_string());
            let steering = settings.person(human).steering;
            for direction in directions {
                ui.add_enabled_ui(steering.uses(direction), |ui| {
                    keys_of(ui, Control::Steer(human, direction))
                });
            }
            let mut has_two = steering == Steering::TwoKeys;
            let two_keys = ui.checkbox(&mut has_two, "Two keys");
            if two_keys.on_hover_text("They turn the snake to its left and right").changed() {
                settings.person_mut(human).steering =
                    if has_two { Steering::TwoKeys } else { Steering::FourKeys };
            }
            ui.end_row();
        }
    });
    ui.separator();
    let others: Vec<_> =
        settings.keys.controls().filter(|control| !matches!(control, Control::Steer(..))).collect();
    Grid::new("others").min_col_width(76.0).spacing([16.0, 6.0]).show(ui, |ui| {
        for line in others.chunks(3) {
            for &control in line {
                ui.weak(control.title());
                keys_of(ui, control);
            }
            ui.end_row();
        }
    });
}
