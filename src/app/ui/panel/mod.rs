//! The panel beside the board. What a newcomer needs is on top, and the rest is folded away.

mod buttons;
mod choices;
mod picker;
mod rules;
mod scoreboard;
mod seats;
mod speed;
mod twist_status;
mod twists;

use bevy::prelude::*;
use bevy_egui::egui::{Button, Color32, Frame, Margin, Panel, Popup, ScrollArea, Ui};

use super::{Show, levels, splits, widgets};
use crate::app::actions::Action;
use crate::app::editor::Editor;
use crate::app::play::RoundInfo;
use crate::app::state::{Dialog, Phase};
pub use choices::MODES;

const WIDTH: f32 = 276.0;
const MARGIN: i8 = 14;
/// Enough for two snakes and a line of twists.
const STATUS_HEIGHT: f32 = 149.0;
const STILL_SECONDS: f32 = 2.5;

pub fn plugin(app: &mut App) {
    app.add_plugins(picker::plugin);
}

/// It has no fill of its own, which a software adapter would have to blend on every frame.
pub fn frame(ui: &mut Ui, world: &mut World, contents: fn(&mut Ui, &mut World)) {
    let frame = Frame::new().inner_margin(Margin::symmetric(MARGIN, 10));
    Panel::left("panel")
        .resizable(false)
        .exact_size(WIDTH)
        .frame(frame)
        .show(ui, |ui| contents(ui, world));
}

pub fn play(ui: &mut Ui, world: &mut World) {
    match **world.resource::<State<Dialog>>() {
        Dialog::Maps => return world.show(ui, picker::show),
        Dialog::Twists => return world.show(ui, twists::show),
        _ => {}
    }
    let is_hidden = hide_choices_if_idle(ui, world);
    footer(ui, |ui| world.show(ui, buttons::menus));
    if world.resource::<RoundInfo>().level().is_some() {
        return level(ui, world);
    }
    round_status(ui, world);
    world.show(ui, buttons::round);
    if world.contains_resource::<Editor>() {
        world.show(ui, speed::watching);
        return world.show(ui, buttons::trial);
    }
    world.show(ui, buttons::skip);
    ui.horizontal(|ui| {
        world.show(ui, seats::opponents_switch);
        world.show(ui, choices::pending);
    });
    ui.separator();
    if is_hidden {
        return world.show(ui, choices::summary);
    }
    scrolling(ui, |ui| {
        world.show(ui, choices::mode_game_and_map);
        world.show(ui, choices::twists);
        world.show(ui, seats::difficulty);
        world.show(ui, speed::watching);
        world.show(ui, speed::playing);
        world.show(ui, choices::clock);
        world.show(ui, choices::overlay);
        ui.collapsing("Seats", |ui| world.show(ui, seats::list));
        ui.collapsing("Rules", |ui| world.show(ui, rules::show));
    });
}

/// A level has no choices to make.
fn level(ui: &mut Ui, world: &mut World) {
    scrolling(ui, |ui| {
        world.show(ui, scoreboard::show);
        world.show(ui, twist_status::show);
        world.show(ui, buttons::round);
        world.show(ui, levels::status::buttons);
        ui.separator();
        world.show(ui, levels::status::show);
        world.show(ui, speed::watching);
    });
}

/// Scores, twists and splits. Picking a game changes their height, so between rounds that is held
/// while the pointer is on the choices below, which would otherwise slide away from under it.
fn round_status(ui: &mut Ui, world: &mut World) {
    let (id, room) = (ui.id().with("status height"), ui.available_rect_before_wrap());
    let is_held = |&height: &f32| {
        !world.resource::<State<Phase>>().is_mid_round()
            && ui.rect_contains_pointer(room.with_min_y(room.top() + height))
    };
    let held = ui.data(|data| data.get_temp(id)).filter(is_held);
    let area = ScrollArea::vertical().id_salt(id).min_scrolled_height(0.0);
    let area = area.max_height(held.unwrap_or(f32::INFINITY)).auto_shrink([false, held.is_none()]);
    let shown = area.show(ui, |ui| {
        ui.set_min_height(STATUS_HEIGHT);
        world.show(ui, scoreboard::show);
        world.show(ui, twist_status::show);
        world.show(ui, splits::table);
    });
    ui.data_mut(|data| data.insert_temp(id, held.unwrap_or(shown.content_size.y)));
}

/// While snakes move and the mouse lies still, the panel hides its choices and its buttons' fill.
/// They would distract, and they are the costliest part of a frame for a software adapter.
fn hide_choices_if_idle(ui: &mut Ui, world: &World) -> bool {
    let is_still = ui.input(|input| input.pointer.time_since_last_movement()) > STILL_SECONDS;
    let is_in_use = ui.rect_contains_pointer(ui.clip_rect()) || Popup::is_any_open(ui.ctx());
    let is_idle = world.resource::<State<Phase>>().is_live() && is_still && !is_in_use;
    if is_idle {
        ui.visuals_mut().widgets.inactive.weak_bg_fill = Color32::TRANSPARENT;
    }
    is_idle
}

pub fn replay(ui: &mut Ui, world: &mut World) {
    hide_choices_if_idle(ui, world);
    footer(ui, |ui| world.show(ui, buttons::menus));
    round_status(ui, world);
    world.show(ui, buttons::replay);
    world.show(ui, speed::watching);
}

/// The top of a list that takes the panel's place.
fn list_heading(ui: &mut Ui, title: &str, commands: &mut Commands) {
    let done = |ui: &mut Ui| ui.add(widgets::primary(ui, "Done", "Esc"));
    if widgets::sides(ui, |ui| _ = ui.heading(title), done).clicked() {
        commands.trigger(Action::Back);
    }
}

/// The part that stays at the bottom. It comes first, so that the rest knows how much room it has.
pub fn footer(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().inner_margin(Margin { top: 8, ..default() });
    Panel::bottom(ui.id().with("footer"))
        .resizable(false)
        .show_separator_line(false)
        .frame(frame)
        .show(ui, contents);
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
) {
    let actions = buttons.each_ref().map(|&(_, action)| action);
    for (response, action) in
        widgets::row(ui, buttons.map(|(button, _)| button)).iter().zip(actions)
    {
        if response.clicked() {
            commands.trigger(action);
        }
    }
}
