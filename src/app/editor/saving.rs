//! Saves the map into the player's folder, and keeps a draft there of what is not saved yet.

use bevy::prelude::*;

use super::{CloseEditor, Editor};
use crate::app::actions::{Action, Answered, OpenDialog};
use crate::app::disk::{Disk, Flush, Unsaved};
use crate::app::maps::ReloadMaps;
use crate::app::notices::Notices;
use crate::app::settings::Settings;
use crate::app::state::{AfterSave, Dialog, Question};
use crate::map::printable;
use crate::store::{SaveChoice, SaveError, SavedMap};

pub fn plugin(app: &mut App) {
    app.add_observer(save_map)
        .add_observer(handle_answer)
        .add_systems(Last, autosave_draft.before(Flush).run_if(resource_exists::<Editor>));
}

/// Saves the map, and once that has worked goes on to `then`.
#[derive(Event)]
pub struct SaveMap {
    pub choice: SaveChoice,
    pub then: AfterSave,
}

fn save_map(
    save: On<SaveMap>,
    mut editor: If<ResMut<Editor>>,
    disk: Res<Disk>,
    mut notices: ResMut<Notices>,
) {
    let (choice, then) = (save.choice.clone(), save.then);
    let Some(files) = editor.files.clone() else {
        return notices.tell("There is no home folder to save the map in.");
    };
    let (sketch, revision) = (editor.draft.sketch().clone(), editor.draft.revision());
    let is_playable = editor.review().playable.is_some();
    let work = move || {
        let result = files.lock().save(&sketch, &choice);
        (result, files)
    };
    disk.run(work, move |(result, files), world| {
        if let Ok(saved) = &result {
            follow_file(saved, is_playable, world);
        }
        let is_open = |editor: &Mut<Editor>| editor.files.as_ref().is_some_and(|it| it.is(&files));
        match (result, world.get_resource_mut::<Editor>().filter(is_open)) {
            (Ok(saved), Some(mut editor)) => {
                editor.note_saved(saved, revision);
                if editor.draft.is_saved() {
                    continue_to(then, &mut world.commands());
                }
            }
            (Err(SaveError::Clash(clash)), Some(mut editor)) => {
                editor.clash = Some(clash);
                world.trigger(OpenDialog(Dialog::Ask(Question::ReplaceMap(then))));
            }
            (Err(SaveError::Store(error)), _) => world.resource_mut::<Notices>().tell(error),
            (_, None) => {}
        }
    });
}

fn handle_answer(answer: On<Answered>, mut editor: If<ResMut<Editor>>, mut commands: Commands) {
    let (choice, then) = match *answer {
        Answered::Yes(Question::SaveMap(then)) => (Some(SaveChoice::Save), then),
        Answered::Other(Question::SaveMap(then)) => return continue_to(then, &mut commands),
        Answered::Yes(Question::ReplaceMap(then)) => {
            (editor.clash.take().map(SaveChoice::KeepBoth), then)
        }
        Answered::Other(Question::ReplaceMap(then)) => {
            (editor.clash.take().map(SaveChoice::Replace), then)
        }
        _ => return,
    };
    if let Some(choice) = choice {
        commands.trigger(SaveMap { choice, then });
    }
}

fn continue_to(then: AfterSave, commands: &mut Commands) {
    if then != AfterSave::Stay {
        commands.trigger(CloseEditor);
    }
    if then == AfterSave::Quit {
        commands.trigger(Action::QuitAtOnce);
    }
}

/// Makes the saved map the chosen one, under its new name wherever it had an old one.
fn follow_file(saved: &SavedMap, is_playable: bool, world: &mut World) {
    let mut settings = world.resource_mut::<Settings>();
    if let Some(old) = &saved.renamed_from {
        settings.rename_map_file(old, &saved.id);
    }
    if is_playable {
        settings.setup_mut().map.clone_from(&saved.id);
    }
    if let Some(old) = &saved.undecodable {
        let (old, new) = (printable(old), printable(&saved.file_name));
        let notice =
            format!("{old} is not UTF-8 text, so it is left as it is. Your map is in {new}.");
        world.resource_mut::<Notices>().tell(notice);
    }
    world.trigger(ReloadMaps);
}

impl Editor {
    fn note_saved(&mut self, saved: SavedMap, revision: u64) {
        let is_unchanged = self.draft.revision() == revision;
        if is_unchanged {
            self.draft.set_name(&saved.map_name);
            self.draft.mark_saved();
        }
        // The save has removed the draft's file, which any later change needs again.
        (self.saved_as, self.autosaved) = (Some(saved.file_name), None);
    }
}

fn autosave_draft(mut editor: ResMut<Editor>, disk: Res<Disk>) {
    let revision = Some(editor.draft.revision());
    let Some(files) = editor.files.clone().filter(|_| editor.autosaved != revision) else { return };
    editor.autosaved = revision;
    if editor.draft.is_saved() {
        return editor.discard_draft(&disk);
    }
    let sketch = editor.draft.sketch().clone();
    disk.autosave(Unsaved::Drawing, move |_| {
        Vec::from_iter(files.lock().save_draft(&sketch).err().map(|error| error.to_string()))
    });
}
