//! The top ten of each map and set of rules.

use bevy::prelude::*;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{Align, Button, FontSelection, Label, RichText, ScrollArea, Ui, vec2};

use super::table_headings::{Heading, headings};
use crate::app::disk::UserFolders;
use crate::app::play::RoundInfo;
use crate::app::records::HighScores;
use crate::app::state::Dialog;
use crate::app::ui::widgets;
use crate::app::viewer::OpenReplay;
use crate::store::{Folders, HighScore, ReplayFolder, ScoreKey, ScoreTable, Scores};

/// Of what is under the buttons. It is fixed, so that they stay put from page to page.
const PAGE_HEIGHT: f32 = 350.0;

pub fn plugin(app: &mut App) {
    let begin = |info: Res<RoundInfo>, mut shown: ResMut<Shown>| {
        *shown = Shown { table: info.score_key.clone(), lists_tables: false };
    };
    app.init_resource::<Shown>().add_systems(OnEnter(Dialog::Scores), begin);
}

#[derive(Resource, Default)]
pub struct Shown {
    table: Option<ScoreKey>,
    /// Whether the list of all tables is shown in place of its scores.
    lists_tables: bool,
}

pub fn show(
    InMut(ui): InMut<Ui>,
    (scores, folders): (Res<HighScores>, Option<Res<UserFolders>>),
    mut shown: ResMut<Shown>,
    mut all_headings: Local<Vec<Heading>>,
    mut commands: Commands,
) {
    let tables = scores.tables();
    if scores.is_changed() {
        *all_headings = headings(tables);
    }
    let Some(folders) = folders.filter(|_| !tables.is_empty()) else {
        ui.weak("No scores yet. Each map and set of rules gets a top ten of its own.");
        return;
    };
    let current = tables.iter().position(|it| Some(it.key()) == shown.table.as_ref()).unwrap_or(0);
    let mut chosen = page_buttons(ui, current, tables.len(), &mut shown.lists_tables);
    let page = ScrollArea::vertical().id_salt(shown.lists_tables).auto_shrink(false);
    page.max_height(PAGE_HEIGHT).min_scrolled_height(PAGE_HEIGHT).show(ui, |ui| {
        ui.set_width(ui.available_width() - ui.spacing().scroll.bar_width);
        if shown.lists_tables {
            chosen = chosen.or(table_list(ui, &all_headings));
        } else {
            ui.label(two_lines(ui, &all_headings[current]));
            top_ten(ui, &tables[current], &folders, &mut commands);
        }
    });
    if let Some(index) = chosen {
        *shown = Shown { table: Some(tables[index].key().clone()), lists_tables: false };
    }
}

/// Gives the table that was turned to.
fn page_buttons(ui: &mut Ui, current: usize, count: usize, lists_all: &mut bool) -> Option<usize> {
    if count == 1 {
        return None;
    }
    let left = |ui: &mut Ui| _ = ui.weak(format!("Table {} of {count}", current + 1));
    widgets::sides(ui, left, |ui| {
        *lists_all ^= ui.add(Button::new("All tables").selected(*lists_all)).clicked();
        let next = ui.button("Next").clicked().then_some((current + 1) % count);
        let previous = ui.button("Previous").clicked().then_some((current + count - 1) % count);
        next.or(previous)
    })
}

/// Gives the table that was picked.
fn table_list(ui: &mut Ui, headings: &[Heading]) -> Option<usize> {
    let mut picked = None;
    for (index, heading) in headings.iter().enumerate() {
        let button = Button::new(two_lines(ui, heading)).right_text("").wrap();
        let button = button.min_size(vec2(ui.available_width(), 0.0));
        if ui.push_id(heading, |ui| ui.add(button)).inner.clicked() {
            picked = Some(index);
        }
    }
    picked
}

/// They wrap, since a heading that was cut short could look like another.
fn two_lines(ui: &Ui, Heading { title, details }: &Heading) -> LayoutJob {
    let mut job = LayoutJob::default();
    for line in [RichText::new(format!("{title}\n")).size(16.0), RichText::new(details).weak()] {
        line.append_to(&mut job, ui.style(), FontSelection::Default, Align::Center);
    }
    job
}

fn top_ten(ui: &mut Ui, table: &ScoreTable, folders: &Folders, commands: &mut Commands) {
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.spacing_mut().interact_size.y = 26.0;
    for place in 0..Scores::PLACES {
        let score = table.scores().get(place);
        let left = |ui: &mut Ui| {
            ui.add_sized([24.0, 24.0], Label::new(RichText::new((place + 1).to_string()).weak()));
            if let Some(score) = score {
                widgets::cropped(ui, &score.name);
            }
        };
        let right = |ui: &mut Ui| score.and_then(|score| achievement(ui, score, table.key()));
        if let Some(file) = ui.push_id(place, |ui| widgets::sides(ui, left, right)).inner {
            commands.trigger(OpenReplay(ReplayFolder::new(folders).path(file)));
        }
    }
}

/// Gives the replay that was asked for.
fn achievement<'a>(ui: &mut Ui, score: &'a HighScore, table: &ScoreKey) -> Option<&'a str> {
    let watch = ui.add_enabled(score.replay.is_some(), Button::new("Watch"));
    let date = RichText::new(score.date.strftime("%-d %b %Y").to_string()).weak();
    ui.add_sized([110.0, 24.0], Label::new(date));
    ui.label(RichText::new(widgets::achievement(score, table)).size(19.0));
    score.replay.as_deref().filter(|_| watch.clicked())
}
