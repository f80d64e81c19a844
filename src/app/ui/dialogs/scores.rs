//! The top ten of each map and set of rules.

use bevy::prelude::*;
use bevy_egui::egui::{self, ComboBox, RichText, Ui};

use crate::app::disk::UserFolders;
use crate::app::play::RoundInfo;
use crate::app::records::HighScores;
use crate::app::state::Dialog;
use crate::app::ui::widgets;
use crate::app::viewer::OpenReplay;
use crate::store::{ReplayFolder, ScoreKey, ScoreTable};

pub fn plugin(app: &mut App) {
    let begin = |info: Res<RoundInfo>, mut shown: ResMut<Shown>| shown.0 = info.score_key.clone();
    app.init_resource::<Shown>().add_systems(OnEnter(Dialog::Scores), begin);
}

#[derive(Resource, Default)]
pub struct Shown(Option<ScoreKey>);

pub fn show(
    InMut(ui): InMut<Ui>,
    scores: Res<HighScores>,
    mut shown: ResMut<Shown>,
    folders: Option<Res<UserFolders>>,
    mut commands: Commands,
) {
    let tables = scores.tables();
    let (Some(table), Some(folders)) = (
        tables.iter().find(|table| Some(table.key()) == shown.0.as_ref()).or(tables.first()),
        folders,
    ) else {
        ui.weak("No scores yet. Each map and set of rules gets a top ten of its own.");
        return;
    };
    let title = |table: &ScoreTable| format!("{} – {}", table.map_name(), table.description());
    ComboBox::from_id_salt("table")
        .selected_text(title(table))
        .width(ui.available_width())
        .truncate()
        .show_ui(ui, |ui| {
            for other in tables {
                if ui.selectable_label(other.key() == table.key(), title(other)).clicked() {
                    shown.0 = Some(other.key().clone());
                }
            }
        });
    for (row, rank) in table.scores().iter().zip(1..) {
        let left = |ui: &mut Ui| {
            ui.add_sized([24.0, 24.0], egui::Label::new(RichText::new(rank.to_string()).weak()));
            widgets::cropped(ui, &row.name);
        };
        widgets::sides(ui, left, |ui| {
            let watch = ui.add_enabled(row.replay.is_some(), egui::Button::new("Watch"));
            if let Some(file) = row.replay.as_ref().filter(|_| watch.clicked()) {
                commands.trigger(OpenReplay(ReplayFolder::new(&folders).path(file)));
            }
            ui.add_space(16.0);
            ui.weak(row.date.to_string());
            ui.add_space(24.0);
            ui.label(RichText::new(widgets::achievement(row, table.key())).size(19.0));
        });
    }
}
