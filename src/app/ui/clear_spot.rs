//! Finds a place on the board where a tag hides no snake and no item.

use bevy::prelude::*;
use bevy_egui::egui::{self, Pos2, Ui};

use crate::app::view::{BoardArea, Fit};
use crate::grid::Cell;
use crate::rules::Round;

/// How far a tag may stray, in steps of its own height.
const REACH: i8 = 5;

/// The board as one frame shows it, and the tags that have been put on it.
pub struct Spots<'a> {
    round: &'a Round,
    fit: Fit,
    room: egui::Rect,
    pixels_per_point: f32,
    taken: Vec<egui::Rect>,
}

impl<'a> Spots<'a> {
    pub fn new(ui: &Ui, round: &'a Round, area: &BoardArea) -> Self {
        let (fit, pixels_per_point) = (Fit::new(round.map().size(), area.0), ui.pixels_per_point());
        let room = ui.available_rect_before_wrap();
        Self { round, fit, room, pixels_per_point, taken: Vec::new() }
    }

    /// Takes `rect`, if it is clear.
    pub fn take(&mut self, rect: egui::Rect) -> bool {
        let is_clear = self.room.contains_rect(rect)
            && self.taken.iter().all(|other| !other.intersects(rect))
            && self.cells_under(rect).all(|cell| {
                self.round.snakes_on(cell).is_empty() && self.round.item_at(cell).is_none()
            });
        self.taken.extend(is_clear.then_some(rect));
        is_clear
    }

    /// Keeps later tags off `rect`.
    pub fn reserve(&mut self, rect: egui::Rect) {
        self.taken.push(rect);
    }

    /// Takes the clear place of that size that is nearest to `point`, if any is near.
    pub fn take_near(&mut self, point: Pos2, size: egui::Vec2) -> Option<egui::Rect> {
        let steps = || (-2 * REACH..=2 * REACH).map(|step| f32::from(step) / 2.0);
        let offsets = steps().flat_map(|x| steps().map(move |y| egui::vec2(x, y) * size.y));
        let mut offsets: Vec<_> = offsets.collect();
        offsets.sort_by(|a, b| a.length_sq().total_cmp(&b.length_sq()));
        let mut places =
            offsets.into_iter().map(|it| egui::Rect::from_center_size(point + it, size));
        places.find(|&place| self.take(place))
    }

    fn cells_under(&self, rect: egui::Rect) -> impl Iterator<Item = Cell> {
        let size = self.round.map().size();
        let place = |at: Pos2| {
            let place = self.fit.place_of(vec2(at.x, at.y) * self.pixels_per_point);
            place.clamp(IVec2::NEG_ONE, ivec2(size.width(), size.height()))
        };
        let (first, last) = (place(rect.min), place(rect.max));
        (first.y..=last.y)
            .flat_map(move |y| (first.x..=last.x).filter_map(move |x| size.cell(x, y)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::tests::random::RandomRound;

    #[test]
    fn a_tag_covers_no_snake_no_item_and_no_other_tag() {
        let (room, mut placed) = (egui::Rect::from_x_y_ranges(0.0..=900.0, 0.0..=700.0), 0);
        for seed in 0..100 {
            let mut game = RandomRound::new(seed);
            (0..seed % 10).for_each(|_| _ = game.step());
            let (round, size) = (&game.round, game.round.map().size());
            let fit = Fit::new(size, Rect::new(0.0, 0.0, 900.0, 700.0));
            let rect = |cell| {
                egui::Rect::from_center_size(
                    fit.middle_of(cell).to_array().into(),
                    egui::Vec2::splat(fit.cell - 0.1),
                )
            };
            let bodies = round.living().flat_map(|seat| round.opening_steps(seat).map(|it| it.0));
            let mut hidden: Vec<_> = bodies.chain(round.items().map(|it| it.0)).map(rect).collect();
            let mut spots = Spots { round, fit, room, pixels_per_point: 1.0, taken: Vec::new() };
            for seat in round.living() {
                let head = rect(round.snake(seat).head()).center();
                let Some(tag) = spots.take_near(head, egui::vec2(150.0, 30.0)) else { continue };
                assert!(
                    room.contains_rect(tag) && !hidden.iter().any(|it| it.intersects(tag)),
                    "{seed}"
                );
                hidden.push(tag);
                placed += 1;
            }
        }
        assert!(placed > 50, "only {placed} tags were placed");
    }
}
