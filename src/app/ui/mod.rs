//! Everything that egui draws. It shows the game's resources, and changes the round only by
//! triggering events, as the keys do.
//!
//! Each part is a system that is handed the `Ui` to draw in, and [`draw`] lays the parts out.

mod board_card;
mod callouts;
mod dialogs;
mod editor;
mod fonts;
mod game_cards;
mod icons;
mod input;
mod levels;
mod logo;
mod menus;
mod notices;
mod painting;
mod panel;
mod prompts;
mod result;
mod splits;
mod style;
mod thumbnail;
mod timeline;
mod welcome;
mod widgets;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use bevy_egui::{EguiContext, EguiPlugin, EguiPrimaryContextPass, PrimaryEguiContext};

use super::controls::{KeyLabels, Typing};
use super::play::{Round, RoundInfo};
use super::settings::Control;
use super::settings::Settings;
use super::state::{Phase, Screen};
use super::theme::Theme;
use super::view::{BoardArea, Fit};
use crate::grid::{Cell, Size};
use crate::rules::Seat;

pub fn plugin(app: &mut App) {
    // With so few textures, an array of them would only slow each pixel.
    let egui = EguiPlugin { bindless_mode_array_size: None };
    app.add_plugins((egui, input::plugin, fonts::plugin, parts))
        .add_systems(EguiPrimaryContextPass, draw_in_window);
}

/// What the parts keep from frame to frame. With this, tests can call [`draw`] with no window.
pub fn parts(app: &mut App) {
    app.init_resource::<BoardArea>().add_plugins((
        panel::plugin,
        callouts::plugin,
        dialogs::plugin,
    ));
}

fn draw_in_window(world: &mut World) -> Result {
    let mut contexts = world.query_filtered::<&mut EguiContext, With<PrimaryEguiContext>>();
    let context = contexts.single_mut(world)?.get_mut().clone();
    let whole = egui::UiBuilder::new()
        .layer_id(egui::LayerId::background())
        .max_rect(context.viewport_rect());
    draw(&mut Ui::new(context, "window".into(), whole), world);
    Ok(())
}

pub fn draw(ui: &mut Ui, world: &mut World) {
    world.show(ui, style::apply);
    world.show(ui, notices::show);
    match **world.resource::<State<Screen>>() {
        Screen::Welcome => welcome::show(ui, world),
        Screen::Pack => world.show(ui, menus::pack_map::show),
        Screen::PackList => world.show(ui, menus::pack_list::show),
        Screen::Calendar => world.show(ui, menus::calendar::show),
        Screen::Play => {
            panel::frame(ui, world, panel::play);
            leave_to_board(ui, world);
            world.show(ui, callouts::show);
            world.show(ui, prompts::show);
            world.show(ui, result::show);
            world.show(ui, levels::result::show);
        }
        Screen::Replay => {
            panel::frame(ui, world, panel::replay);
            world.show(ui, timeline::show);
            leave_to_board(ui, world);
            world.show(ui, callouts::show);
        }
        Screen::Editor => {
            panel::frame(ui, world, |ui, world| world.show(ui, editor::tools));
            leave_to_board(ui, world);
            world.show(ui, editor::canvas);
        }
    }
    dialogs::show(ui, world);
    world.resource_mut::<Typing>().0 = ui.ctx().text_edit_focused();
}

/// Gives the board whatever room the panels have left.
fn leave_to_board(ui: &Ui, world: &mut World) {
    let room = ui.available_rect_before_wrap() * ui.pixels_per_point();
    world.resource_mut::<BoardArea>().0 = Rect::new(room.min.x, room.min.y, room.max.x, room.max.y);
}

/// Where a cell is in egui's points, for a `Ui` that has only the board's room left.
fn cell_rect(ui: &Ui, area: &BoardArea, size: Size, cell: Cell) -> egui::Rect {
    let fit = Fit::new(size, area.0);
    egui::Rect::from_center_size(fit.middle_of(cell).to_array().into(), egui::Vec2::splat(fit.cell))
        / ui.pixels_per_point()
}

trait Show {
    /// Runs a system that draws in `ui`.
    fn show<M>(&mut self, ui: &mut Ui, part: impl IntoSystem<InMut<'static, Ui>, (), M> + 'static);
}

impl Show for World {
    fn show<M>(&mut self, ui: &mut Ui, part: impl IntoSystem<InMut<'static, Ui>, (), M> + 'static) {
        self.run_system_cached_with(part, ui)
            .expect("the resources that a part reads always exist");
    }
}

/// What most parts read.
#[derive(SystemParam)]
struct Game<'w> {
    round: Res<'w, Round>,
    info: Res<'w, RoundInfo>,
    phase: Res<'w, State<Phase>>,
    settings: Res<'w, Settings>,
    theme: Res<'w, Theme>,
    labels: Res<'w, KeyLabels>,
}

impl Game<'_> {
    fn name(&self, seat: Seat) -> String {
        self.info.name(seat, &self.settings)
    }

    /// What is printed on a control's key.
    fn key(&self, control: Control) -> String {
        self.labels.first(&self.settings.keys, control)
    }
}
