//! Draws the round. It reads the rules' state, and never writes it.
//!
//! One world unit is one cell, and the middle of cell `(x, y)` is at `(x, -y)`.

mod board;
mod camera;
pub(super) mod cues;
mod effects;
mod food;
mod overlay;
mod portals;
mod shapes;
mod snakes;

use bevy::prelude::*;

use super::state::Screen;
use crate::grid::{Cell, Direction, Size};
pub use board::Scenery;
pub use camera::{BoardArea, Fit};
pub use cues::Cue;

pub fn plugin(app: &mut App) {
    app.configure_sets(
        PostUpdate,
        Draw.after(bevy_egui::EguiPostUpdateSet::EndPass).before(TransformSystems::Propagate),
    )
    .configure_sets(
        PostUpdate,
        Draw.before(bevy::camera::CameraUpdateSystems).before(bevy::asset::AssetEventSystems),
    )
    .add_plugins((camera::plugin, shapes::plugin, board::plugin, portals::plugin, food::plugin))
    .add_plugins((snakes::plugin, cues::plugin, effects::plugin, overlay::plugin))
    .add_systems(PostUpdate, show_layers.in_set(Draw));
}

/// The systems that bring the meshes up to date, once the frame's steps and panel are done.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Draw;

/// What is drawn over what, from the bottom up.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Layer {
    Floor,
    Walls,
    /// The dotted lines from portals to their exits.
    Links,

    Overlay,
    Food,
    Bodies,
    /// Above every body, so that a snake shows even where another lies on top of it.
    Markings,
    Portals,
    Effects,
}

impl Layer {
    fn transform(self) -> Transform {
        Transform::from_xyz(0.0, 0.0, f32::from(self as u8))
    }
}

fn show_layers(screen: Res<State<Screen>>, mut layers: Query<(&Layer, &mut Visibility)>) {
    for (layer, mut visibility) in &mut layers {
        let shown = match **screen {
            Screen::Welcome => false,
            Screen::Editor => {
                matches!(layer, Layer::Floor | Layer::Walls | Layer::Links | Layer::Portals)
            }
            Screen::Play | Screen::Replay => true,
        };
        visibility.set_if_neq(if shown { Visibility::Visible } else { Visibility::Hidden });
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
