//! Fits the board into the room that the panel leaves, with square cells.

use bevy::prelude::*;
use bevy::render::camera::CameraRenderGraph;
use bevy::render::view::Tonemapping;

use super::effects::Shake;
use super::{Draw, DrawnMap};
use crate::app::race::LiveRace;
use crate::app::render::SinglePass;
use crate::app::theme::Theme;
use crate::grid::{Cell, Size};

/// From this many pixels a cell, the size is rounded so that all cells are alike.
const SNAP_FROM: f32 = 10.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<BoardArea>()
        .init_resource::<LaneAreas>()
        .add_systems(Startup, spawn_camera)
        .add_systems(PostUpdate, fit_camera.in_set(Draw));
}

/// The part of the window that is free for the board, in physical pixels. The panel sets it.
#[derive(Resource, Default)]
pub struct BoardArea(pub Rect);

/// The same for each board of a race.
#[derive(Resource, Default)]
pub struct LaneAreas(pub Vec<Rect>);

impl LaneAreas {
    pub fn fit(&self, lane: usize, size: Size) -> Fit {
        Fit::new(size, self.0.get(lane).copied().unwrap_or_default())
    }
}

/// Where a board lies in the window, in physical pixels.
#[derive(Clone, Copy, Debug)]
pub struct Fit {
    pub top_left: Vec2,
    /// The side of a cell.
    pub cell: f32,
    size: Size,
}

impl Fit {
    pub fn new(size: Size, area: Rect) -> Self {
        let cells = Vec2::new(size.width() as f32, size.height() as f32);
        // The spare cell is for the frame. A window with no room at all still gets a finite fit.
        let largest = (area.size() * 0.98 / (cells + 1.0)).min_element().max(0.01);
        let cell = if largest >= SNAP_FROM { largest.floor() } else { largest };
        Self { top_left: (area.center() - cells * cell / 2.0).round(), cell, size }
    }

    pub fn middle_of(&self, cell: Cell) -> Vec2 {
        let (x, y) = self.size.xy(cell);
        self.top_left + (Vec2::new(x as f32, y as f32) + 0.5) * self.cell
    }

    /// The column and row under a pixel, which may be off the board.
    pub fn place_of(&self, pixel: Vec2) -> IVec2 {
        ((pixel - self.top_left) / self.cell).floor().as_ivec2()
    }
}

fn spawn_camera(mut commands: Commands) {
    // The shaders smooth their own edges, so multisampling would only cost time.
    let schedule = CameraRenderGraph::new(SinglePass);
    commands.spawn((Name::new("Camera"), Camera2d, schedule, Msaa::Off, Tonemapping::None));
}

fn fit_camera(
    camera: Single<(&mut Camera, &mut Projection, &mut Transform)>,
    window: Single<&Window>,
    (area, drawn_map, shake): (Res<BoardArea>, Res<DrawnMap>, Res<Shake>),
    (race, lanes): (Option<Res<LiveRace>>, Res<LaneAreas>),
    theme: Res<Theme>,
) {
    let (mut camera, mut projection, mut transform) = camera.into_inner();
    let fit = match race {
        Some(race) => lanes.fit(0, race.map().size()),
        None => Fit::new(drawn_map.tiles.size(), area.0),
    };
    let middle = (window.physical_size().as_vec2() / 2.0 - fit.top_left) / fit.cell - 0.5 + shake.0;
    transform.translation = Vec3::new(middle.x, -middle.y, 0.0);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = window.scale_factor() / fit.cell;
    }
    camera.clear_color = ClearColorConfig::Custom(theme.backdrop.0.into());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_board_fits_any_window_down_to_nothing() {
        for (width, height) in [(4, 4), (60, 48), (256, 5), (256, 256)] {
            let size = Size::new(width, height).unwrap();
            let last = size.cells().last().unwrap();
            for side in [0.0, 1.0, 37.0, 500.0, 3840.0] {
                let area = Rect::new(280.0, 0.0, 280.0 + side, side * 0.6);
                let fit = Fit::new(size, area);
                assert!(fit.cell > 0.0 && fit.top_left.is_finite());
                assert_eq!(
                    fit.place_of(fit.middle_of(last)),
                    IVec2::new(width as i32 - 1, height as i32 - 1)
                );
                assert!(
                    side < 37.0
                        || area.inflate(0.5).contains(fit.top_left)
                            && area.inflate(0.5).contains(fit.middle_of(last))
                );
            }
        }
    }
}
