//! The list of saved replays.

use bevy::prelude::*;
use bevy_egui::egui::{self, Label, RichText, Ui};

use crate::app::actions::Action;
use crate::app::disk::{Disk, UserFolders};
use crate::app::notices::Notices;
use crate::app::state::Dialog;
use crate::app::ui::widgets;
use crate::app::viewer::OpenReplay;
use crate::store::{ListedReplay, ReplayFolder};

pub fn plugin(app: &mut App) {
    app.init_resource::<Listing>()
        .add_systems(OnEnter(Dialog::Replays), list.run_if(resource_exists::<UserFolders>));
}

#[derive(Resource, Default)]
pub struct Listing(Vec<ListedReplay>);

fn list(folders: Res<UserFolders>, disk: Res<Disk>) {
    let folder = ReplayFolder::new(&folders);
    disk.run(move || folder.list(), |replays, world| world.insert_resource(Listing(replays)));
}

pub fn show(
    InMut(ui): InMut<Ui>,
    mut listing: ResMut<Listing>,
    folders: Option<Res<UserFolders>>,
    disk: Res<Disk>,
    mut commands: Commands,
) {
    let about = "The latest 50 stay, with those that you keep and those behind a high score.";
    if widgets::sides(ui, |ui| _ = ui.weak(about), |ui| ui.button("Open file…")).clicked() {
        commands.trigger(Action::Open(Dialog::OpenFile));
    }
    let Some(folder) =
        folders.filter(|_| !listing.0.is_empty()).map(|folders| ReplayFolder::new(&folders))
    else {
        ui.label("No replays yet. Each round that you finish is saved here.");
        return;
    };
    for replay in &mut listing.0 {
        let line = egui::vec2(ui.available_width(), 26.0);
        let (rect, _) = ui.allocate_exact_size(line, egui::Sense::hover());
        if !ui.is_rect_visible(rect) {
            ui.skip_ahead_auto_ids(1);
            continue;
        }
        let scores: Vec<_> = replay.scores.iter().map(usize::to_string).collect();
        let left = |ui: &mut Ui| {
            ui.add_sized(
                [120.0, 24.0],
                Label::new(RichText::new(replay.date.strftime("%F %R").to_string()).weak()),
            );
            widgets::cropped(ui, &replay.map_name);
        };
        widgets::sides(&mut widgets::within(ui, rect), left, |ui| {
            if ui.button("Watch").clicked() {
                commands.trigger(OpenReplay(folder.path(&replay.file)));
            }
            if ui.checkbox(&mut replay.kept, "Keep").changed() {
                let (folder, file, kept) = (folder.clone(), replay.file.clone(), replay.kept);
                disk.run(
                    move || folder.keep(&file, kept),
                    |result, world| {
                        result.unwrap_or_else(|error| world.resource_mut::<Notices>().tell(error))
                    },
                );
            }
            ui.add_sized([70.0, 24.0], Label::new(RichText::new(replay.ending.to_string()).weak()));
            ui.label(scores.join(" : "));
        });
    }
}
