//! The panel beside the board. What a newcomer needs is on top, and the rest is folded away.
//!
//! No control's place depends on the round, so none moves from under the pointer. In a tall window
//! the panel is a band under the board, with its parts side by side.

mod buttons;
pub mod choices;
mod picker;
mod rules;
pub mod scoreboard;
pub mod seats;
pub mod speed;
mod twist_status;
mod twists;

use bevy::prelude::*;
use bevy_egui::egui::{
    Button, Color32, Frame, Margin, Panel, Popup, Response, ScrollArea, Sense, Ui, vec2,
};

use super::{Show, focus, levels, splits, widgets};
use crate::app::actions::Action;
use crate::app::controls::Navigation;
use crate::app::editor::Editor;
use crate::app::play::RoundInfo;
use crate::app::state::{Dialog, Phase, RacePhase};

const WIDTH: f32 = 276.0;
const MARGIN: i8 = 14;
/// The width of a band's first and last part.
const COLUMN: f32 = WIDTH - MARGIN as f32;
const BAND_HEIGHT: f32 = 300.0;
/// The scores' share of the panel's height, and their least and most height.
const STATUS_SHARE: f32 = 0.28;
const STATUS_HEIGHTS: (f32, f32) = (166.0, 220.0);
const STILL_SECONDS: f32 = 2.5;

type Part = fn(&mut Ui, &mut World);

pub fn plugin(app: &mut App) {
    app.add_plugins(picker::plugin);
}

/// It has no fill of its own, which a software adapter would have to blend on every frame.
pub fn frame(ui: &mut Ui, world: &mut World, contents: Part) {
    let frame = Frame::new().inner_margin(Margin::symmetric(MARGIN, 10));
    let panel = match is_band(ui) {
        true => Panel::bottom("band").exact_size(BAND_HEIGHT),
        false => Panel::left("panel").exact_size(WIDTH),
    };
    panel.resizable(false).frame(frame).show(ui, |ui| contents(ui, world));
}

fn is_band(ui: &Ui) -> bool {
    let window = ui.ctx().viewport_rect();
    window.height() > 0.92 * window.width()
}

pub fn play(ui: &mut Ui, world: &mut World) {
    match **world.resource::<State<Dialog>>() {
        Dialog::Maps => return world.show(ui, picker::show),
        Dialog::Twists => return world.show(ui, twists::show),
        _ => {}
    }
    let is_hidden = hide_choices_if_idle(ui, world);
    if world.resource::<RoundInfo>().level().is_some() {
        status_and_buttons(ui, world, |ui, world| {
            world.show(ui, buttons::round);
            world.show(ui, levels::status::buttons);
        });
        return scrolling(ui, |ui| {
            world.show(ui, levels::status::show);
            world.show(ui, speed::watching);
        });
    }
    if world.contains_resource::<Editor>() {
        status_and_buttons(ui, world, |ui, world| world.show(ui, buttons::round));
        world.show(ui, buttons::trial);
        return world.show(ui, speed::watching);
    }
    status_and_buttons(ui, world, |ui, world| {
        world.show(ui, buttons::round);
        ui.horizontal(|ui| {
            world.show(ui, seats::opponents_switch);
            world.show(ui, choices::pending_or_players);
        });
    });
    scrolling(ui, |ui| {
        if is_hidden {
            world.show(ui, choices::summary);
            return world.show(ui, splits::table);
        }
        world.show(ui, choices::mode_and_game);
        world.show(ui, choices::map);
        world.show(ui, choices::twists);
        world.show(ui, speed::choice);
        world.show(ui, seats::computers);
        world.show(ui, choices::first_to);
        world.show(ui, choices::rotate_maps);
        world.show(ui, choices::clock);
        world.show(ui, choices::overlay);
        world.show(ui, speed::step);
        ui.collapsing("Seats", |ui| world.show(ui, seats::list));
        ui.collapsing("Rules", |ui| world.show(ui, rules::show));
    });
}

/// The scores, the round's `buttons` and the menus. What room is left is for the caller.
fn status_and_buttons(ui: &mut Ui, world: &mut World, buttons: Part) {
    status_above(ui, world, status, buttons);
}

/// The same, with another `status` in place of the scores.
pub fn status_above(ui: &mut Ui, world: &mut World, status: Part, buttons: Part) {
    let is_band = is_band(ui);
    let height = (STATUS_SHARE * ui.available_height()).clamp(STATUS_HEIGHTS.0, STATUS_HEIGHTS.1);
    footer(ui, |ui| {
        if is_band {
            buttons(ui, world);
            ui.separator();
        }
        world.show(ui, buttons::menus);
    });
    if is_band {
        let frame = Frame::new().inner_margin(Margin { right: MARGIN, ..default() });
        let column = Panel::left("status").exact_size(COLUMN).show_separator_line(false);
        column.resizable(false).frame(frame).show(ui, |ui| status(ui, world));
    } else {
        let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        status(&mut widgets::within(ui, room), world);
        buttons(ui, world);
        ui.separator();
    }
}

fn status(ui: &mut Ui, world: &mut World) {
    ui.spacing_mut().item_spacing.y = 3.0;
    world.show(ui, scoreboard::show);
    world.show(ui, twist_status::show);
}

/// While snakes move and the mouse lies still, the panel hides its choices and its buttons' fill.
/// They would distract, and they are the costliest part of a frame for a software adapter.
pub fn hide_choices_if_idle(ui: &mut Ui, world: &World) -> bool {
    let is_still = ui.input(|input| input.pointer.time_since_last_movement()) > STILL_SECONDS;
    let is_in_use = ui.rect_contains_pointer(ui.clip_rect())
        || Popup::is_any_open(ui.ctx())
        || world.resource::<Navigation>().moved_in.is_some();
    let is_live = world.resource::<State<Phase>>().is_live()
        || world.resource::<State<RacePhase>>().get().0.is_live();
    let is_idle = is_live && is_still && !is_in_use;
    if is_idle {
        ui.visuals_mut().widgets.inactive.weak_bg_fill = Color32::TRANSPARENT;
    }
    is_idle
}

pub fn replay(ui: &mut Ui, world: &mut World) {
    hide_choices_if_idle(ui, world);
    status_and_buttons(ui, world, |ui, world| world.show(ui, buttons::replay));
    scrolling(ui, |ui| {
        world.show(ui, buttons::about_replay);
        world.show(ui, speed::watching);
        world.show(ui, splits::table);
    });
}

/// The top of a list that takes the panel's place.
fn list_heading(ui: &mut Ui, title: &str, commands: &mut Commands) {
    let done = |ui: &mut Ui| ui.add(widgets::primary(ui, "Done", focus::back_key(ui)));
    let done = widgets::sides(ui, |ui| _ = ui.heading(title), done);
    focus::start_on(&done);
    if done.clicked() {
        commands.trigger(Action::Back);
    }
}

/// The part that stays at the bottom, or at the right of a band. It comes first, so that the rest knows how much room it has.
pub fn footer(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let id = ui.id().with("footer");
    let (panel, margin) = match is_band(ui) {
        true => (Panel::right(id).exact_size(COLUMN), Margin { left: MARGIN, ..default() }),
        false => (Panel::bottom(id), Margin { top: 8, ..default() }),
    };
    let frame = Frame::new().inner_margin(margin);
    panel.resizable(false).show_separator_line(false).frame(frame).show(ui, contents);
}

/// The part that scrolls in a low window, with its bar out in the panel's margin.
pub fn scrolling(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let (room, width) = (ui.available_rect_before_wrap(), ui.available_width());
    let mut wider = widgets::within(ui, room.with_max_x(room.max.x + f32::from(MARGIN) - 3.0));
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(&mut wider, |ui| {
        ui.set_max_width(width);
        contents(ui);
    });
}

/// A row of buttons, each of which triggers its action.
pub fn actions<const N: usize>(
    ui: &mut Ui,
    commands: &mut Commands,
    buttons: [(Button, Action); N],
) -> [Response; N] {
    let actions = buttons.each_ref().map(|&(_, action)| action);
    let responses = widgets::row(ui, buttons.map(|(button, _)| button));
    for (response, action) in responses.iter().zip(actions) {
        if response.clicked() {
            commands.trigger(action);
        }
    }
    responses
}
