//! The focus: a ring that the keyboard or a gamepad moves from widget to widget.
//!
//! It works on whatever egui has laid out, so a part needs no code for it, other than to say where
//! the focus starts. It presses a widget as a screen reader does, with an AccessKit request. egui's
//! own focus is left to text fields, since a widget that has it takes the game's keys.

mod marks;
mod moves;
mod on_screen_keyboard;
mod ring;
mod spatial;
mod targets;

use bevy::prelude::*;
use bevy_egui::egui::{self, Popup, Ui};

use super::widgets;
use crate::app::controls::{Device, MashGuard, Navigate, Navigation, Place, Typing};
use crate::app::play::{RoundEnded, RoundInfo, StartRound};
use crate::app::state::{Dialog, Phase, RacePhase, Screen};
use crate::app::waking::KeepAwake;
use crate::grid::Direction;
use marks::marks;
pub use marks::{back_key, enter_key, is_on, scroll_text, start_on};
use on_screen_keyboard::OnScreenKeyboard;
use targets::Target;

/// egui lays out a new dialog or list unseen at first, to find its size.
const SETTLING_FRAMES: u8 = 2;

pub fn plugin(app: &mut App) {
    app.init_resource::<Focus>()
        .add_observer(drop_on::<StartRound>)
        .add_observer(drop_on::<RoundEnded>);
}

#[derive(Resource, Default)]
pub struct Focus {
    place: Place,
    /// Where the player has moved it.
    moved_to: Option<Target>,
    /// Whether it has the direction keys from the steering, which gets them back.
    is_borrowed: bool,
    /// Where it goes back to when a dialog closes, and when a list or the keyboard does.
    under_dialog: Option<Target>,
    under_list: Option<Target>,
    /// Whether the directions change the number that it is on.
    is_adjusting: bool,
    /// Whether it has pressed something in a list. egui closes one only for the mouse.
    has_picked_from_list: bool,
    /// Whether a pad has just pressed something, which may have opened a text field.
    offers_keyboard: bool,
    keyboard: Option<OnScreenKeyboard>,
    /// For egui's next frame.
    events: Vec<egui::Event>,
    frames_to_wait: u8,
}

/// A round's start gives the keys back to the snakes, and its end gives them to the result.
fn drop_on<E: Event>(_: On<E>, mut focus: ResMut<Focus>, mut navigation: ResMut<Navigation>) {
    *focus = Focus { place: focus.place, ..default() };
    navigation.moved_in = None;
    navigation.pending.clear();
}

/// Runs before the parts are drawn.
pub fn begin(
    InMut(ui): InMut<Ui>,
    (mut focus, mut navigation, guard): (ResMut<Focus>, ResMut<Navigation>, Res<MashGuard>),
    (screen, dialog): (Res<State<Screen>>, Res<State<Dialog>>),
) {
    focus.go_to((**screen, **dialog));
    if ui.input(|input| input.pointer.any_pressed()) {
        *focus = Focus { place: focus.place, ..default() };
        navigation.device = None;
    }
    ui.input_mut(|input| {
        input.events.retain(|event| !(guard.is_up() && matches!(event, egui::Event::Text(_))));
        input.events.append(&mut focus.events);
    });
    marks(ui.ctx(), |marks| {
        (marks.first, marks.moved_to) = (None, focus.moved_to.map(|target| target.id));
        marks.is_pad = matches!(navigation.device, Some(Device::Pad(_)));
    });
}

/// Runs after the parts are drawn, when it is known where their widgets are.
pub fn end(
    InMut(ui): InMut<Ui>,
    (mut focus, mut navigation, mut typing): (ResMut<Focus>, ResMut<Navigation>, ResMut<Typing>),
    (phase, race_phase, info): (Res<State<Phase>>, Res<State<RacePhase>>, Res<RoundInfo>),
    mut awake: ResMut<KeepAwake>,
    mut commands: Commands,
) {
    let (context, focus) = (ui.ctx(), &mut *focus);
    focus.keyboard.take_if(|keyboard| !keyboard.show(context, &mut focus.events));
    if std::mem::take(&mut focus.has_picked_from_list) {
        Popup::close_all(context);
    }
    focus.frames_to_wait = focus.frames_to_wait.saturating_sub(1);
    if focus.frames_to_wait == 0 && std::mem::take(&mut focus.offers_keyboard) {
        focus.keyboard = OnScreenKeyboard::for_focused_field(context);
        focus.frames_to_wait = focus.keyboard.as_ref().map_or(0, |_| SETTLING_FRAMES + 1);
    }
    let is_ready = focus.frames_to_wait == 0;
    let wanted = navigation.pending.pop_front_if(|_| is_ready);
    focus.is_borrowed = Navigation::is_for_steering(focus.place, **phase, &info);
    // Whoever is watching computers play has no use for a ring until they move it.
    let rests = !focus.is_borrowed && !phase.is_live() && !race_phase.get().0.is_live();
    let is_shown = focus.moved_to.is_some() || (rests && navigation.device.is_some());

    let mut has_keys = false;
    if focus.place.1.is_for_files() {
        focus.events.extend(wanted.and_then(file_dialog_key));
    } else if is_ready && (is_shown || wanted.is_some() || context.text_edit_focused()) {
        let targets = targets::on_top(context);
        if let Some(current) = focus.find(context, &targets) {
            // With no button that does what Enter does, Enter presses whichever has the ring.
            has_keys = is_shown
                && marks(context, |marks| marks.first) != Some(current.id)
                && !context.text_edit_focused();
            match wanted {
                Some(wanted) => focus.apply(context, wanted, current, &targets, &mut commands),
                None => ring::paint(context, current, focus.is_adjusting),
            }
        }
    }
    if !is_ready || wanted.is_some() || !focus.events.is_empty() {
        awake.for_a_moment();
    }
    navigation.moved_in = (has_keys || focus.moved_to.is_some()).then_some(focus.place);
    navigation.is_captured =
        focus.is_adjusting || focus.keyboard.is_some() || Popup::is_any_open(context);
    typing.0 = context.text_edit_focused();
}

/// The file dialog has keys of its own, so a pad presses those.
fn file_dialog_key(wanted: Navigate) -> Option<egui::Event> {
    use egui::{Key, Modifiers};
    let (key, modifiers) = match wanted {
        Navigate::Move(Direction::Up) => (Key::ArrowUp, Modifiers::NONE),
        Navigate::Move(Direction::Down) => (Key::ArrowDown, Modifiers::NONE),
        Navigate::Move(Direction::Left) => (Key::ArrowUp, Modifiers::ALT),
        Navigate::Activate => (Key::Enter, Modifiers::NONE),
        Navigate::Back => (Key::Escape, Modifiers::NONE),
        _ => return None,
    };
    Some(widgets::key_press(key, modifiers))
}

/// The widgets on top that no series of direction keys leads to, from the first one.
#[cfg(test)]
pub fn out_of_reach(context: &egui::Context) -> Vec<egui::Rect> {
    let targets = targets::among(context, &context.viewport(|it| it.prev_pass.widgets.clone()));
    assert!(!targets.is_empty());
    let mut reached = Vec::from_iter(targets.first().copied());
    let mut index = 0;
    while let Some(&from) = reached.get(index) {
        let ways = Direction::ALL.into_iter().filter(|&way| !from.takes(way, &targets));
        for next in ways.filter_map(|way| spatial::neighbour(&targets, from, way)) {
            reached.extend(Some(next).filter(|next| !reached.contains(next)));
        }
        index += 1;
    }
    targets.iter().filter(|it| !reached.contains(it)).map(|it| it.rect).collect()
}

#[cfg(test)]
impl Focus {
    pub fn widget(&self) -> Option<egui::Rect> {
        self.moved_to.map(|target| target.rect)
    }
}
