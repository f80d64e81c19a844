//! A small picture of a map, with a pixel for each cell.

use std::sync::Arc;

use bevy_egui::egui::{
    Color32, ColorImage, Rect, StrokeKind, TextureFilter, TextureHandle, TextureOptions, Ui, pos2,
};

use crate::app::theme::Theme;
use crate::map::{Edges, Map, Tile};
use crate::rules::Seat;

pub struct Thumbnail {
    pub map: Arc<Map>,
    texture: TextureHandle,
}

impl Thumbnail {
    pub fn new(ui: &Ui, map: Arc<Map>, theme: &Theme) -> Self {
        let size = map.size();
        let pixels = size.cells().map(|cell| match map.tile(cell) {
            Tile::Floor => theme.floor[1].ui(),
            Tile::Wall => theme.wall.ui(),
            Tile::Start(_) => theme.snake(Seat::FIRST).ui(),
            Tile::Entrance(id) | Tile::Exit(id) => theme.portal(id.index()).ui(),
        });
        let image =
            ColorImage::new([size.width() as usize, size.height() as usize], pixels.collect());
        let options =
            TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR };
        Self { texture: ui.ctx().load_texture("thumbnail", image, options), map }
    }

    pub fn paint(&self, ui: &Ui, room: Rect, theme: &Theme) {
        let size = self.texture.size_vec2();
        let rect = Rect::from_center_size(room.center(), size * (room.size() / size).min_elem());
        ui.painter().image(
            self.texture.id(),
            rect,
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            Color32::WHITE,
        );
        if self.map.edges() == Edges::Solid {
            ui.painter().rect_stroke(rect, 0, (1.0, theme.wall.ui()), StrokeKind::Outside);
        }
    }
}
