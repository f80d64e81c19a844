//! A race's buttons, and the choices for the next one.

use bevy::prelude::*;
use bevy_egui::egui::{Button, ComboBox, Ui};

use crate::ai::PlayerKind;
use crate::app::actions::Action;
use crate::app::race::{LiveRace, NewRace, RaceMap};
use crate::app::settings::{Control, Occupant, RaceSetup, Settings};
use crate::app::state::{Phase, RacePhase};
use crate::app::theme::{SnakeColour, Theme};
use crate::app::ui::panel::{self, seats, speed};
use crate::app::ui::widgets::{self, field, keyed};
use crate::app::ui::{Game, focus};
use crate::race::{PublishedRecord, Race};

/// The sides of the empty boards on offer. The command line takes any size.
const SIDES: [usize; 10] = [6, 8, 10, 12, 16, 20, 30, 50, 100, 256];

pub fn buttons(
    InMut(ui): InMut<Ui>,
    (game, phase): (Game, Res<State<RacePhase>>),
    (race, map): (Res<LiveRace>, Res<RaceMap>),
    mut commands: Commands,
) {
    let (text, control) = match phase.get().0 {
        Phase::Ready => ("Start", Control::Start),
        Phase::Countdown | Phase::Running => ("Pause", Control::Pause),
        Phase::Paused => ("Continue", Control::Pause),
        Phase::Over => ("Again", Control::Start),
    };
    let main = (widgets::primary(ui, text, &game.key(control)), Action::StartOrPause);
    let restart = (keyed("New seed", &game.key(Control::Restart)), Action::Restart);
    let [main, _] = panel::actions(ui, &mut commands, [main, restart]);
    focus::start_on(&main);

    let is_pending =
        phase.get().0.is_mid_round() && !race.is_between(&game.settings.race.racers, map.map());
    let again = Button::new(if is_pending { "Restart to apply" } else { "Same seed" });
    let step = keyed("One step", &game.key(Control::Step));
    let [step, again] =
        widgets::row_if(ui, [(step, !race.is_over()), (again.selected(is_pending), true)]);
    if step.clicked() {
        commands.trigger(Action::SingleStep);
    } else if again.clicked() {
        commands.trigger(NewRace::SameSeed);
    }
}

pub fn choices(
    InMut(ui): InMut<Ui>,
    mut settings: ResMut<Settings>,
    (map, theme): (Res<RaceMap>, Res<Theme>),
) {
    let setup = &mut settings.race;
    if let Some(pace) = speed::slider_field(ui, setup.step_ms) {
        setup.step_ms = pace;
    }
    field(ui, "Board", |ui| board_menu(ui, &mut setup.map, &map));
    let sizes = PublishedRecord::ALL.map(|record| square(record.side));
    let mut chosen = setup.map.as_str();
    let choices = sizes.each_ref().map(|size| (size.as_str(), size.as_str()));
    if field(ui, "Records", |ui| widgets::chips(ui, &mut chosen, choices)) {
        setup.map = chosen.to_owned();
    }
    for lane in 0..*Race::RACERS.end() {
        ui.add_enabled_ui(lane <= setup.racers.len(), |ui| racer_menu(ui, setup, lane, &theme));
    }
}

fn square(side: usize) -> String {
    format!("{side}x{side}")
}

fn board_menu(ui: &mut Ui, chosen: &mut String, map: &RaceMap) {
    let menu = ComboBox::from_id_salt("board").selected_text(map.map().name()).height(440.0);
    menu.truncate().show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for name in SIDES.map(square).iter().chain(map.listed()) {
            if ui.selectable_label(name == chosen, name).clicked() {
                chosen.clone_from(name);
            }
        }
    });
}

fn racer_menu(ui: &mut Ui, setup: &mut RaceSetup, lane: usize, theme: &Theme) {
    let racing = setup.racers.get(lane).copied();
    let is_allowed = |choice: &Option<PlayerKind>| match (choice, racing) {
        (None, Some(_)) => setup.racers.len() > *Race::RACERS.start(),
        (Some(kind), None) => !setup.racers.contains(kind),
        _ => true,
    };
    let choices = PlayerKind::ALL.map(Some).into_iter().chain([None]).filter(is_allowed);
    let choices: Vec<_> = choices.map(|choice| choice.map(Occupant::Computer)).collect();
    let mut chosen = racing.map(Occupant::Computer);
    ui.horizontal(|ui| {
        widgets::coloured_swatch(ui, theme, SnakeColour::ALL[lane]);
        seats::menu(ui, lane, &mut chosen, choices);
    });
    let chosen = chosen.and_then(Occupant::kind);
    if chosen != racing {
        setup.set_racer(lane, chosen);
    }
}
