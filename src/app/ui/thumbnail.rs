//! A small picture of a map, with a pixel for each cell.

use std::hash::Hash;

use bevy_egui::egui::{
    self, Color32, ColorImage, Rect, StrokeKind, TextureFilter, TextureOptions, Ui, pos2,
};

use super::painting::cached_texture;
use crate::app::theme::Theme;
use crate::map::{Edges, Sketch, Tile};
use crate::rules::Seat;

/// Paints `sketch` as large as fits in `room`. `id` must differ whenever the sketch does.
pub fn paint(ui: &Ui, room: Rect, sketch: &Sketch, id: impl Hash + std::fmt::Debug, theme: &Theme) {
    let key = egui::util::hash((id, &theme.id, theme.look));
    let options =
        TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR };
    let texture = cached_texture(ui.ctx(), key, options, || image(sketch, theme));
    let size = texture.size_vec2();
    let rect = Rect::from_center_size(room.center(), size * (room.size() / size).min_elem());
    let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
    ui.painter().image(texture.id(), rect, whole, Color32::WHITE);
    if sketch.edges == Edges::Solid {
        ui.painter().rect_stroke(rect, 0, (1.0, theme.wall.ui()), StrokeKind::Outside);
    }
}

fn image(sketch: &Sketch, theme: &Theme) -> ColorImage {
    let (size, mut seats) = (sketch.tiles.size(), Seat::all().cycle());
    let pixels = sketch.tiles.iter().map(|(_, &tile)| match tile {
        Tile::Floor => theme.floor[1].ui(),
        Tile::Wall => theme.wall.ui(),
        Tile::Start(_) => theme.snake(seats.next().unwrap_or(Seat::FIRST)).ui(),
        Tile::Entrance(id) | Tile::Exit(id) => theme.portal(id.index()).ui(),
    });
    ColorImage::new([size.width() as usize, size.height() as usize], pixels.collect())
}
