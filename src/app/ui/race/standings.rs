//! A race's ranking as it stands, which ends as its result, over the published record.

use bevy::prelude::*;
use bevy_egui::egui::{RichText, Ui};

use super::wording;
use crate::app::race::LiveRace;
use crate::app::text::{capitalised, grouped};
use crate::app::theme::{SnakeColour, Theme};
use crate::app::ui::panel::scoreboard;
use crate::app::ui::{Game, widgets};
use crate::race::{Finish, PublishedRecord, Racer, Rank, ranking};

const ROW_HEIGHT: f32 = 21.0;
const ABOUT_RECORDS: &str = "The best result that others have published for this board, with one \
    food and a start length of 1. It is a mean of many games, so one race may beat it by luck.";

pub fn show(InMut(ui): InMut<Ui>, game: Game, race: Res<LiveRace>) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let steps = RichText::new(format!("Step {}", grouped(race.steps())));
    scoreboard::heading(ui, &game, steps.size(20.0));
    ui.spacing_mut().interact_size.y = ROW_HEIGHT;
    for rank in ranking(race.racers()) {
        row(ui, &game.theme, rank, &race.racers()[rank.lane]);
    }
    ui.add_space(3.0);
    let Some(record) = PublishedRecord::on(race.map()) else {
        widgets::cropped(ui, RichText::new("We know of no record for this board").small().weak());
        return;
    };
    let gold = |text: String| RichText::new(text).color(game.theme.gold.ui());
    widgets::sides(
        ui,
        |ui| _ = ui.label(gold("Published record".into())).on_hover_text(ABOUT_RECORDS),
        |ui| ui.label(gold(format!("{} steps", wording::mean_steps(record)))),
    );
    widgets::cropped(ui, RichText::new(format!("Mean of {}", record.holder)).size(11.0).weak());
}

fn row(ui: &mut Ui, theme: &Theme, rank: Rank, racer: &Racer) {
    let length = format!("length {}", grouped(racer.length() as u64));
    let (figure, paint, note) = match racer.finish() {
        None => (length, theme.text, ""),
        Some(Finish::Cleared) => (format!("{} steps", grouped(racer.steps())), theme.accent, ""),
        Some(Finish::Died(_)) => (length, theme.weak_text, "died"),
        Some(Finish::Stalled) => (length, theme.weak_text, "stalled"),
        Some(Finish::Failed) => (length, theme.weak_text, "failed"),
    };
    let left = |ui: &mut Ui| {
        ui.weak(rank.place.to_string());
        widgets::coloured_swatch(ui, theme, SnakeColour::ALL[rank.lane]);
        widgets::cropped(ui, capitalised(racer.kind().name()));
        widgets::cropped(ui, RichText::new(note).small().weak());
    };
    widgets::sides(ui, left, |ui| ui.label(RichText::new(figure).color(paint.ui())));
}
