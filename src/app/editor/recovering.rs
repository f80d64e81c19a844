//! Offers to carry on with a map that had unsaved changes when the game last ended.

use bevy::prelude::*;

use super::Editor;
use crate::app::disk::{Disk, Home};
use crate::app::state::{Dialog, Question, Screen};
use crate::map::Draft;
use crate::store::EditedMap;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, look_for_draft.run_if(resource_exists::<Home>))
        .add_systems(Update, offer.run_if(resource_added::<FoundDraft>))
        .add_systems(OnExit(Dialog::Ask(Question::ResumeDrawing)), decline);
}

#[derive(Resource)]
pub struct FoundDraft(pub Editor);

fn look_for_draft(home: Res<Home>, disk: Res<Disk>) {
    let home = home.clone();
    disk.run(
        move || EditedMap::recover(&home),
        |found, world| {
            if let Some((files, sketch)) = found {
                world.insert_resource(FoundDraft(Editor::new(Draft::unsaved(sketch), Some(files))));
            }
        },
    );
}

/// Whoever started straight into a round or a replay is asked another time.
fn offer(
    (screen, dialog): (Res<State<Screen>>, Res<State<Dialog>>),
    mut next: ResMut<NextState<Dialog>>,
    mut commands: Commands,
) {
    if (**screen, **dialog) == (Screen::Welcome, Dialog::None) {
        next.set(Dialog::Ask(Question::ResumeDrawing));
    } else {
        commands.remove_resource::<FoundDraft>();
    }
}

pub fn accept(world: &mut World) {
    if let Some(FoundDraft(editor)) = world.remove_resource() {
        world.commands().run_system_cached_with(super::open, editor);
    }
}

fn decline(world: &mut World) {
    if let Some(files) = world.remove_resource::<FoundDraft>().and_then(|found| found.0.files) {
        world.resource::<Disk>().run(move || files.lock().release_draft(), |(), _| {});
    }
}
