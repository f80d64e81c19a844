//! What a part of the screen can tell the focus, and ask it.

use bevy_egui::egui::{self, Context, Id, Response, Ui};

/// What the parts and the focus tell each other during a frame.
#[derive(Clone, Copy, Default)]
pub(super) struct Marks {
    pub first: Option<Id>,
    pub moved_to: Option<Id>,
    /// How many presses of Down have found no widget, less those of Up.
    pub scroll: f32,
    pub is_pad: bool,
}

pub(super) fn marks<R>(context: &Context, edit: impl FnOnce(&mut Marks) -> R) -> R {
    context.data_mut(|data| edit(data.get_temp_mut_or_default(Id::NULL)))
}

/// Has the focus rest on this widget, which must do what Enter does. Of several, the last counts.
pub fn start_on(response: &Response) {
    marks(&response.ctx, |marks| marks.first = Some(response.id));
}

/// Whether the player has moved the focus to this widget.
pub fn is_on(response: &Response) -> bool {
    marks(&response.ctx, |marks| marks.moved_to == Some(response.id))
}

/// Lets Up and Down scroll text that has nothing in it to move to.
pub fn scroll_text(ui: &Ui) {
    let presses = marks(ui.ctx(), |marks| std::mem::take(&mut marks.scroll));
    if presses != 0.0 {
        ui.scroll_with_delta(egui::vec2(0.0, -90.0 * presses));
    }
}

/// What to press to go back, on the device that is in use.
pub fn back_key(ui: &Ui) -> &'static str {
    if marks(ui.ctx(), |marks| marks.is_pad) { "B" } else { "Esc" }
}

/// What to press to move the focus where the direction keys steer.
pub fn enter_key(ui: &Ui) -> &'static str {
    if marks(ui.ctx(), |marks| marks.is_pad) { "Y" } else { "Tab" }
}
