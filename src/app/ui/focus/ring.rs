//! Draws the focus.

use bevy_egui::egui::{Context, LayerId, Order, Shape, Stroke, StrokeKind, vec2};

use super::targets::Target;

const GAP: f32 = 1.5;
const WIDTH: f32 = 2.5;

/// A number that is being changed has an arrowhead on each side.
pub fn paint(context: &Context, target: Target, is_adjusting: bool) {
    let shown =
        context.viewport(|it| it.this_pass.widgets.get(target.id).map(|it| it.interact_rect));
    let Some(rect) = shown.filter(|_| target.is_visible).map(|it| it.expand(GAP)) else { return };
    let painter = context.layer_painter(LayerId::new(Order::Tooltip, "focus".into()));
    let colour = context.global_style().visuals.text_color();
    painter.rect_stroke(rect, 7, (WIDTH, colour), StrokeKind::Outside);
    for (edge, way) in [(rect.left_center(), -1.0), (rect.right_center(), 1.0)] {
        if is_adjusting {
            let points =
                [(2.0, -7.0), (11.0, 0.0), (2.0, 7.0)].map(|(x, y)| edge + vec2(x, y) * way);
            painter.add(Shape::convex_polygon(points.into(), colour, Stroke::NONE));
        }
    }
}
