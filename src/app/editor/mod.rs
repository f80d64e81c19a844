//! The map editor. The drawing and its history are a [`Draft`]; this opens, tries and closes one.

mod canvas;
mod recovering;
mod review;
mod saving;
mod tools;

use std::ops::RangeInclusive;

use bevy::prelude::*;

use crate::app::controls::Action;
use crate::app::disk::{Disk, Home, Shared, Unsaved};
use crate::app::notices::Notices;
use crate::app::play::deal::{self, Trial};
use crate::app::play::flow;
use crate::app::play::leaving::{self, Departure};
use crate::app::settings::Occupant;
use crate::app::state::{AfterSave, Destination, Dialog, Question, Screen, Switch};
use crate::grid::Size;
use crate::map::{Brush, Draft, Edges, Map, Sketch, Tile};
use crate::store::{Clash, EditedMap};
pub(super) use canvas::show as canvas;
pub use recovering::{FoundDraft, accept as resume_found_draft};
use review::Review;
pub use saving::{go_on, save, settle_clash};
pub(super) use tools::show as tools;

/// The widths and heights on offer.
pub const SIDES: RangeInclusive<usize> = 4..=Size::MAX_SIDE;

pub fn plugin(app: &mut App) {
    app.add_plugins((saving::plugin, recovering::plugin));
}

/// Exists from when the editor is opened until it is closed, trials included.
#[derive(Resource)]
pub struct Editor {
    pub draft: Draft,
    /// The file that stood in the way of the last save.
    pub clash: Option<Clash>,
    brush: Brush,
    review: Review,
    /// `None` for a user with no home.
    files: Option<Shared<EditedMap>>,
    /// The file that the map was last saved to.
    saved_as: Option<String>,
    /// The revision that was last handed to the disk thread.
    autosaved: Option<u64>,
}

impl Editor {
    fn new(draft: Draft, files: Option<EditedMap>) -> Self {
        Self {
            draft,
            clash: None,
            brush: Brush { tile: Tile::Wall, shape: default(), mirror: default() },
            review: default(),
            files: files.map(Shared::new),
            saved_as: None,
            autosaved: None,
        }
    }

    fn review(&mut self) -> &Review {
        self.review.update(&self.draft);
        &self.review
    }

    fn discard_draft(&self, disk: &Disk) {
        disk.cancel_autosave(Unsaved::Drawing);
        if let Some(files) = self.files.clone() {
            disk.run(move || files.lock().discard_draft(), |(), _| {});
        }
    }
}

pub fn blank() -> Sketch {
    Sketch::blank("My map", Size::new(24, 18).expect("the size is within the limits"), Edges::Wrap)
}

/// A copy of a built-in map gets a new name, to tell it from the original.
pub fn copy_of(map: &Map) -> Sketch {
    Sketch { name: format!("My {}", map.name()), author: String::new(), ..map.sketch().clone() }
}

/// Opens the editor on a map that has no file yet.
pub fn edit_new(In(sketch): In<Sketch>, home: Option<Res<Home>>, mut commands: Commands) {
    let files = home.map(|home| EditedMap::new(&home));
    leave_round_for(Editor::new(Draft::new(sketch), files), &mut commands);
}

/// Opens the editor on a file of the player's maps folder.
pub fn edit_file(In(file_name): In<String>, home: Res<Home>, disk: Res<Disk>) {
    let home = home.clone();
    disk.run(
        move || EditedMap::open(&home, &file_name),
        |opened, world| match opened {
            Ok((files, sketch)) => {
                leave_round_for(Editor::new(Draft::new(sketch), Some(files)), &mut world.commands())
            }
            Err(error) => world.resource_mut::<Notices>().tell(error),
        },
    );
}

fn leave_round_for(editor: Editor, commands: &mut Commands) {
    let go = |commands: &mut Commands| commands.run_system_cached_with(open, editor);
    commands.run_system_cached_with(leaving::request, Departure::new(Destination::Editor, go));
}

fn open(
    In(editor): In<Editor>,
    earlier: Option<Res<Editor>>,
    mut dialog: Switch<Dialog>,
    mut commands: Commands,
) {
    // A slow disk can answer a second click on Edit after the drawing has begun.
    if earlier.is_none() {
        commands.insert_resource(editor);
        dialog.set(Dialog::None);
        commands.run_system_cached(resume);
    }
}

pub fn resume(mut screen: Switch<Screen>, mut commands: Commands) {
    screen.set(Screen::Editor);
    commands.remove_resource::<Trial>();
    commands.run_system_cached(deal::deal);
}

/// Closes the editor, and drops whatever is not saved.
fn close(editor: Res<Editor>, disk: Res<Disk>, mut commands: Commands) {
    editor.discard_draft(&disk);
    commands.remove_resource::<Editor>();
    commands.remove_resource::<Trial>();
    commands.run_system_cached(flow::rearrange);
}

fn try_out(In(occupant): In<Occupant>, mut editor: ResMut<Editor>, mut commands: Commands) {
    if let Some(map) = editor.review().playable.clone() {
        commands.insert_resource(Trial(map, occupant));
        commands.run_system_cached(flow::rearrange);
        commands.run_system_cached(flow::go_unless_solo);
    }
}

pub fn obey(
    In(action): In<Action>,
    editor: Res<Editor>,
    mut dialog: Switch<Dialog>,
    mut commands: Commands,
) {
    match action {
        Action::Back if editor.draft.is_saved() => commands.run_system_cached(close),
        Action::Back => dialog.set(Dialog::Ask(Question::SaveMap(AfterSave::CloseEditor))),
        Action::Confirm => commands.run_system_cached_with(try_out, Occupant::Human),
        Action::Quit => commands.run_system_cached_with(flow::obey, action),
        _ => {}
    }
}
