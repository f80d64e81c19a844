//! The bar under a replay: play, step and scrub.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Frame, Panel, Slider, Ui};

use super::{Game, widgets};
use crate::app::actions::{Action, HumanId};
use crate::app::state::Phase;
use crate::app::viewer::{Seek, Viewer};
use crate::grid::Direction;

pub fn show(InMut(ui): InMut<Ui>, game: Game, viewer: Option<Res<Viewer>>, mut commands: Commands) {
    let Some(last) = viewer.map(|viewer| viewer.replay().steps()) else { return };
    let buttons = [
        ("⏮", "A step back", Action::Steer(HumanId(0), Direction::Left)),
        (if **game.phase == Phase::Running { "⏸" } else { "▶" }, "Play or pause", Action::Pause),
        ("⏭", "A step forward", Action::SingleStep),
    ];
    let bar = |ui: &mut Ui| {
        for (icon, meaning, action) in buttons {
            if ui.add_sized([36.0, 28.0], Button::new(icon)).on_hover_text(meaning).clicked() {
                commands.trigger(action);
            }
        }
        let mut step = game.round.steps();
        let counter = format!("Step {step} of {last}");
        // The room is that of the longest text, so that the slider holds still under the pointer.
        ui.spacing_mut().slider_width =
            (ui.available_width() - 70.0 - 17.0 * last.to_string().len() as f32).max(20.0);
        if ui.add(Slider::new(&mut step, 0..=last).show_value(false).smart_aim(false)).changed() {
            commands.trigger(Seek(step));
        }
        widgets::cropped(ui, counter);
    };
    Panel::bottom("timeline")
        .resizable(false)
        .frame(Frame::new().inner_margin(10))
        .show(ui, |ui| ui.horizontal(bar));
}
