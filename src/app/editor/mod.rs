//! The map editor. The drawing and its history are a [`Draft`]; this opens, tries and closes one.

mod level;
mod recovering;
mod review;
mod saving;

use bevy::prelude::*;

use super::actions::{Action, OpenDialog, QuitRequested, ScreenAction};
use super::disk::{Disk, Shared, Unsaved, UserFolders};
use super::notices::Notices;
use super::play::{ChosenLevel, LeaveConfirmed, LeaveRound, NewRound, RestartRound, Trial};
use super::settings::Occupant;
use super::state::{AfterSave, Destination, Dialog, PendingState, Question, Screen};
use crate::grid::Size;
use crate::map::{Brush, Draft, Edges, Map, Sketch, Tile};
use crate::store::packs::SavedLevel;
use crate::store::{Clash, EditedMap};
pub use level::{LevelForm, SaveAsLevel};
use review::Review;
pub use saving::SaveMap;

pub fn plugin(app: &mut App) {
    let question = Dialog::Ask(Question::Leave(Destination::Editor));
    app.init_resource::<PendingEditor>()
        .add_observer(load_map)
        .add_systems(OnExit(question), |mut pending: ResMut<PendingEditor>| pending.0 = None)
        .add_observer(open_editor)
        .add_observer(show_editor)
        .add_observer(try_map)
        .add_observer(close_editor)
        .add_observer(handle_action)
        .add_observer(ask_before_quitting)
        .add_plugins((saving::plugin, recovering::plugin, level::plugin));
}

/// Opens the editor.
#[derive(Event)]
pub enum EditMap {
    /// On a map that has no file yet.
    New(Sketch),
    /// On a file of the player's maps folder.
    File(String),
}

impl EditMap {
    pub fn blank() -> Self {
        let size = Size::new(24, 18).expect("the size is within the limits");
        Self::New(Sketch::blank("My map", size, Edges::Wrap))
    }

    /// A copy of a built-in map gets a new name, to tell it from the original.
    pub fn copy_of(map: &Map) -> Self {
        let name = format!("My {}", map.name());
        Self::New(Sketch { name, author: String::new(), ..map.sketch().clone() })
    }
}

/// Shows the open editor, as on the way back from a trial.
#[derive(Event)]
pub struct ShowEditor;

/// Plays a round on the drawing, with this player.
#[derive(Event)]
pub struct TryMap(pub Occupant);

/// Closes the editor, and drops whatever is not saved.
#[derive(Event)]
struct CloseEditor;

/// An editor that is ready to open, while the player is asked about it.
#[derive(Resource, Default)]
pub struct PendingEditor(pub Option<Editor>);

/// Exists from when the editor is opened until it is closed, trials included.
#[derive(Resource)]
pub struct Editor {
    pub draft: Draft,
    /// The file that stood in the way of the last save.
    pub clash: Option<Clash>,
    pub brush: Brush,
    review: Review,
    /// `None` for a user with no home.
    files: Option<Shared<EditedMap>>,
    /// The file that the map was last saved to.
    pub saved_as: Option<String>,
    pub level_form: Option<LevelForm>,
    /// The level that was last made of the map.
    pub saved_level: Option<SavedLevel>,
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
            level_form: None,
            saved_level: None,
            autosaved: None,
        }
    }

    pub fn review(&mut self) -> &Review {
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

fn load_map(
    edit: On<EditMap>,
    (folders, disk): (Option<Res<UserFolders>>, Res<Disk>),
    mut commands: Commands,
) {
    match (edit.event(), folders) {
        (EditMap::New(sketch), folders) => {
            let editor =
                Editor::new(Draft::new(sketch.clone()), folders.map(|it| EditedMap::new(&it)));
            commands.queue(|world: &mut World| ask_for_board(editor, world));
        }
        (EditMap::File(name), Some(folders)) => {
            let (name, folders) = (name.clone(), folders.clone());
            disk.run(
                move || EditedMap::open(&folders, &name),
                |opened, world| match opened {
                    Ok((files, sketch)) => {
                        ask_for_board(Editor::new(Draft::new(sketch), Some(files)), world)
                    }
                    Err(error) => world.resource_mut::<Notices>().tell(error),
                },
            );
        }
        (EditMap::File(_), None) => {}
    }
}

fn ask_for_board(editor: Editor, world: &mut World) {
    // A slow disk can answer a second click on Edit after the drawing has begun.
    if !world.contains_resource::<Editor>() {
        world.insert_resource(PendingEditor(Some(editor)));
        world.trigger(LeaveRound(Destination::Editor));
    }
}

fn open_editor(
    leave: On<LeaveConfirmed>,
    mut pending: ResMut<PendingEditor>,
    mut dialog: PendingState<Dialog>,
    mut commands: Commands,
) {
    if leave.0 == Destination::Editor
        && let Some(editor) = pending.0.take()
    {
        dialog.set(Dialog::None);
        commands.remove_resource::<ChosenLevel>();
        commands.insert_resource(editor);
        commands.trigger(ShowEditor);
    }
}

fn show_editor(_: On<ShowEditor>, mut screen: PendingState<Screen>, mut commands: Commands) {
    screen.set(Screen::Editor);
    commands.remove_resource::<Trial>();
    // This ends any round that is under way behind the editor.
    commands.trigger(NewRound);
}

fn try_map(
    trial: On<TryMap>,
    mut editor: If<ResMut<Editor>>,
    mut screen: PendingState<Screen>,
    mut commands: Commands,
) {
    if let Some(map) = editor.review().playable.clone() {
        screen.set(Screen::Play);
        commands.insert_resource(Trial { map, player: trial.0 });
        commands.trigger(RestartRound);
    }
}

fn close_editor(
    _: On<CloseEditor>,
    (editor, disk): (If<Res<Editor>>, Res<Disk>),
    mut screen: PendingState<Screen>,
    mut commands: Commands,
) {
    editor.discard_draft(&disk);
    screen.set(Screen::Play);
    commands.remove_resource::<Editor>();
    commands.remove_resource::<Trial>();
    commands.trigger(NewRound);
}

fn handle_action(action: On<ScreenAction>, editor: If<Res<Editor>>, mut commands: Commands) {
    match action.on(Screen::Editor) {
        Some(Action::Back) if editor.draft.is_saved() => commands.trigger(CloseEditor),
        Some(Action::Back) => {
            commands.trigger(OpenDialog(Dialog::Ask(Question::SaveMap(AfterSave::CloseEditor))));
        }
        Some(Action::Confirm) => commands.trigger(TryMap(Occupant::Human)),
        _ => {}
    }
}

fn ask_before_quitting(mut request: On<QuitRequested>, editor: If<Res<Editor>>) {
    if !editor.draft.is_saved() {
        request.question = Some(Question::SaveMap(AfterSave::Quit));
    }
}
