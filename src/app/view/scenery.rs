//! What each [`Look`] draws beyond its colours: its food, and the marks on its floor and walls.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::art::{Pen, WHITE};
use super::centre;
use super::shapes::Picture;
use crate::app::theme::{Paint, Theme};
use crate::level::Look;
use crate::map::{Sketch, Tile};

/// On a larger board the marks would be too small to see.
const MOST_MARKED_CELLS: usize = 100 * 70;
/// One floor cell in this many has a mark.
const FLOOR_MARK_ONE_IN: u64 = 13;

impl Pen<'_> {
    /// The food of the theme's look, in that colour.
    pub fn food(&mut self, paint: Paint) {
        let leaf = self.theme.leaf;
        match self.theme.look {
            None | Some(Look::Meadow) => {
                self.disc([0.0, -0.05], 0.36, paint);
                self.disc([-0.13, 0.06], 0.08, WHITE.faded(0.45));
                self.line(&[[0.04, 0.3], [0.19, 0.39]], 0.15, leaf);
            }
            // A melon, cut open.
            Some(Look::Desert) => {
                self.disc(Vec2::ZERO, 0.42, leaf);
                self.disc(Vec2::ZERO, 0.33, paint);
                for way in rays(5) {
                    self.line(&[way * 0.13, way * 0.19], 0.07, Paint(Srgba::BLACK).faded(0.7));
                }
            }
            // A starfish.
            Some(Look::Reef) => {
                self.disc(Vec2::ZERO, 0.23, paint);
                rays(5).for_each(|way| self.line(&[Vec2::ZERO, way * 0.36], 0.19, paint));
                rays(5).for_each(|way| self.disc(way * 0.2, 0.035, WHITE.faded(0.7)));
            }
            // Berries.
            Some(Look::Glacier) => {
                self.line(&[[-0.2, 0.4], [0.0, 0.28], [0.2, 0.4]], 0.13, leaf);
                for at in [vec2(-0.19, 0.08), vec2(0.19, 0.08), vec2(0.0, -0.22)] {
                    self.disc(at, 0.21, paint);
                    self.disc(at + vec2(-0.07, 0.06), 0.05, WHITE.faded(0.55));
                }
            }
            // A chilli.
            Some(Look::Volcano) => {
                self.line(&[[0.16, 0.26], [0.3, 0.41]], 0.11, leaf);
                self.line(&[[0.14, 0.13], [0.1, -0.05]], 0.42, paint);
                self.line(&[[0.1, -0.05], [-0.05, -0.22]], 0.33, paint);
                self.line(&[[-0.05, -0.26], [-0.33, -0.33]], 0.17, paint);
                self.line(&[[0.03, 0.3], [0.28, 0.27]], 0.12, leaf);
                self.line(&[[0.06, 0.12], [0.02, -0.02]], 0.07, WHITE.faded(0.45));
            }
        }
    }

    /// It is faint, so that nobody takes it for something to eat or to avoid.
    fn floor_mark(&mut self, look: Look) {
        let paint = self.theme.floor[1].toward(self.theme.wall, 0.22);
        match look {
            Look::Meadow => {
                for tip in [[-0.18, 0.1], [0.0, 0.2], [0.18, 0.1]] {
                    self.line(&[[tip[0] * 0.3, -0.16], tip], 0.06, paint);
                }
            }
            Look::Desert => {
                for (x, y) in [(-0.3, 0.08), (-0.14, -0.12)] {
                    self.line(&[[x, y], [x + 0.22, y + 0.07], [x + 0.44, y]], 0.05, paint);
                }
            }
            Look::Reef => {
                self.ring([-0.1, -0.1], 0.16, 0.045, paint);
                self.ring([0.17, 0.19], 0.09, 0.04, paint);
            }
            Look::Glacier => {
                rays(6).for_each(|way| self.line(&[Vec2::ZERO, way * 0.2], 0.05, paint))
            }
            Look::Volcano => {
                self.line(&[[-0.3, 0.14], [-0.08, 0.0], [0.06, 0.1], [0.28, -0.14]], 0.05, paint);
            }
        }
    }

    /// `side` is 1 or -1, and mirrors it.
    fn wall_mark(&mut self, look: Look, side: f32) {
        let light = self.theme.wall.toward(WHITE, 0.25);
        let shade = self.theme.wall.toward(Paint(Srgba::BLACK), 0.22);
        match look {
            Look::Meadow => {
                self.line(&[[side * -0.24, 0.12], [side * -0.12, 0.22]], 0.15, light);
                self.line(&[[side * 0.1, -0.1], [side * 0.22, -0.2]], 0.15, shade);
            }
            Look::Desert => {
                self.line(&[[-0.34, 0.0], [0.34, 0.0]], 0.05, shade);
                self.line(&[[-0.14, 0.0], [-0.14, 0.32]], 0.05, shade);
                self.line(&[[0.14, 0.0], [0.14, -0.32]], 0.05, shade);
            }
            Look::Reef => {
                self.ring([side * -0.13, 0.12], 0.17, 0.07, light);
                self.disc([side * 0.19, -0.18], 0.09, shade);
            }
            Look::Glacier => {
                self.line(&[[-0.26, -0.06], [0.06, 0.26]], 0.08, light);
                self.line(&[[0.0, -0.16], [0.18, 0.02]], 0.06, shade);
            }
            Look::Volcano => {
                let crack = [
                    [side * -0.26, 0.24],
                    [side * -0.04, 0.04],
                    [side * -0.1, -0.1],
                    [side * 0.2, -0.26],
                ];
                self.line(&crack, 0.07, self.theme.wall.toward(self.theme.gold, 0.55));
            }
        }
    }
}

/// That many directions, evenly spread, with the first pointing up.
fn rays(count: u8) -> impl Iterator<Item = Vec2> {
    (0..count).map(move |ray| Vec2::from_angle(TAU * (0.25 + f32::from(ray) / f32::from(count))))
}

/// Adds the marks of the theme's look to a picture that already has the walls.
pub fn draw_marks(picture: &mut Picture, sketch: &Sketch, theme: &Theme) {
    let size = sketch.tiles.size();
    let Some(look) = theme.look.filter(|_| size.area() <= MOST_MARKED_CELLS) else { return };
    let mut pen = Pen::new(picture, theme);
    for (cell, &tile) in sketch.tiles.iter() {
        let noise = xxhash_rust::xxh3::xxh3_64(&cell.index().to_le_bytes());
        let mut pen = pen.at(centre(size, cell), 1.0);
        match tile {
            // Cracks are bright, and would distract if every cell had one.
            Tile::Wall if look == Look::Volcano && !noise.is_multiple_of(3) => {}
            Tile::Wall => pen.wall_mark(look, if noise.is_multiple_of(2) { 1.0 } else { -1.0 }),
            // High contrast keeps the floor bare.
            Tile::Floor if !theme.outlined && noise.is_multiple_of(FLOOR_MARK_ONE_IN) => {
                pen.floor_mark(look);
            }
            _ => {}
        }
    }
}
