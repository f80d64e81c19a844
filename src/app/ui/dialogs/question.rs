//! Asks before something would be lost.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Id, Modal, Ui};

use crate::app::actions::Action;
use crate::app::editor::{Editor, PendingEditor};
use crate::app::settings::Control;
use crate::app::state::{AfterSave, Destination, Dialog, Question, Screen};
use crate::app::ui::editor::level_form;
use crate::app::ui::{Game, focus, panel, widgets};
use crate::map::{map_name, printable};
use crate::store::Clash;

pub fn show(
    InMut(ui): InMut<Ui>,
    game: Game,
    (dialog, screen): (Res<State<Dialog>>, Res<State<Screen>>),
    (mut editor, pending): (Option<ResMut<Editor>>, Res<PendingEditor>),
    mut commands: Commands,
) {
    let Dialog::Ask(question) = **dialog else { return };
    let clash = editor.as_ref().and_then(|editor| editor.clash.as_ref());
    let is_race = **screen == Screen::Race;
    let round = if is_race { "race" } else { "round" };
    let ends_here = format!("This {round} will end here.");
    let (title, details): (_, String) = match (question, clash) {
        (Question::Restart, _) => ("Restart?", ends_here),
        (Question::Quit, _) => ("Quit?", ends_here),
        (Question::Leave(Destination::Editor), _) => ("Open the editor?", ends_here),
        (Question::Leave(Destination::Replay), _) => ("Watch the replay?", ends_here),
        (Question::Leave(Destination::Level), _) => ("Play the level?", ends_here),
        (Question::Leave(Destination::Menu(Screen::Lobby)), _) => {
            ("End this round?", "Otherwise, any change applies from the next round.".into())
        }
        (Question::Leave(Destination::Menu(_) | Destination::FreePlay), _) => {
            (if is_race { "Leave the race?" } else { "Leave the round?" }, ends_here)
        }
        (Question::SaveLevel, _) => (
            "Save as a level",
            "It takes the rules, opponents and speed that the panel has.".into(),
        ),
        (Question::ApplySetup, _) => {
            ("Restart with this change?", format!("Otherwise, it applies from the next {round}."))
        }
        (Question::SaveMap(_), _) => {
            ("Save your map?", "It has changes that are not saved.".into())
        }
        (Question::ReplaceMap(_), Some(Clash::NameTaken(file))) => {
            ("That name is taken", format!("Your maps folder already has {}.", printable(file)))
        }
        (Question::ReplaceMap(_), Some(Clash::Changed(file))) => {
            ("The file has changed", format!("{} was changed outside the editor.", printable(file)))
        }
        (Question::ReplaceMap(_), None) => return,
        (Question::ResumeDrawing, _) => {
            let Some(name) = pending.0.as_ref().map(|found| map_name(&found.draft.sketch().name))
            else {
                return;
            };
            let details = format!(
                "“{name}” had changes that were not saved. If not now, you will find them under \
                 Maps, marked Unsaved."
            );
            ("Carry on with your map?", details)
        }
    };
    let (yes, other, no) = answers(question);
    Modal::new(Id::new("question")).frame(widgets::card(ui, 18)).show(ui.ctx(), |ui| {
        ui.set_width(330.0);
        ui.heading(title);
        ui.weak(details);
        if let (Question::SaveLevel, Some(form)) =
            (question, editor.as_mut().and_then(|it| it.level_form.as_mut()))
        {
            level_form::show(ui, &game, form);
        }
        ui.add_space(8.0);
        let yes = (widgets::primary(ui, yes, &game.key(Control::Start)), Action::Confirm);
        let no = (widgets::keyed(no, focus::back_key(ui)), Action::Back);
        if let Some(other) = other {
            focus::start_on(&panel::actions(ui, &mut commands, [yes])[0]);
            panel::actions(ui, &mut commands, [(Button::new(other), Action::OtherAnswer), no]);
        } else {
            focus::start_on(&panel::actions(ui, &mut commands, [yes, no])[0]);
        }
    });
}

/// The words for [`Action::Confirm`], [`Action::OtherAnswer`] and [`Action::Back`].
fn answers(question: Question) -> (&'static str, Option<&'static str>, &'static str) {
    match question {
        Question::Restart => ("Restart", None, "Cancel"),
        Question::Quit => ("Quit", None, "Cancel"),
        Question::Leave(Destination::Editor) => ("Open", None, "Cancel"),
        Question::Leave(Destination::Replay) => ("Watch", None, "Cancel"),
        Question::Leave(Destination::Level) => ("Play", None, "Cancel"),
        Question::Leave(Destination::Menu(Screen::Lobby)) => ("Get ready", None, "Later"),
        Question::Leave(Destination::Menu(_) | Destination::FreePlay) => ("Leave", None, "Cancel"),
        Question::SaveLevel => ("Save", None, "Cancel"),
        Question::ApplySetup => ("Restart now", None, "Later"),
        Question::SaveMap(AfterSave::Quit) => ("Save and quit", Some("Drop changes"), "Cancel"),
        Question::SaveMap(_) => ("Save", Some("Drop changes"), "Keep editing"),
        Question::ReplaceMap(_) => ("Keep both", Some("Replace"), "Cancel"),
        Question::ResumeDrawing => ("Carry on", None, "Not now"),
    }
}
