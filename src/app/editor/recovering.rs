//! Offers to carry on with a map that had unsaved changes when the game last ended.

use bevy::prelude::*;

use super::{Editor, PendingEditor};
use crate::app::actions::{Answered, OpenDialog};
use crate::app::disk::{Disk, UserFolders};
use crate::app::play::LeaveRound;
use crate::app::state::{Destination, Dialog, Question, Screen};
use crate::map::Draft;
use crate::store::EditedMap;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, look_for_draft)
        .add_systems(Update, offer.run_if(resource_added::<FoundDraft>))
        .add_observer(accept)
        .add_systems(OnExit(Dialog::Ask(Question::ResumeDrawing)), decline);
}

/// Taken when the offer is made.
#[derive(Resource)]
struct FoundDraft(Option<Editor>);

fn look_for_draft(folders: If<Res<UserFolders>>, disk: Res<Disk>) {
    let folders = folders.clone();
    disk.run(
        move || EditedMap::recover(&folders),
        |found, world| {
            let editor =
                found.map(|(files, sketch)| Editor::new(Draft::unsaved(sketch), Some(files)));
            world.insert_resource(FoundDraft(editor));
        },
    );
}

/// Whoever started straight into a round or a replay is asked another time.
fn offer(
    (screen, dialog): (Res<State<Screen>>, Res<State<Dialog>>),
    (mut found, mut pending): (ResMut<FoundDraft>, ResMut<PendingEditor>),
    mut commands: Commands,
) {
    if let Some(editor) = found.0.take()
        && (**screen, **dialog) == (Screen::Welcome, Dialog::None)
    {
        pending.0 = Some(editor);
        commands.trigger(OpenDialog(Dialog::Ask(Question::ResumeDrawing)));
    }
}

fn accept(answer: On<Answered>, mut commands: Commands) {
    if let Answered::Yes(Question::ResumeDrawing) = *answer {
        commands.trigger(LeaveRound(Destination::Editor));
    }
}

/// An editor that is still pending as the question closes was not wanted.
fn decline(mut pending: ResMut<PendingEditor>, disk: Res<Disk>) {
    if let Some(files) = pending.0.take().and_then(|editor| editor.files) {
        disk.run(move || files.lock().release_draft(), |(), _| {});
    }
}
