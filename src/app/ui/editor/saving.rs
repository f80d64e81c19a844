//! Writes the draft into the player's maps folder.

use std::io;
use std::path::Path;

use bevy::prelude::*;

use super::Editor;
use crate::app::disk::{Disk, Flush, Home};
use crate::app::notices::Notices;
use crate::app::settings::Settings;
use crate::app::state::{Dialog, Question};
use crate::map::{Map, Sketch, Tile};
use crate::store::catalogue::file_name_for;
use crate::store::write_atomically;

pub fn plugin(app: &mut App) {
    let editing = resource_exists::<Editor>.and_then(resource_exists::<Home>);
    app.add_systems(Last, rescue.before(Flush).run_if(editing.and_then(on_message::<AppExit>)));
}

/// What to do if the folder already has a file of that name.
#[derive(Clone, Copy, PartialEq)]
pub enum Existing {
    Ask,
    Replace,
}

pub fn save(
    In(existing): In<Existing>,
    mut editor: ResMut<Editor>,
    home: Option<Res<Home>>,
    mut disk: ResMut<Disk>,
    mut notices: ResMut<Notices>,
) {
    let Some(map) = editor.review().map.clone() else { return };
    let Some(home) = home else {
        return notices.tell("There is no home folder to save the map in.");
    };
    let (name, revision) = (editor.file_name(), editor.draft.revision());
    let (path, may_replace) = (
        home.maps().join(&name),
        existing == Existing::Replace || editor.saved_as.as_ref() == Some(&name),
    );
    let work = move || write(&path, &map, may_replace).map_err(|error| (error, path));
    disk.run(work, move |result, world| match result {
        Ok(()) => {
            world.resource_mut::<Settings>().setup_mut().map = name.clone();
            let Some(mut editor) = world.get_resource_mut::<Editor>() else { return };
            editor.saved_as = Some(name);
            if editor.draft.revision() == revision {
                editor.draft.mark_saved();
            }
        }
        Err((error, _))
            if error.kind() == io::ErrorKind::AlreadyExists
                && !may_replace
                && world.contains_resource::<Editor>() =>
        {
            world.resource_mut::<NextState<Dialog>>().set(Dialog::Ask(Question::ReplaceMap));
        }
        Err((error, path)) => world
            .resource_mut::<Notices>()
            .tell(format!("The map is not saved. {}: {error}", path.display())),
    });
}

fn write(path: &Path, map: &Map, may_replace: bool) -> io::Result<()> {
    if path.exists() && !may_replace {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    write_atomically(path, map.to_string().as_bytes())
}

/// Ctrl+Q and the close button never ask, so unsaved work is kept as a map of its own.
fn rescue(editor: Res<Editor>, home: Res<Home>, mut disk: ResMut<Disk>) {
    if editor.draft.is_saved() {
        return;
    }
    let (mut sketch, folder) = (editor.draft.sketch().clone(), home.maps());
    // Coil writes no file that it would refuse, so half-drawn portals are left out.
    while let Some(cell) = sketch.problems().iter().find_map(|problem| problem.cell()) {
        sketch.tiles[cell] = Tile::Floor;
    }
    let work = move || {
        let mut names = (1..).map(|number| format!("Unsaved {number}: {}", sketch.name));
        let name = names.find(|name| !folder.join(file_name_for(name)).exists())?;
        let path = folder.join(file_name_for(&name));
        write(&path, &Map::new(Sketch { name, ..sketch }).ok()?, false).err()
    };
    disk.run(work, |error, _| {
        error
            .iter()
            .for_each(|error| eprintln!("error: the unsaved map could not be kept: {error}"))
    });
}
