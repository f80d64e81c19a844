//! The list of maps. It takes the panel's place, so that the board shows each choice at once.
//!
//! Only the maps that are in view are loaded, however many the folder holds.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{
    self, Button, DragValue, RichText, ScrollArea, Sense, StrokeKind, Ui, WidgetInfo, WidgetType,
    vec2,
};

use crate::app::actions::Action;
use crate::app::editor::EditMap;
use crate::app::maps::{ChooseMap, ChosenMap, MapFile, MapLibrary};
use crate::app::open_file::ShowFolder;
use crate::app::state::Dialog;
use crate::app::theme::Theme;
use crate::app::ui::{editor, thumbnail, widgets};
use crate::grid::Size;
use crate::map::{Map, printable};
use crate::store::Folders;
use crate::store::catalogue::{Entry, MapError, Origin};

const ROW_HEIGHT: f32 = 68.0;
const EDIT_WIDTH: f32 = 46.0;
/// How many rows past those in view are kept loaded, so that scrolling shows no gaps.
const SPARE_ROWS: usize = 8;

pub fn plugin(app: &mut App) {
    app.init_resource::<Loaded>()
        .add_systems(OnExit(Dialog::Maps), |mut loaded: ResMut<Loaded>| loaded.0.clear());
}

#[derive(Resource, Default)]
pub struct Loaded(HashMap<Entry, Handle<MapFile>>);

#[derive(SystemParam)]
pub struct Thumbnails<'w> {
    loaded: ResMut<'w, Loaded>,
    server: Res<'w, AssetServer>,
    files: Res<'w, Assets<MapFile>>,
    theme: Res<'w, Theme>,
}

pub fn show(
    InMut(ui): InMut<Ui>,
    library: Res<MapLibrary>,
    chosen: Res<ChosenMap>,
    mut thumbnails: Thumbnails,
    mut sides: Local<Option<[usize; 2]>>,
    mut commands: Commands,
) {
    super::footer(ui, |ui| other_sources(ui, sides.get_or_insert([30, 30]), &mut commands));
    super::list_heading(ui, "Maps", &mut commands);
    let entries = &library.entries;
    let mut list = ScrollArea::vertical().auto_shrink(false);
    if thumbnails.loaded.0.is_empty() {
        let above =
            entries.iter().position(|entry| chosen.is(entry)).unwrap_or(0).saturating_sub(2);
        list =
            list.vertical_scroll_offset(above as f32 * (ROW_HEIGHT + ui.spacing().item_spacing.y));
    }
    list.show_rows(ui, ROW_HEIGHT, entries.len(), |ui, rows| {
        thumbnails.keep_only(
            &entries
                [rows.start.saturating_sub(SPARE_ROWS)..entries.len().min(rows.end + SPARE_ROWS)],
        );
        for entry in &entries[rows] {
            ui.push_id(&entry.file_name, |ui| {
                row(ui, entry, chosen.is(entry), &mut thumbnails, &mut commands)
            });
        }
    });
}

/// What is wrong with a listed file.
struct Fault {
    message: String,
    can_be_edited: bool,
}

impl Thumbnails<'_> {
    fn keep_only(&mut self, near: &[Entry]) {
        self.loaded.0.retain(|entry, _| near.contains(entry));
        for entry in near {
            self.loaded
                .0
                .entry(entry.clone())
                .or_insert_with(|| MapFile::load(entry, &self.server));
        }
    }

    /// The map, drawn in `room`, or what is wrong with it. `None` while it is being read.
    fn paint(&self, ui: &Ui, entry: &Entry, room: egui::Rect) -> Option<Result<Arc<Map>, Fault>> {
        let handle = self.loaded.0.get(entry)?;
        let file = printable(&entry.file_name);
        match self.files.get(handle).map(|file| &file.0) {
            Some(Ok(map)) => {
                thumbnail::paint(ui, room, map.sketch(), Arc::as_ptr(map), &self.theme);
                Some(Ok(map.clone()))
            }
            Some(Err(MapError::Broken { error, .. })) => Some(Err(Fault {
                message: format!("{file}:{error}"),
                can_be_edited: error.cause.is_in_the_drawing() && entry.origin == Origin::Player,
            })),
            Some(Err(error)) => {
                Some(Err(Fault { message: error.to_string(), can_be_edited: false }))
            }
            None => self.server.load_state(handle).is_failed().then(|| {
                Err(Fault { message: format!("{file} cannot be read"), can_be_edited: false })
            }),
        }
    }
}

fn row(
    ui: &mut Ui,
    entry: &Entry,
    is_chosen: bool,
    thumbnails: &mut Thumbnails,
    commands: &mut Commands,
) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &entry.id));
    let fill = if ui.rect_contains_pointer(rect) {
        thumbnails.theme.widget
    } else {
        thumbnails.theme.panel
    };
    let stroke = if is_chosen {
        (2.0, thumbnails.theme.accent.ui())
    } else {
        (1.0, thumbnails.theme.outline.ui())
    };
    ui.painter().rect(rect, 7, fill.ui(), stroke, StrokeKind::Inside);
    let inside = rect.shrink(7.0);
    let (picture, words) = inside.split_left_right_at_x(inside.left() + 72.0);
    match thumbnails.paint(ui, entry, picture) {
        None => ui.ctx().request_repaint(),
        Some(Err(Fault { message, can_be_edited })) => {
            let button_width = if can_be_edited { EDIT_WIDTH } else { 0.0 };
            let (words, button) = inside.split_left_right_at_x(inside.right() - button_width);
            widgets::within(ui, words)
                .label(RichText::new(&message).small().color(thumbnails.theme.danger.ui()));
            response.on_hover_text(message);
            let ui = &mut widgets::within(ui, button.with_min_y(button.center().y));
            if can_be_edited && widgets::sides(ui, |_| {}, |ui| ui.small_button("Edit")).clicked() {
                commands.trigger(EditMap::File(entry.file_name.clone()));
            }
        }
        Some(Ok(map)) => {
            let is_own = entry.origin == Origin::Player;
            let ui = &mut widgets::within(ui, words.with_min_x(words.left() + 10.0));
            ui.add(
                egui::Label::new(RichText::new(map.name()).size(16.0))
                    .truncate()
                    .show_tooltip_when_elided(false),
            );
            let size =
                RichText::new(format!("{}{}", map.size(), if is_own { ", yours" } else { "" }))
                    .small()
                    .weak();
            let edit = widgets::sides(ui, |ui| _ = ui.label(size), |ui| ui.small_button("Edit"));
            if edit.clicked() && is_own {
                commands.trigger(EditMap::File(entry.file_name.clone()));
            } else if edit.clicked() {
                commands.trigger(EditMap::copy_of(&map));
            } else if response.clicked() {
                commands.trigger(ChooseMap(entry.id.clone()));
            }
        }
    }
}

fn other_sources(ui: &mut Ui, [width, height]: &mut [usize; 2], commands: &mut Commands) {
    ui.horizontal(|ui| {
        ui.add(DragValue::new(width).range(editor::SIDES).speed(0.2));
        ui.label("×");
        ui.add(DragValue::new(height).range(editor::SIDES).speed(0.2));
        if let ([empty], Ok(size)) =
            (widgets::row(ui, [Button::new("Empty board")]), Size::new(*width, *height))
            && empty.clicked()
        {
            commands.trigger(ChooseMap(size.to_string()));
        }
    });
    let [file, folder] = widgets::row(ui, [Button::new("Open file…"), Button::new("Open folder")]);
    let [new] = widgets::row(ui, [Button::new("New map")]);
    if file.clicked() {
        commands.trigger(Action::Open(Dialog::OpenFile));
    } else if folder.clicked() {
        commands.trigger(ShowFolder(Folders::maps));
    } else if new.clicked() {
        commands.trigger(EditMap::blank());
    }
}
