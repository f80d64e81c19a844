//! One level on a pack's map: its picture, its stars and its best.

use std::sync::Arc;

use bevy::math::Vec2;
use bevy_egui::egui::{self, Align2, FontId, Rect, Sense, StrokeKind, Ui, WidgetInfo, WidgetType};

use crate::app::theme::Theme;
use crate::app::ui::levels::{achievement, stars};
use crate::app::ui::painting::paint;
use crate::app::ui::{thumbnail, widgets};
use crate::app::view::{Pen, Shape};
use crate::level::campaign::WORLD_SIZE;
use crate::rules::Seat;
use crate::store::PackProgress;
use crate::store::packs::Pack;

const CAPTION_HEIGHT: f32 = 19.0;
/// A narrower tile has room for its number, but not for its best.
const WIDTH_FOR_A_BEST: f32 = 104.0;

/// What every tile is drawn from.
pub struct View<'a> {
    pub pack: &'a Arc<Pack>,
    pub progress: &'a PackProgress,
    pub theme: &'a Theme,
    pub selected: usize,
    /// The level to continue with.
    pub current: usize,
}

pub fn show(ui: &mut Ui, view: &View, index: usize, rect: Rect) -> egui::Response {
    let (entry, is_open) = (&view.pack.entries[index], view.progress.is_open(index));
    let response = ui.interact(rect, ui.id().with(index), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, is_open, &entry.key.name));
    let theme = &view.theme.with_look(entry.summary.as_ref().ok().and_then(|it| it.look));
    let painter = ui.painter().clone();
    let (picture, caption) =
        rect.shrink(5.0).split_top_bottom_at_y(rect.bottom() - CAPTION_HEIGHT - 2.0);
    match &entry.summary {
        Err(_) => {
            let font = FontId::proportional(30.0);
            painter.text(picture.center(), Align2::CENTER_CENTER, "!", font, theme.danger.ui());
        }
        Ok(level) => {
            let ui = &mut widgets::within(ui, rect);
            ui.multiply_opacity(if is_open { 1.0 } else { 0.4 });
            thumbnail::paint(ui, picture, &level.preview, (Arc::as_ptr(view.pack), index), theme);
            if !is_open {
                ui.set_opacity(1.0);
                paint(ui, theme, picture, 26.0, padlock);
            }
        }
    }

    let number = if view.pack.is_campaign() { index % WORLD_SIZE + 1 } else { index + 1 };
    let best = view
        .progress
        .best(index)
        .zip(entry.summary.as_ref().ok())
        .filter(|_| rect.width() > WIDTH_FOR_A_BEST);
    let label = best.map_or(number.to_string(), |(best, it)| achievement(best, it.ranks_by_score));
    let (font, colour) =
        (FontId::proportional(12.5), if is_open { theme.text } else { theme.weak_text });
    painter.text(caption.left_center(), Align2::LEFT_CENTER, label, font, colour.ui());
    if is_open {
        let stars = painter.layout_job(stars::row(theme, view.progress.stars(index), 14.0));
        let at = Align2::RIGHT_CENTER.align_size_within_rect(stars.size(), caption).min;
        painter.galley(at, stars, theme.gold.ui());
    }

    let stroke = match &entry.summary {
        _ if index == view.selected => (3.0, theme.accent.ui()),
        Err(_) => (1.5, theme.danger.ui()),
        Ok(_) => (1.0, theme.wall.faded(if is_open { 0.8 } else { 0.3 }).ui()),
    };
    painter.rect_stroke(rect, 7, stroke, StrokeKind::Middle);
    if index == view.current && is_open {
        let head = Rect::from_center_size(rect.left_center(), egui::Vec2::splat(24.0));
        paint(ui, theme, head, head.width(), |pen| {
            pen.disc(Vec2::ZERO, 0.48, pen.theme.snake(Seat::FIRST));
            pen.eyes(Vec2::X);
        });
    }
    response
}

fn padlock(pen: &mut Pen) {
    let ink = pen.theme.weak_text;
    pen.ring([0.0, 0.14], 0.25, 0.1, ink);
    pen.add(Shape::block(bevy::math::Rect::new(-0.33, -0.38, 0.33, 0.1), 0.09), ink);
    pen.disc([0.0, -0.14], 0.08, pen.theme.floor[0]);
}
