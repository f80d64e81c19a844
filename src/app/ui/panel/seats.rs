//! Who plays: the switch for opponents, their difficulty, and the full list of seats.

use bevy::prelude::*;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{self, Align, ComboBox, FontSelection, RichText, Slider, Ui};

use crate::ai::PlayerKind;
use crate::app::actions::{Action, HumanId};
use crate::app::settings::{Occupant, Settings};
use crate::app::theme::Theme;
use crate::app::ui::widgets::{self, chips, field};
use crate::rules::Seat;

pub fn opponents_switch(
    InMut(ui): InMut<Ui>,
    mut settings: ResMut<Settings>,
    mut commands: Commands,
) {
    let mut playing = !settings.setup().opponents().is_empty();
    if ui.checkbox(&mut playing, "AI opponents").changed() {
        settings.setup_mut().toggle_opponents();
        commands.trigger(Action::ApplySetup);
    }
}

/// How many computers there are, and their level.
pub fn computers(InMut(ui): InMut<Ui>, mut settings: ResMut<Settings>) {
    let setup = settings.setup_mut();
    let mut opponents = setup.opponents();
    let last = opponents.last().copied();
    let mut level = last.filter(|&last| opponents.iter().all(|&kind| kind == last));
    let levels = [PlayerKind::Rookie, PlayerKind::Regular, PlayerKind::Rival]
        .map(|kind| (Some(kind), kind.difficulty()));
    ui.add_enabled_ui(last.is_some(), |ui| {
        if field(ui, "Level", |ui| chips(ui, &mut level, levels)) {
            setup.set_opponents(opponents.iter().filter_map(|_| level));
        }
    });
    let (mut count, most) = (opponents.len(), Seat::MAX - setup.humans().max(1));
    let slider = field(ui, "AIs", |ui| {
        ui.spacing_mut().slider_width = ui.available_width() - 22.0;
        let slider = ui.add(Slider::new(&mut count, 0..=most).show_value(false));
        slider.widget_info(|| egui::WidgetInfo::slider(true, count as f64, "Computers"));
        ui.label(count.to_string());
        slider
    });
    if slider.changed() {
        opponents.resize(count, last.unwrap_or(PlayerKind::Regular));
        setup.set_opponents(opponents);
    }
}

/// Every seat that is taken, and the next one, which is empty.
pub fn list(InMut(ui): InMut<Ui>, mut settings: ResMut<Settings>, theme: Res<Theme>) {
    let setup = settings.setup_mut();
    for seat in Seat::all().take(setup.seats.len() + 1) {
        let sitting = setup.seats.get(seat.index()).copied();
        let allowed = |&choice: &Option<Occupant>| match choice {
            _ if choice == sitting => true,
            None => setup.seats.len() > 1,
            Some(occupant) => occupant != Occupant::Human || setup.humans() < HumanId::MAX,
        };
        let mut chosen = sitting;
        ui.horizontal(|ui| {
            widgets::swatch(ui, &theme, seat);
            let choices = Occupant::all().map(Some).chain([None]).filter(allowed);
            menu(ui, seat.index(), &mut chosen, choices);
        });
        if chosen != sitting {
            setup.seats.splice(seat.index()..seat.index() + usize::from(sitting.is_some()), chosen);
            return;
        }
    }
}

/// A list of who could take that seat, each with a line about how it plays.
pub fn menu(
    ui: &mut Ui,
    seat: usize,
    chosen: &mut Option<Occupant>,
    choices: impl IntoIterator<Item = Option<Occupant>>,
) {
    let menu = ComboBox::new(("seat", seat), "")
        .selected_text(title(*chosen))
        .width(ui.available_width() - 8.0)
        .height(440.0);
    menu.show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        for choice in choices {
            ui.selectable_value(chosen, choice, description(ui, choice));
        }
    });
}

fn title(occupant: Option<Occupant>) -> String {
    occupant.map_or("Empty".into(), Occupant::title)
}

fn description(ui: &Ui, occupant: Option<Occupant>) -> LayoutJob {
    let details = occupant
        .and_then(Occupant::kind)
        .map(|kind| format!("  {}\n{}", kind.difficulty(), kind.summary()));
    let mut job = LayoutJob::default();
    for text in [RichText::new(title(occupant)), RichText::new(details.unwrap_or_default()).small()]
    {
        text.color(egui::Color32::PLACEHOLDER).append_to(
            &mut job,
            ui.style(),
            FontSelection::Default,
            Align::Center,
        );
    }
    job
}
