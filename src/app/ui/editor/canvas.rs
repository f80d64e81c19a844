//! Painting on the board with the pointer, and the marks that only the editor shows.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, FontId, PointerButton, Sense, StrokeKind, Ui, vec2};

use crate::app::editor::Editor;
use crate::app::theme::Theme;
use crate::app::ui::cell_rect;
use crate::app::view::{BoardArea, DrawnMap, Fit};
use crate::grid::Cell;
use crate::map::{Brush, Shape, Tile};
use crate::rules::Seat;

/// A mistaken stroke can leave thousands of starts or portals, and a letter on each helps nobody.
const MOST_MARKS: usize = 400;

pub fn show(
    InMut(ui): InMut<Ui>,
    editor: Option<ResMut<Editor>>,
    (area, theme): (Res<BoardArea>, Res<Theme>),
    mut drawn_map: ResMut<DrawnMap>,
) {
    let Some(mut editor) = editor else { return };
    let pointed = paint(ui, &mut editor, &area);
    if drawn_map.0 != *editor.draft.sketch() {
        drawn_map.0 = editor.draft.sketch().clone();
    }
    let (size, painter) = (drawn_map.tiles.size(), ui.painter());
    let rect = |cell| cell_rect(ui, &area, size, cell);
    let review = editor.review();
    for run in review.barren.chunk_by(|&a, &b| b.index() == a.index() + 1 && size.xy(b).0 > 0) {
        painter.rect_filled(
            rect(run[0]).union(rect(run[run.len() - 1])),
            0,
            theme.danger.faded(0.16).ui(),
        );
    }
    let mut seats = Seat::all();
    for (cell, &tile) in drawn_map
        .tiles
        .iter()
        .filter(|(_, tile)| !matches!(tile, Tile::Floor | Tile::Wall))
        .take(MOST_MARKS)
    {
        let (at, side) = (rect(cell).center(), rect(cell).width());
        let letter = |letter: char, colour| {
            painter.text(
                at,
                Align2::CENTER_CENTER,
                letter,
                FontId::proportional((side * 0.5).round().max(9.0)),
                colour,
            )
        };
        match tile {
            Tile::Start(heading) => {
                let way = vec2(heading.offset().0 as f32, heading.offset().1 as f32)
                    * side.max(8.0)
                    * 0.38;
                let paint = seats.next().map_or(theme.weak_text, |seat| theme.snake(seat));
                let corners = vec![at + way, at - way - way.rot90(), at - way + way.rot90()];
                painter.add(egui::Shape::convex_polygon(corners, paint.ui(), egui::Stroke::NONE));
            }
            Tile::Entrance(id) => _ = letter(id.entrance_letter(), egui::Color32::WHITE),
            Tile::Exit(id) => _ = letter(id.exit_letter(), theme.text.ui()),
            Tile::Floor | Tile::Wall => {}
        }
    }
    for cell in review.marked() {
        painter.circle_stroke(
            rect(cell).center(),
            rect(cell).width() * 0.8 + 4.0,
            (2.5, theme.danger.ui()),
        );
    }
    if let Some(cell) = pointed {
        painter.rect_stroke(rect(cell), 2, (1.5, theme.text.ui()), StrokeKind::Outside);
    }
}

/// Follows the pointer through a stroke, and gives the cell that it is over.
fn paint(ui: &Ui, editor: &mut Editor, area: &BoardArea) -> Option<Cell> {
    let size = editor.draft.sketch().tiles.size();
    let place = |at: egui::Pos2| {
        Fit::new(size, area.0).place_of(Vec2::new(at.x, at.y) * ui.pixels_per_point())
    };
    let under = |at| size.cell(place(at).x, place(at).y);
    // A stroke that leaves the board runs along its edge.
    let nearest = |at| {
        size.cell(place(at).x.clamp(0, size.width() - 1), place(at).y.clamp(0, size.height() - 1))
    };
    let room = ui.available_rect_before_wrap();
    let board = ui.interact(room, "board".into(), Sense::CLICK | Sense::DRAG);
    let is_ours = |at| {
        room.contains(at) && ui.ctx().layer_id_at(at).is_none_or(|layer| layer == ui.layer_id())
    };

    // Every event counts, so that a stroke drawn faster than the frames keeps its shape.
    for event in ui.input(|input| input.events.clone()) {
        match event {
            egui::Event::PointerButton { pos, button, pressed: true, .. } if is_ours(pos) => {
                let tile = if button == PointerButton::Secondary {
                    Tile::Floor
                } else {
                    editor.brush.tile
                };
                let is_stamp = !matches!(editor.brush.tile, Tile::Floor | Tile::Wall);
                let brush = Brush {
                    tile,
                    shape: if is_stamp { Shape::Free } else { editor.brush.shape },
                    ..editor.brush
                };
                under(pos).into_iter().for_each(|cell| editor.draft.begin(brush, cell));
                if matches!(tile, Tile::Start(_)) {
                    editor.draft.end();
                }
            }
            egui::Event::PointerMoved(pos) => {
                nearest(pos).into_iter().for_each(|cell| editor.draft.drag(cell))
            }
            egui::Event::PointerButton { pressed: false, .. } => editor.draft.end(),
            _ => {}
        }
    }
    board.hover_pos().and_then(under)
}
