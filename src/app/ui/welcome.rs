//! The first screen: the name, a game, a mode, and one button to play.

use bevy::prelude::*;
use bevy_egui::egui::{self, Button, RichText, Ui};

use super::{game_cards, logo, panel, widgets};
use crate::app::actions::Action;
use crate::app::controls::KeyLabels;
use crate::app::settings::Control;
use crate::app::settings::Settings;
use crate::app::state::Dialog;
use crate::app::theme::Theme;

const GROWING_SECONDS: f32 = 1.4;
const WIDTH: f32 = 780.0;
const BUTTONS_WIDTH: f32 = 420.0;
const HEIGHT: f32 = 450.0;

pub fn show(
    InMut(ui): InMut<Ui>,
    mut settings: ResMut<Settings>,
    (theme, labels): (Res<Theme>, Res<KeyLabels>),
    time: Res<Time<Real>>,
    mut commands: Commands,
) {
    let age = if settings.reduced_motion { 1.0 } else { time.elapsed_secs() / GROWING_SECONDS };
    if age < 1.0 {
        ui.ctx().request_repaint();
    }
    let middle = egui::Rect::from_center_size(
        ui.available_rect_before_wrap().center(),
        [WIDTH, HEIGHT].into(),
    );
    widgets::within(ui, middle).vertical_centered(|ui| {
        logo::show(ui, &theme, 130.0, EaseFunction::CubicOut.sample_clamped(age));
        ui.add_space(18.0);
        let play = RichText::new("Play").size(24.0).color(theme.on_accent.ui());
        if ui
            .add_sized([220.0, 50.0], Button::new(play).fill(theme.accent.ui()).corner_radius(25))
            .clicked()
        {
            commands.trigger(Action::Confirm);
        }
        ui.label(
            RichText::new(format!("or press {}", labels.first(&settings.keys, Control::Start)))
                .small()
                .weak(),
        );
        ui.add_space(14.0);
        game_cards::row(ui, &theme, &mut settings);
        ui.add_space(8.0);
        let rest = ui.available_rect_before_wrap();
        let ui =
            &mut widgets::within(ui, rest.shrink2(egui::vec2(WIDTH - BUTTONS_WIDTH, 0.0) / 2.0));
        ui.visuals_mut().selection.bg_fill = theme.widget.toward(theme.accent, 0.25).ui();
        ui.visuals_mut().selection.stroke.color = theme.text.ui();
        widgets::chips(ui, &mut settings.mode, panel::MODES);
        let links = [
            ("Help", Action::Open(Dialog::Help)),
            ("Settings", Action::Open(Dialog::Settings)),
            ("Quit", Action::Quit),
        ];
        let buttons = links.map(|(text, action)| {
            (Button::new(RichText::new(text).weak()).frame_when_inactive(false), action)
        });
        panel::actions(ui, &mut commands, buttons);
    });
}
