//! Shares the room between a race's boards, their captions and the chart.

use bevy_egui::egui::{Rect, Vec2, pos2, vec2};

use crate::grid::Size;

const CAPTION_HEIGHT: f32 = 43.0;
/// A caption is this wide if there is room, even over a narrower board.
const CAPTION_WIDTH: f32 = 230.0;
const GAP: Vec2 = vec2(12.0, 4.0);
/// Columns move this much further apart if there is room, so that their captions read as two.
const SPREAD: f32 = 20.0;
/// The chart's least and greatest share of the height. It takes what the boards leave.
const CHART_SHARES: (f32, f32) = (0.25, 0.5);

pub struct Layout {
    pub lanes: Vec<LaneLayout>,
    pub chart: Rect,
}

pub struct LaneLayout {
    pub caption: Rect,
    /// The board, with its frame.
    pub board: Rect,
}

impl Layout {
    /// The boards are in as many columns as makes them largest, above the chart.
    pub fn new(room: Rect, lanes: usize, size: Size) -> Self {
        let room = Rect::from_min_size(room.min, room.size().max(Vec2::ZERO));
        // The spare cell is for the frame.
        let cells = vec2(size.width() as f32, size.height() as f32) + Vec2::splat(1.0);
        let for_boards = room.size() * vec2(1.0, 1.0 - CHART_SHARES.0);
        let widest = |columns: usize| ((for_boards.x + GAP.x) / columns as f32 - GAP.x).max(0.0);
        let cell = |columns: usize| {
            let height = for_boards.y / lanes.div_ceil(columns) as f32 - CAPTION_HEIGHT - GAP.y;
            (vec2(widest(columns), height) / cells).min_elem().max(0.0)
        };
        // Four boards look better two by two than three and one.
        let choices = (1..=lanes).filter(|columns| lanes < 4 || lanes.is_multiple_of(*columns));
        let columns = choices.max_by(|&a, &b| cell(a).total_cmp(&cell(b))).unwrap_or(1);

        let board = cells * cell(columns);
        let width = board.x.max(CAPTION_WIDTH).min(widest(columns));
        let pitch = vec2((width + SPREAD).min(widest(columns)), CAPTION_HEIGHT + board.y) + GAP;
        let boards_height = pitch.y * lanes.div_ceil(columns) as f32;
        let chart_height =
            (room.height() - boards_height).clamp(0.0, CHART_SHARES.1 * room.height());
        let top = room.top() + ((room.height() - boards_height - chart_height) / 2.0).max(0.0);
        let lane = |index: usize| {
            let (row, column) = (index / columns, index % columns);
            let in_row = columns.min(lanes - row * columns);
            let x = room.center().x + (column as f32 - (in_row - 1) as f32 / 2.0) * pitch.x;
            let y = top + row as f32 * pitch.y + CAPTION_HEIGHT;
            LaneLayout {
                caption: Rect::from_min_size(
                    pos2(x - width / 2.0, y - CAPTION_HEIGHT),
                    vec2(width, CAPTION_HEIGHT),
                )
                .shrink2(vec2((0.02 * width).min(6.0), 0.0)),
                board: Rect::from_min_size(pos2(x - board.x / 2.0, y), board),
            }
        };
        let chart = Rect::from_min_size(
            pos2(room.left(), top + boards_height),
            vec2(room.width(), chart_height),
        );
        Self { lanes: (0..lanes).map(lane).collect(), chart }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_overlaps_or_leaves_the_room() {
        for room in
            [vec2(496.0, 430.0), vec2(976.0, 650.0), vec2(772.0, 715.0), vec2(3000.0, 430.0)]
        {
            let room = Rect::from_min_size(pos2(290.0, 40.0), room);
            for (width, height) in [(4, 4), (60, 48), (256, 5), (5, 256), (256, 256)] {
                for lanes in 2..=4 {
                    let layout = Layout::new(room, lanes, Size::new(width, height).unwrap());
                    let parts = layout.lanes.iter().flat_map(|lane| [lane.caption, lane.board]);
                    let parts: Vec<_> =
                        parts.chain([layout.chart]).map(|it| it.shrink(0.01)).collect();
                    assert_eq!(parts.len(), 2 * lanes + 1);
                    for (index, part) in parts.iter().enumerate() {
                        assert!(part.is_positive() && room.contains_rect(*part), "{part:?}");
                        assert!(parts[..index].iter().all(|other| !other.intersects(*part)));
                    }
                }
            }
        }
    }
}
