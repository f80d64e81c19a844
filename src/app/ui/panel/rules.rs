//! The rules of the next round.

use bevy::prelude::*;
use bevy_egui::egui::{DragValue, Ui};

use crate::app::maps::ChosenMap;
use crate::app::settings::Settings;
use crate::app::ui::widgets::{chips, field, number};
use crate::rules::{Contact, RuleChoices, Rules};

pub fn show(InMut(ui): InMut<Ui>, mut settings: ResMut<Settings>, chosen: Res<ChosenMap>) {
    let (rules, map) = (&mut settings.setup_mut().rules, chosen.map());
    let contacts = [(None, "Auto"), (Some(Contact::Pass), "Pass"), (Some(Contact::Solid), "Solid")];
    field(ui, "Contact", |ui| chips(ui, &mut rules.contact, contacts));
    ui.small("Snakes pass through each other, or are solid. Auto is solid for three or more.");

    // A value that another map allowed is kept until the player changes it.
    let slow =
        |value, range| DragValue::new(value).range(range).clamp_existing_to_range(false).speed(0.1);
    let or_auto = |food: f64, _| if food == 0.0 { "Auto".into() } else { food.to_string() };
    let mut food = rules.food.unwrap_or(0);
    field(ui, "Food", |ui| {
        ui.add(number(slow(&mut food, 0..=map.floor()).custom_formatter(or_auto)))
    });
    let length = slow(rules.length.get_or_insert(Rules::LENGTH), 1..=Rules::longest_start(map));
    field(ui, "Length", |ui| ui.add(number(length.suffix(" at the start"))));
    rules.food = (food > 0).then_some(food);

    let mut seconds = settings.clock_seconds();
    let clock = DragValue::new(&mut seconds).range(0..=RuleChoices::MAX_SECONDS).suffix(" s");
    if field(ui, "Round", |ui| ui.add(number(clock))).changed() {
        settings.set_clock_seconds(seconds);
    }
}
