//! Asks before something would be lost.

use bevy::prelude::*;
use bevy_egui::egui::{Id, Modal, Ui};

use crate::app::controls::{Action, Control};
use crate::app::state::{Dialog, Question};
use crate::app::ui::editor::Editor;
use crate::app::ui::{Game, panel, widgets};

pub fn show(
    InMut(ui): InMut<Ui>,
    game: Game,
    dialog: Res<State<Dialog>>,
    editor: Option<Res<Editor>>,
    mut commands: Commands,
) {
    let Dialog::Ask(question) = **dialog else { return };
    let unsaved = editor.as_ref().is_some_and(|editor| !editor.draft.is_saved());
    let clash = format!(
        "Your maps folder already has {}.",
        editor.map(|editor| editor.file_name()).unwrap_or_default()
    );
    let [title, details, yes, no] = match question {
        Question::Restart => ["Restart?", "This round will end here.", "Restart", "Cancel"],
        Question::Rearrange => [
            "Restart with this change?",
            "Otherwise, it applies from the next round.",
            "Restart now",
            "Later",
        ],
        Question::Quit if unsaved => {
            ["Quit?", "Your map has changes that are not saved.", "Quit", "Cancel"]
        }
        Question::Quit => ["Quit?", "This round will end here.", "Quit", "Cancel"],
        Question::DropDraft => [
            "Close the editor?",
            "Your map has changes that are not saved.",
            "Drop changes",
            "Keep editing",
        ],
        Question::ReplaceMap => ["Replace the file?", &clash, "Replace", "Cancel"],
    };
    Modal::new(Id::new("question")).frame(widgets::card(ui, 18)).show(ui.ctx(), |ui| {
        ui.set_width(330.0);
        ui.heading(title);
        ui.weak(details);
        ui.add_space(8.0);
        let yes = widgets::primary(ui, yes, &game.key(Control::Start));
        panel::actions(
            ui,
            &mut commands,
            [(yes, Action::Confirm), (widgets::keyed(no, "Esc"), Action::Back)],
        );
    });
}
