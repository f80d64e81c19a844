//! A card over the board, which keeps off the cells that the player needs to see.

use bevy_egui::egui::{self, Align2, Area, Id, Ui, Vec2};

use super::{Game, cell_rect, widgets};
use crate::app::view::BoardArea;
use crate::grid::Cell;

/// In the order of preference.
const PLACES: [Align2; 5] = [
    Align2::CENTER_CENTER,
    Align2::LEFT_CENTER,
    Align2::RIGHT_CENTER,
    Align2::LEFT_TOP,
    Align2::RIGHT_BOTTOM,
];

/// The room that a card has.
pub fn room(ui: &Ui) -> egui::Rect {
    ui.available_rect_before_wrap().shrink(8.0)
}

/// The heads of the snakes that died in the latest step.
pub fn crashes(game: &Game) -> Vec<Cell> {
    game.round.just_died().map(|seat| game.round.snake(seat).head()).collect()
}

/// Shows a card in the middle of the board, unless it would hide any of `keep_clear` there.
pub fn show(
    ui: &Ui,
    name: &str,
    (game, area): (&Game, &BoardArea),
    keep_clear: &[Cell],
    contents: impl FnOnce(&mut Ui),
) {
    let (id, room) = (Id::new(name), room(ui));
    let size = ui.memory(|memory| memory.area_rect(id)).map_or(Vec2::splat(300.0), |it| it.size());
    let hidden = |place: &egui::Rect| {
        let cells = keep_clear.iter().map(|&it| cell_rect(ui, area, game.round.map().size(), it));
        let parts = cells.map(|cell| cell.expand(cell.width() * 1.5).intersect(*place));
        parts.filter(egui::Rect::is_positive).map(|part| part.area() as u32).sum::<u32>()
    };
    let places = PLACES.map(|align| align.align_size_within_rect(size, room));
    let place = places.into_iter().min_by_key(hidden).unwrap_or(room);
    Area::new(id).fixed_pos(place.min).constrain_to(room).show(ui.ctx(), |ui| {
        widgets::card(ui, 14).show(ui, contents);
    });
}
