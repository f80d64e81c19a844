//! The list of saved replays.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Layout, RichText, Sense, Ui, UiBuilder, vec2};

use crate::app::actions::Action;
use crate::app::disk::{Disk, UserFolders};
use crate::app::notices::Notices;
use crate::app::records::wording::{Played, describe_result, line_up};
use crate::app::state::Dialog;
use crate::app::ui::widgets;
use crate::app::viewer::OpenReplay;
use crate::store::{ListedReplay, ReplayDetails, ReplayFolder};

const ROW_HEIGHT: f32 = 48.0;
/// How far beyond the view rows are laid out, so that the keys can move on to them.
const OVERSCAN: f32 = 2.5 * ROW_HEIGHT;

pub fn plugin(app: &mut App) {
    app.init_resource::<Listing>()
        .add_systems(OnEnter(Dialog::Replays), list.run_if(resource_exists::<UserFolders>));
}

#[derive(Resource, Default)]
pub struct Listing(Vec<Row>);

struct Row {
    file: String,
    kept: bool,
    result: String,
    /// The game, the map and the opponents.
    game: String,
    date: String,
}

impl Row {
    fn new(listed: ListedReplay) -> Self {
        let ListedReplay { file, kept, map_name, scores, ending, names, details, date, .. } =
            listed;
        let game = |details: &ReplayDetails| {
            let ReplayDetails { rules, step_ms, ref players, .. } = *details;
            let title = match &names.level {
                Some(level) => format!("Level “{level}”"),
                None => Played { map_name: &map_name, rules, step_ms, players }.title(),
            };
            // The result names one or two players itself.
            if players.len() > 2 { format!("{title}: {}", line_up(players)) } else { title }
        };
        let (result, game) = match &details {
            Some(details) => (describe_result(details, &names, &scores, ending), game(details)),
            None => (format!("{file} cannot be read"), format!("A round on {map_name}")),
        };
        Self { file, kept, result, game, date: date.strftime("%-d %b %Y, %R").to_string() }
    }
}

fn list(folders: Res<UserFolders>, disk: Res<Disk>) {
    let folder = ReplayFolder::new(&folders);
    let read = move || (folder.check_index(), folder.list().into_iter().map(Row::new).collect());
    disk.run(read, |(notices, rows), world| {
        notices.iter().for_each(|notice| world.resource_mut::<Notices>().tell_once(notice));
        world.insert_resource(Listing(rows));
    });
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
    let size = vec2(ui.available_width(), ROW_HEIGHT * listing.0.len() as f32);
    let (all, _) = ui.allocate_exact_size(size, Sense::hover());
    let laid_out = ui.clip_rect().expand(OVERSCAN);
    for (index, row) in listing.0.iter_mut().enumerate() {
        let top = all.min + vec2(0.0, ROW_HEIGHT * index as f32);
        let rect = egui::Rect::from_min_size(top, vec2(size.x, ROW_HEIGHT));
        if !laid_out.intersects(rect) {
            continue;
        }
        if index.is_multiple_of(2) {
            ui.painter().rect_filled(rect, 5, ui.visuals().faint_bg_color);
        }
        // An id of its own, which does not depend on how many rows were laid out before it.
        let ui = &mut ui.new_child(
            UiBuilder::new()
                .id(egui::Id::new(("replay", &row.file)))
                .max_rect(rect.shrink2(vec2(8.0, 4.0)))
                .layout(Layout::right_to_left(Align::Center)),
        );
        if ui.button("Watch").clicked() {
            commands.trigger(OpenReplay(folder.path(&row.file)));
        }
        if ui.checkbox(&mut row.kept, "Keep").changed() {
            keep(&folder, row, &disk);
        }
        ui.add_space(8.0);
        ui.with_layout(Layout::top_down(Align::Min), |ui| describe(ui, row));
    }
}

fn describe(ui: &mut Ui, row: &Row) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().interact_size.y = 18.0;
    widgets::cropped(ui, RichText::new(&row.result).size(16.0));
    let small = |text: &str| RichText::new(text).size(13.0).weak();
    widgets::sides(
        ui,
        |ui| _ = widgets::cropped(ui, small(&row.game)),
        |ui| ui.label(small(&row.date)),
    );
}

fn keep(folder: &ReplayFolder, row: &Row, disk: &Disk) {
    let (folder, file, kept) = (folder.clone(), row.file.clone(), row.kept);
    disk.run(
        move || folder.keep(&file, kept),
        |result, world| result.unwrap_or_else(|error| world.resource_mut::<Notices>().tell(error)),
    );
}
