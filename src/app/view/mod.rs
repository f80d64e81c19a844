//! Draws the round. It reads the rules' state, and never writes it.
//!
//! One world unit is one cell, and the middle of cell `(x, y)` is at `(x, -y)`.

mod art;
mod board;
mod board_image;
mod camera;
#[cfg(test)]
mod colour_tests;
mod cues;
mod dark;
mod effects;
mod items;
mod lanes;
mod overlay;
mod portals;
mod scenery;
mod shapes;
mod signs;
mod snakes;

use bevy::asset::AssetEventSystems;
use bevy::camera::CameraUpdateSystems;
use bevy::camera::visibility::VisibilitySystems;
use bevy::prelude::*;

use super::state::Screen;
use crate::grid::{Cell, Direction, Size};
pub use art::Pen;
pub use board::DrawnMap;
pub use camera::{BoardArea, Fit, LaneAreas};
pub use cues::{Cue, ReleaseCues};
pub use items::draw_pair_mark;
pub use overlay::{OverlayMarks, PlanMark};
pub use shapes::{Picture, Shape};

pub fn plugin(app: &mut App) {
    app.add_computed_state::<BoardShown>()
        .add_computed_state::<RoundShown>()
        .configure_sets(
            PostUpdate,
            (
                Draw.after(bevy_egui::EguiPostUpdateSet::EndPass)
                    .before(TransformSystems::Propagate)
                    .before(VisibilitySystems::VisibilityPropagate)
                    .before(CameraUpdateSystems)
                    .before(AssetEventSystems),
                DrawBoard.in_set(Draw).run_if(in_state(BoardShown)),
                DrawRound.in_set(Draw).run_if(in_state(RoundShown)),
                DrawRace.in_set(Draw).run_if(in_state(Screen::Race)),
            ),
        )
        .add_plugins((
            camera::plugin,
            shapes::plugin,
            board::plugin,
            portals::plugin,
            items::plugin,
        ))
        .add_plugins((snakes::plugin, cues::plugin, effects::plugin, overlay::plugin))
        .add_plugins((signs::plugin, board_image::plugin, dark::plugin, lanes::plugin));
}

/// The floor, walls and portals are on screen. Their entities are scoped to this state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct BoardShown;

impl ComputedStates for BoardShown {
    type SourceStates = Screen;
    const ALLOW_SAME_STATE_TRANSITIONS: bool = false;

    fn compute(screen: Screen) -> Option<Self> {
        (!screen.is_menu()).then_some(Self)
    }
}

/// Snakes, food and effects are on screen too. Their entities are scoped to this state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct RoundShown;

impl ComputedStates for RoundShown {
    type SourceStates = Screen;
    const ALLOW_SAME_STATE_TRANSITIONS: bool = false;

    fn compute(screen: Screen) -> Option<Self> {
        matches!(screen, Screen::Play | Screen::Replay).then_some(Self)
    }
}

/// The systems that bring the meshes up to date, once the frame's steps and panel are done.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Draw;

/// Those of them that run while [`BoardShown`].
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct DrawBoard;

/// Those of them that run while [`RoundShown`].
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct DrawRound;

/// Those of them that run during a race.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct DrawRace;

/// What is drawn over what, from the bottom up. As a component, it marks a layer of shapes.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Layer {
    Floor,
    Walls,
    /// The dotted lines from portals to their exits.
    Links,
    /// The ring that is about to close.
    Ring,
    Overlay,
    Items,
    Bodies,
    /// Above every body, so that a snake shows even where another lies on top of it.
    Markings,
    Portals,
    Dark,
    Signs,
    Effects,
}

impl Layer {
    fn transform(self) -> Transform {
        Transform::from_xyz(0.0, 0.0, f32::from(self as u8))
    }
}

/// The middle of a cell in the world.
fn centre(size: Size, cell: Cell) -> Vec2 {
    let (x, y) = size.xy(cell);
    Vec2::new(x as f32, -y as f32)
}

/// One move in the world.
fn toward(direction: Direction) -> Vec2 {
    let (x, y) = direction.offset();
    Vec2::new(x as f32, -y as f32)
}
