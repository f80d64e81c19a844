//! The editor's panel: brushes, the map's settings, its problems, and its main buttons.

use bevy::prelude::*;
use bevy_egui::egui::{self, Button, ComboBox, DragValue, Key, Modifiers, RichText, TextEdit, Ui};

use super::SIDES;
use crate::ai::PlayerKind;
use crate::app::actions::Action;
use crate::app::controls::shortcut_label;
use crate::app::editor::{Editor, SaveAsLevel, SaveMap, TryMap};
use crate::app::settings::Occupant;
use crate::app::state::{AfterSave, Dialog};
use crate::app::ui::widgets::{self, chips, field};
use crate::app::ui::{focus, panel};
use crate::grid::{Direction, Size};
use crate::map::{Brush, Draft, Edges, Mirror, PortalId, Shape, Tile, printable};
use crate::store::SaveChoice;

pub fn show(
    InMut(ui): InMut<Ui>,
    editor: Option<ResMut<Editor>>,
    dialog: Res<State<Dialog>>,
    mut commands: Commands,
) {
    let Some(mut editor) = editor else { return };
    let keys = **dialog == Dialog::None;
    panel::footer(ui, |ui| exit_buttons(ui, &mut editor, keys, &mut commands));
    widgets::sides(ui, |ui| _ = ui.heading("Editor"), |ui| history(ui, &mut editor.draft, keys));
    panel::scrolling(ui, |ui| {
        brushes(ui, &mut editor.brush);
        ui.separator();
        settings(ui, &mut editor.draft);
    });
}

/// Whether Ctrl, or Cmd on macOS, and that key were pressed.
fn shortcut(ui: &Ui, modifiers: Modifiers, key: Key) -> bool {
    ui.input_mut(|input| input.consume_key(Modifiers::COMMAND | modifiers, key))
}

fn history(ui: &mut Ui, draft: &mut Draft, keys: bool) {
    // A text field has an undo of its own.
    let keys = keys && !ui.ctx().text_edit_focused();
    let redo = ui.add_enabled(draft.can_redo(), Button::new("Redo"));
    let redo =
        redo.on_hover_text(shortcut_label(if cfg!(target_os = "macos") { "Shift+Z" } else { "Y" }));
    let undo =
        ui.add_enabled(draft.can_undo(), Button::new("Undo")).on_hover_text(shortcut_label("Z"));
    if redo.clicked()
        || keys && (shortcut(ui, Modifiers::SHIFT, Key::Z) || shortcut(ui, Modifiers::NONE, Key::Y))
    {
        draft.redo();
    } else if undo.clicked() || keys && shortcut(ui, Modifiers::NONE, Key::Z) {
        draft.undo();
    }
}

fn brushes(ui: &mut Ui, brush: &mut Brush) {
    let tile = &mut brush.tile;
    let heading = if let Tile::Start(heading) = *tile { heading } else { Direction::Right };
    let portal = match *tile {
        Tile::Entrance(id) | Tile::Exit(id) => id,
        _ => PortalId::all().next().expect("there are portals"),
    };
    chips(
        ui,
        tile,
        [(Tile::Wall, "Wall"), (Tile::Floor, "Floor"), (Tile::Start(heading), "Start")],
    );
    chips(
        ui,
        tile,
        [(Tile::Entrance(portal), "Portal entrance"), (Tile::Exit(portal), "Portal exit")],
    );
    match tile {
        Tile::Start(heading) => {
            let headings = [
                (Direction::Left, "⬅"),
                (Direction::Up, "⬆"),
                (Direction::Down, "⬇"),
                (Direction::Right, "➡"),
            ];
            field(ui, "Heading", |ui| chips(ui, heading, headings));
        }
        Tile::Entrance(portal) | Tile::Exit(portal) => {
            let menu = ComboBox::from_id_salt("portal").selected_text(portal.to_string());
            field(ui, "Portal", |ui| {
                menu.show_ui(ui, |ui| {
                    PortalId::all()
                        .for_each(|id| _ = ui.selectable_value(portal, id, id.to_string()))
                })
            });
            ui.small("Entrances lead to the exits with their letter. Two entrances with no exit lead to each other.");
        }
        Tile::Wall | Tile::Floor => {
            chips(
                ui,
                &mut brush.shape,
                [
                    (Shape::Free, "Pen"),
                    (Shape::Line, "Line"),
                    (Shape::Frame, "Frame"),
                    (Shape::Block, "Block"),
                ],
            );
            ui.small("Drag to draw. The right button erases.");
        }
    }
    let mirrors = [
        (Mirror::None, "Off"),
        (Mirror::LeftRight, "⬌"),
        (Mirror::TopBottom, "⬍"),
        (Mirror::Both, "Both"),
    ];
    field(ui, "Mirror", |ui| chips(ui, &mut brush.mirror, mirrors));
}

fn settings(ui: &mut Ui, draft: &mut Draft) {
    let sketch = draft.sketch();
    let (mut name, mut author, mut edges) =
        (sketch.name.clone(), sketch.author.clone(), sketch.edges);
    let [mut width, mut height] =
        [sketch.tiles.size().width(), sketch.tiles.size().height()].map(|side| side as usize);
    for (title, text) in [("Name", &mut name), ("Author", &mut author)] {
        field(ui, title, |ui| {
            ui.add(
                TextEdit::singleline(text)
                    .char_limit(200)
                    .desired_width(f32::INFINITY)
                    .margin(egui::Margin::same(4)),
            )
        });
    }
    field(ui, "Size", |ui| {
        let side = |value| {
            widgets::number(DragValue::new(value).range(SIDES).clamp_existing_to_range(false))
        };
        ui.add(side(&mut width));
        ui.label("×");
        ui.add(side(&mut height));
    });
    field(ui, "Edges", |ui| {
        chips(ui, &mut edges, [(Edges::Wrap, "Wrap"), (Edges::Solid, "Solid")])
    });
    draft.set_name(&name);
    draft.set_author(&author);
    draft.set_edges(edges);
    if let Ok(size) = Size::new(width, height) {
        draft.resize(size);
    }
}

/// Whether the map is saved, and its worst fault.
fn status(ui: &mut Ui, editor: &mut Editor) {
    let saved = editor.saved_as.clone().filter(|_| editor.draft.is_saved());
    let review = editor.review();
    if let Some(fault) = review.error().or(review.warning().map(Into::into)) {
        ui.label(RichText::new(fault).color(ui.visuals().error_fg_color));
    } else if let barren @ 1.. = review.barren.len() {
        ui.weak(format!("No food will grow on the shaded floor ({barren} of its cells)."));
    } else if saved.is_none() {
        ui.weak("Ready to play.");
    }
    if let Some(file) = saved {
        widgets::cropped(ui, RichText::new(format!("Saved as {}", printable(&file))).weak());
    }
    if let Some(file) = editor.saved_level.as_ref().and_then(|level| level.file.file_name()) {
        let file = printable(&file.to_string_lossy());
        widgets::cropped(ui, RichText::new(format!("In Your levels as {file}")).weak());
    }
}

fn exit_buttons(ui: &mut Ui, editor: &mut Editor, keys: bool, commands: &mut Commands) {
    status(ui, editor);
    let playable = editor.review().playable.is_some();
    ui.add_enabled_ui(playable, |ui| {
        let trials = widgets::row(ui, [Button::new("Try it"), Button::new("Let the AI try")]);
        focus::start_on(&trials[0]);
        for (_, occupant) in trials
            .iter()
            .zip([Occupant::Human, Occupant::Computer(PlayerKind::Solver)])
            .filter(|(button, _)| button.clicked())
        {
            commands.trigger(TryMap(occupant));
        }
        if widgets::row(ui, [Button::new("Make a level of it…")])[0].clicked() {
            commands.trigger(SaveAsLevel);
        }
    });
    let save = widgets::wide(ui, widgets::primary(ui, "Save", &shortcut_label("S")));
    let [copy, close] = widgets::row(
        ui,
        [Button::new("Save a copy"), widgets::keyed("Close", focus::back_key(ui))],
    );
    if save.clicked() || keys && shortcut(ui, Modifiers::NONE, Key::S) {
        commands.trigger(SaveMap { choice: SaveChoice::Save, then: AfterSave::Stay });
    } else if copy.clicked() {
        commands.trigger(SaveMap { choice: SaveChoice::Copy, then: AfterSave::Stay });
    } else if close.clicked() {
        commands.trigger(Action::Back);
    }
}
