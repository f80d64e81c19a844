//! The map editor. The drawing and its history are a [`Draft`]; this opens, tries and closes one.

mod canvas;
mod saving;
mod tools;

use std::ops::RangeInclusive;
use std::sync::Arc;

use bevy::prelude::*;

use crate::app::controls::Action;
use crate::app::play::deal::{self, Trial};
use crate::app::play::flow;
use crate::app::settings::Occupant;
use crate::app::state::{Dialog, Question, Screen, Switch};
use crate::grid::{Cell, Size};
use crate::map::{Brush, Draft, Edges, Map, Problem, Sketch, Tile};
use crate::store::catalogue::file_name_for;
pub(super) use canvas::show as canvas;
pub use saving::{Existing, save};
pub(super) use tools::show as tools;

/// The widths and heights on offer.
pub const SIDES: RangeInclusive<usize> = 4..=Size::MAX_SIDE;

pub fn plugin(app: &mut App) {
    app.add_plugins(saving::plugin);
}

/// Exists from when the editor is opened until it is closed, trials included.
#[derive(Resource)]
pub struct Editor {
    pub draft: Draft,
    brush: Brush,
    review: Review,
    /// The file that this draft was last saved to, which it may replace without asking.
    saved_as: Option<String>,
}

/// What is wrong with one revision of the draft.
#[derive(Default)]
struct Review {
    revision: Option<u64>,
    problems: Vec<Problem>,
    /// Floor on which no food will grow.
    barren: Vec<Cell>,
    map: Option<Arc<Map>>,
}

impl Editor {
    pub fn file_name(&self) -> String {
        file_name_for(&self.draft.sketch().name)
    }

    fn review(&mut self) -> &Review {
        let (sketch, revision) = (self.draft.sketch(), Some(self.draft.revision()));
        if self.review.revision != revision {
            let map = Map::new(sketch.clone()).ok().map(Arc::new);
            let barren = map.as_ref().map(|map| map.barren()).unwrap_or_default();
            self.review = Review { revision, problems: sketch.problems(), barren, map };
        }
        &self.review
    }
}

pub fn blank() -> Sketch {
    Sketch::blank("My map", Size::new(24, 18).expect("the size is within the limits"), Edges::Wrap)
}

/// A copy of a built-in map gets a new name, or it would hide the original once saved.
pub fn copy_of(map: &Map, is_own: bool) -> Sketch {
    match is_own {
        true => map.sketch().clone(),
        false => Sketch {
            name: format!("My {}", map.name()),
            author: String::new(),
            ..map.sketch().clone()
        },
    }
}

pub fn open(In(sketch): In<Sketch>, mut dialog: Switch<Dialog>, mut commands: Commands) {
    let brush = Brush { tile: Tile::Wall, shape: default(), mirror: default() };
    commands.insert_resource(Editor {
        draft: Draft::new(sketch),
        brush,
        review: default(),
        saved_as: None,
    });
    dialog.set(Dialog::None);
    commands.run_system_cached(resume);
}

pub fn resume(mut screen: Switch<Screen>, mut commands: Commands) {
    screen.set(Screen::Editor);
    commands.remove_resource::<Trial>();
    commands.run_system_cached(deal::deal);
}

pub fn close(mut commands: Commands) {
    commands.remove_resource::<Editor>();
    commands.remove_resource::<Trial>();
    commands.run_system_cached(flow::rearrange);
}

fn try_out(In(occupant): In<Occupant>, mut editor: ResMut<Editor>, mut commands: Commands) {
    if let Some(map) = editor.review().map.clone() {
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
        Action::Back => dialog.set(Dialog::Ask(Question::DropDraft)),
        Action::Confirm => commands.run_system_cached_with(try_out, Occupant::Human),
        Action::Quit => commands.run_system_cached_with(flow::obey, action),
        _ => {}
    }
}
