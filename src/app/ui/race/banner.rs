//! The line above a race's boards: the way back, what to do next or who has won, and the seed.

use bevy::prelude::*;
use bevy_egui::egui::{RichText, Ui};

use super::wording;
use crate::app::actions::Action;
use crate::app::race::LiveRace;
use crate::app::settings::Control;
use crate::app::state::{Phase, RacePhase};
use crate::app::ui::banner::{Message, centred, strip};
use crate::app::ui::{Game, focus, widgets};

pub fn show(
    InMut(ui): InMut<Ui>,
    (game, race, phase): (Game, Res<LiveRace>, Res<State<RacePhase>>),
    mut commands: Commands,
) {
    let ink = game.theme.text;
    let message = match (phase.get().0, wording::result(race.racers())) {
        (Phase::Paused, _) => {
            Message("Paused".into(), ink, format!("Press {} to continue", game.key(Control::Pause)))
        }
        (_, Some((headline, reason))) => Message(headline, game.theme.accent, reason),
        (_, None) => Message("Race".into(), ink, "Who fills the board in the fewest steps?".into()),
    };
    let middle = ui.available_rect_before_wrap().center().x;
    let left = |ui: &mut Ui| {
        if ui.add(widgets::keyed("Back", focus::back_key(ui))).clicked() {
            commands.trigger(Action::Back);
        }
        centred(ui, &[message], &game, middle);
    };
    strip(ui, left, |ui| {
        ui.label(RichText::new(format!("Seed {}", race.seed())).small().weak());
    });
}
