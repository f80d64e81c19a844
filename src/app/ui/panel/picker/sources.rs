//! The ways to get a map that is not in the list: a deleted one, a pasted one, a file or a new one.

use bevy::prelude::*;
use bevy_egui::EguiClipboard;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{Button, DragValue, Event, Key, Sense, TextStyle, Ui, vec2};

use super::toolbar::buttons;
use crate::app::actions::Action;
use crate::app::editor::EditMap;
use crate::app::maps::{ChangeMaps, ChooseMap, MapChanges};
use crate::app::open_file::ShowFolder;
use crate::app::state::Dialog;
use crate::app::ui::{editor, widgets};
use crate::grid::Size;
use crate::store::Folders;

/// Two lines of small text.
const OUTCOME_HEIGHT: f32 = 30.0;
const UNDO_WIDTH: f32 = 92.0;

pub fn show(
    InMut(ui): InMut<Ui>,
    changes: Res<MapChanges>,
    clipboard: Option<ResMut<EguiClipboard>>,
    mut sides: Local<Option<[usize; 2]>>,
    mut commands: Commands,
) {
    outcome_and_undo(ui, &changes, &mut commands);
    let [new, paste] = buttons(ui, [("New map", true), ("Paste a map", true)]);
    let [file, folder] = buttons(ui, [("Open file…", true), ("Open folder", true)]);
    empty_board(ui, sides.get_or_insert([30, 30]), &mut commands);
    if new {
        commands.trigger(EditMap::blank());
    } else if paste {
        let text = clipboard.and_then(|mut clipboard| clipboard.get_text());
        commands.trigger(ChangeMaps::Paste(text.unwrap_or_default()));
    } else if let Some(text) = pasted_by_key(ui) {
        commands.trigger(ChangeMaps::Paste(text));
    } else if file {
        commands.trigger(Action::Open(Dialog::OpenFile));
    } else if folder {
        commands.trigger(ShowFolder(Folders::maps));
    }
}

/// bevy_egui follows Ctrl+V with the clipboard's text, as if it had been typed.
fn pasted_by_key(ui: &Ui) -> Option<String> {
    if ui.ctx().text_edit_focused() {
        return None;
    }
    ui.input(|input| {
        let is_shortcut = |event: &Event| {
            matches!(event, Event::Key { key: Key::V, pressed: true, repeat: false, modifiers, .. }
                if modifiers.command)
        };
        match input.events.get(input.events.iter().position(is_shortcut)? + 1) {
            Some(Event::Text(text)) => Some(text.clone()),
            _ => Some(String::new()),
        }
    })
}

fn outcome_and_undo(ui: &mut Ui, changes: &MapChanges, commands: &mut Commands) {
    let (rect, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), OUTCOME_HEIGHT), Sense::hover());
    let (words, button) = rect.split_left_right_at_x(rect.right() - UNDO_WIDTH);
    let deleted = changes.last_deleted.as_ref();
    let text = changes.outcome.clone().or(deleted.map(|map| format!("Deleted {}.", map.name)));
    let (font, colour) = (TextStyle::Small.resolve(ui.style()), ui.visuals().weak_text_color());
    let mut job = LayoutJob::simple(text.unwrap_or_default(), font, colour, words.width() - 6.0);
    job.wrap.max_rows = 2;
    let text = ui.painter().layout_job(job);
    let top = words.center().y - text.size().y / 2.0;
    widgets::within(ui, words.with_min_y(top)).label(text);

    let ui = &mut widgets::within(ui, button.with_min_y(button.top() + 2.0));
    if buttons(ui, [("Undo delete", deleted.is_some())]) == [true]
        && let Some(deleted) = deleted
        && !changes.are_under_way()
    {
        commands.trigger(ChangeMaps::Restore(deleted.clone()));
    }
}

fn empty_board(ui: &mut Ui, [width, height]: &mut [usize; 2], commands: &mut Commands) {
    ui.horizontal(|ui| {
        ui.add(widgets::number(DragValue::new(width).range(editor::SIDES)));
        ui.label("×");
        ui.add(widgets::number(DragValue::new(height).range(editor::SIDES)));
        if let ([empty], Ok(size)) =
            (widgets::row(ui, [Button::new("Empty board")]), Size::new(*width, *height))
            && empty.clicked()
        {
            commands.trigger(ChooseMap(size.to_string()));
        }
    });
}
