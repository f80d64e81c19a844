//! The bar under a replay: play, step, scrub, and jump from death to death.

use bevy::prelude::*;
use bevy_egui::egui::style::HandleShape;
use bevy_egui::egui::{self, Button, Frame, Panel, Rangef, Sense, Slider, Ui, vec2};

use super::{Game, widgets};
use crate::app::actions::{Action, HumanId};
use crate::app::state::Phase;
use crate::app::viewer::{Seek, Viewer};
use crate::grid::Direction;
use crate::replay::DeathMark;
use crate::rules::Seats;

/// The size of a death's mark.
const MARK: egui::Vec2 = vec2(5.0, 12.0);

pub fn show(InMut(ui): InMut<Ui>, game: Game, viewer: Option<Res<Viewer>>, mut commands: Commands) {
    let Some(viewer) = viewer else { return };
    let (step, last) = (game.round.steps(), viewer.replay().steps());
    let frame = Frame::new().inner_margin(egui::Margin::symmetric(10, 6));
    Panel::bottom("timeline").resizable(false).frame(frame).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        slider(ui, &game, &viewer, &mut commands);
        ui.horizontal(|ui| {
            step_buttons(ui, **game.phase, &mut commands);
            death_buttons(ui, viewer.deaths(), step, &mut commands);
            widgets::sides(ui, |_| {}, |ui| widgets::cropped(ui, format!("Step {step} of {last}")));
        });
    });
}

/// The slider, with the marks of the deaths above it.
fn slider(ui: &mut Ui, game: &Game, viewer: &Viewer, commands: &mut Commands) {
    let (mut step, last) = (game.round.steps(), viewer.replay().steps());
    let (strip, _) = ui.allocate_exact_size(vec2(ui.available_width(), MARK.y), Sense::hover());
    ui.spacing_mut().slider_width = strip.width().max(20.0);
    let slider = ui.add(Slider::new(&mut step, 0..=last).show_value(false).smart_aim(false));
    if slider.changed() {
        commands.trigger(Seek(step));
    }
    for (x, seats) in marks(viewer.deaths(), last, handle_range(ui, slider.rect)) {
        let size = vec2(MARK.x, MARK.y / seats.len() as f32);
        for (index, seat) in seats.enumerate() {
            let corner = egui::pos2(x - size.x / 2.0, strip.top() + 4.0 + size.y * index as f32);
            let mark = egui::Rect::from_min_size(corner, size);
            ui.painter().rect_filled(mark, 1, game.theme.snake(seat).ui());
        }
    }
}

/// Where egui puts the middle of a slider's handle, from its first value to its last.
fn handle_range(ui: &Ui, slider: egui::Rect) -> Rangef {
    let aspect_ratio = match ui.visuals().handle_shape {
        HandleShape::Circle => 1.0,
        HandleShape::Rect { aspect_ratio } => aspect_ratio,
    };
    slider.x_range().shrink(slider.height() / 2.5 * aspect_ratio)
}

/// The position of each mark, and who died there. Deaths whose marks would overlap share one.
fn marks(deaths: &[DeathMark], last_step: u64, range: Rangef) -> Vec<(f32, Seats)> {
    let mut marks: Vec<(f32, Seats)> = Vec::new();
    for death in deaths {
        let x = egui::lerp(range, death.step as f32 / last_step as f32);
        match marks.last_mut() {
            Some((at, seats)) if x - *at < MARK.x => *seats = seats.with(death.seat),
            _ => marks.push((x, Seats::NONE.with(death.seat))),
        }
    }
    marks
}

fn step_buttons(ui: &mut Ui, phase: Phase, commands: &mut Commands) {
    let buttons = [
        ("⏴ Step", Action::Steer(HumanId(0), Direction::Left)),
        (if phase == Phase::Running { "Pause" } else { "Play" }, Action::Pause),
        ("Step ⏵", Action::SingleStep),
    ];
    for (text, action) in buttons {
        if ui.add_sized([60.0, 28.0], Button::new(text)).clicked() {
            commands.trigger(action);
        }
    }
}

fn death_buttons(ui: &mut Ui, deaths: &[DeathMark], step: u64, commands: &mut Commands) {
    let earlier = &deaths[..deaths.partition_point(|death| death.step < step)];
    let later = &deaths[deaths.partition_point(|death| death.step <= step)..];
    ui.add_space(8.0);
    for (text, death) in [("⏮ Death", earlier.last()), ("Death ⏭", later.first())] {
        let button = ui.add_enabled(death.is_some(), Button::new(text).min_size(vec2(0.0, 28.0)));
        if let Some(death) = death.filter(|_| button.clicked()) {
            commands.trigger(Seek(death.step));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Seat;

    #[test]
    fn a_mark_stands_at_its_step_and_crowded_deaths_share_marks() {
        let death = |step, seat| DeathMark { step, seat: Seat::new(seat).unwrap() };
        let seats = |seats: &[usize]| seats.iter().flat_map(|&it| Seat::new(it)).collect();
        let range = Rangef::new(10.0, 410.0);
        assert_eq!(
            marks(&[death(250, 2), death(251, 0), death(1000, 1)], 1000, range),
            [(110.0, seats(&[0, 2])), (410.0, seats(&[1]))]
        );
        let thousands: Vec<_> = (1..=5000).map(|step| death(step, step as usize % 8)).collect();
        assert!((70..=81).contains(&marks(&thousands, 5000, range).len()));
    }
}
