//! The buttons that act on the selected map, under its name.

use bevy::prelude::*;
use bevy_egui::egui::{
    self, Align, Button, Event, Key, Layout, PointerButton, RichText, TextEdit, Ui, vec2,
};

use super::previews::Previews;
use super::selection::{Selected, Selection};
use crate::app::editor::EditMap;
use crate::app::maps::{ChangeMaps, MapChanges};
use crate::app::settings::Settings;
use crate::app::ui::widgets;
use crate::store::catalogue::{Entry, Located};

const LINE_HEIGHT: f32 = 26.0;

#[derive(Resource, Default)]
pub struct Renaming(Option<NameField>);

struct NameField {
    entry: Entry,
    old_name: String,
    name: String,
    is_new: bool,
}

pub fn show(
    InMut(ui): InMut<Ui>,
    (selection, previews, settings): (Selection, Previews, Res<Settings>),
    (mut renaming, mut changes): (ResMut<Renaming>, ResMut<MapChanges>),
    mut commands: Commands,
) {
    let selected = selection.selected(&previews);
    // Until the disk has answered, a click would act on the map that was selected before.
    let mut is_ready = !changes.are_under_way() && selection.chosen.is_named_in(&settings);
    renaming.0.take_if(|field| selected.own_file() != Some(&field.entry));
    let line = vec2(ui.available_width(), LINE_HEIGHT);
    ui.allocate_ui_with_layout(line, Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_size(line);
        match &mut renaming.0 {
            None => drop(widgets::cropped(ui, RichText::new(&selected.title).size(16.0))),
            Some(field) => {
                if field.show(ui, &mut commands) {
                    (renaming.0, is_ready) = (None, false);
                }
            }
        }
    });

    let Selected { map, place, .. } = &selected;
    let own_file = selected.own_file();
    let is_listed = matches!(place, Some(Located::Listed(_)));
    let [edit, rename, delete] = buttons(
        ui,
        [
            ("Edit", selected.can_be_edited),
            ("Rename", own_file.is_some() && map.is_some()),
            ("Delete", own_file.is_some()),
        ],
    );
    let [duplicate, copy] = buttons(
        ui,
        [
            (if is_listed { "Duplicate" } else { "Add to list" }, map.is_some() && place.is_some()),
            ("Copy as text", map.is_some()),
        ],
    );
    // The second half of a double click would delete whichever map has just been selected.
    let delete =
        delete && !ui.input(|input| input.pointer.button_double_clicked(PointerButton::Primary));
    let copy = copy
        || !ui.ctx().text_edit_focused() && ui.input(|input| input.events.contains(&Event::Copy));

    match (own_file, map, place) {
        _ if !is_ready => {}
        (Some(file), ..) if edit => commands.trigger(EditMap::File(file.file_name.clone())),
        (None, Some(map), _) if edit => commands.trigger(EditMap::copy_of(map)),
        (Some(file), Some(map), _) if rename => renaming.0 = Some(NameField::new(file, map.name())),
        (Some(file), ..) if delete => commands.trigger(ChangeMaps::Delete(file.clone())),
        (_, Some(map), Some(place)) if duplicate => {
            commands.trigger(ChangeMaps::AddCopy(map.clone(), place.clone()));
        }
        (_, Some(map), _) if copy => {
            ui.ctx().copy_text(map.to_string());
            changes.outcome = Some(format!("Copied {} to the clipboard.", map.name()));
        }
        _ => {}
    }
}

/// A row of buttons, each with whether it is enabled. Says which were clicked.
pub fn buttons<const N: usize>(ui: &mut Ui, buttons: [(&str, bool); N]) -> [bool; N] {
    let buttons = buttons.map(|(text, is_enabled)| (Button::new(text), is_enabled));
    widgets::row_if(ui, buttons).map(|button| button.clicked())
}

impl NameField {
    fn new(entry: &Entry, name: &str) -> Self {
        Self { entry: entry.clone(), old_name: name.into(), name: name.into(), is_new: true }
    }

    /// Says whether it is finished with. A click elsewhere confirms, as Enter does.
    fn show(&mut self, ui: &mut Ui, commands: &mut Commands) -> bool {
        let id = egui::Id::new("map name");
        if std::mem::take(&mut self.is_new) {
            widgets::replace_text(ui.ctx(), id);
        }
        let field = TextEdit::singleline(&mut self.name).id(id).char_limit(200);
        ui.add(field.desired_width(f32::INFINITY).margin(egui::Margin::same(4)));
        let (is_entered, is_cancelled, is_clicked) = ui.input(|input| {
            let [enter, escape] = [Key::Enter, Key::Escape].map(|key| input.key_pressed(key));
            (enter, escape, input.pointer.any_click())
        });
        // It outlasts any other loss of the focus, so that a gamepad can move back to it.
        let has_focus = ui.memory(|memory| memory.has_focus(id));
        let is_finished = !has_focus && (is_entered || is_cancelled || is_clicked);
        if is_finished && !is_cancelled && self.name != self.old_name {
            commands.trigger(ChangeMaps::Rename(self.entry.clone(), self.name.clone()));
        }
        is_finished
    }
}
