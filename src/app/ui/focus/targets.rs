//! The widgets that the focus can be on.

use bevy_egui::egui::{Context, Id, LayerId, Order, Rect, TextEdit, WidgetRect, WidgetRects};

use crate::grid::Direction;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    pub id: Id,
    pub layer: LayerId,
    pub kind: Kind,
    pub rect: Rect,
    /// Whether any of it is scrolled into view.
    pub is_visible: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Button,
    /// A slider, or a number that is dragged.
    Number,
    Text,
}

impl Target {
    /// A number that has its row to itself is changed by Left and Right. Any other is opened first.
    pub fn takes(self, way: Direction, targets: &[Self]) -> bool {
        let is_beside = |other: &Self| {
            other.id != self.id
                && other.is_visible
                && self.shares_row(*other)
                && self.gap_across(*other) < ROW_GAP
        };
        self.kind == Kind::Number
            && matches!(way, Direction::Left | Direction::Right)
            && !targets.iter().any(is_beside)
    }

    pub fn shares_row(self, other: Self) -> bool {
        self.rect.y_range().contains(other.rect.center().y)
            || other.rect.y_range().contains(self.rect.center().y)
    }

    fn gap_across(self, other: Self) -> f32 {
        (self.rect.left() - other.rect.right()).max(other.rect.left() - self.rect.right())
    }
}

/// Widgets that are further apart than this, in points, belong to different columns.
const ROW_GAP: f32 = 40.0;

/// This frame's, in the order of their layout. An open dialog or list hides those under it.
pub fn on_top(context: &Context) -> Vec<Target> {
    among(context, &context.viewport(|viewport| viewport.this_pass.widgets.clone()))
}

pub fn among(context: &Context, all: &WidgetRects) -> Vec<Target> {
    let layers: Vec<_> = context.memory(|memory| memory.layer_ids().collect());
    let widgets = layers.into_iter().flat_map(|layer| all.get_layer(layer));
    let widgets: Vec<_> = widgets.copied().filter(is_control).collect();
    let top = widgets.iter().map(|it| it.layer_id).rfind(|layer| layer.order == Order::Foreground);
    let in_reach = widgets.iter().filter(|widget| top.is_none_or(|top| widget.layer_id == top));
    let target = |widget: &WidgetRect| Target {
        id: widget.id,
        layer: widget.layer_id,
        kind: match widget.sense.senses_drag() {
            false => Kind::Button,
            true if TextEdit::load_state(context, widget.id).is_some() => Kind::Text,
            true => Kind::Number,
        },
        rect: widget.rect,
        is_visible: widget.interact_rect.is_positive(),
    };
    in_reach.map(target).collect()
}

fn is_control(widget: &WidgetRect) -> bool {
    // A list's own background takes clicks too.
    let is_background = widget.id == widget.layer_id.id.with("move");
    widget.enabled && widget.sense.is_focusable() && widget.sense.interactive() && !is_background
}
