//! Everything that egui draws. It shows the game's resources, and changes the round only by
//! triggering events, as the keys do.
//!
//! Each part is a system that is handed the `Ui` to draw in, and [`draw`] lays the parts out.

mod banner;
mod board_card;
mod callouts;
mod clear_spot;
mod dialogs;
mod editor;
pub mod focus;
mod fonts;
mod game_cards;
mod icons;
mod input;
mod legend;
mod levels;
mod lobby;
mod logo;
mod menus;
mod mute;
mod name_entry;
mod notices;
mod outcome;
mod painting;
mod panel;
mod prompts;
mod race;
mod result;
mod splits;
mod style;
mod tally;
mod thumbnail;
mod timeline;
mod watch;
mod welcome;
mod widgets;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use bevy_egui::{EguiContext, EguiPlugin, EguiPrimaryContextPass, PrimaryEguiContext};

use super::controls::{Device, KeyLabels, Navigation};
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
        focus::plugin,
        panel::plugin,
        board_card::plugin,
        name_entry::plugin,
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
    world.show(ui, focus::begin);
    world.show(ui, notices::show);
    let screen = **world.resource::<State<Screen>>();
    match screen {
        Screen::Welcome => welcome::show(ui, world),
        Screen::Pack => world.show(ui, menus::pack_map::show),
        Screen::PackList => world.show(ui, menus::pack_list::show),
        Screen::Calendar => world.show(ui, menus::calendar::show),
        Screen::Lobby => lobby::show(ui, world),
        Screen::Race => race::show(ui, world),
        Screen::Play => {
            panel::frame(ui, world, panel::play);
            world.show(ui, banner::show);
            if watch::is_shown(world) {
                watch::show(ui, world);
            } else {
                world.show(ui, legend::under_board);
            }
            world.show(ui, levels::card::show);
            world.show(ui, result::show);
            world.show(ui, levels::result::show);
            world.show(ui, board_card::leave_to_board);
            world.show(ui, callouts::show);
            world.show(ui, prompts::show);
        }
        Screen::Replay => {
            panel::frame(ui, world, panel::replay);
            world.show(ui, timeline::show);
            world.show(ui, board_card::leave_to_board);
            world.show(ui, callouts::show);
        }
        Screen::Editor => {
            panel::frame(ui, world, |ui, world| world.show(ui, editor::tools));
            world.show(ui, board_card::leave_to_board);
            world.show(ui, editor::canvas);
        }
    }
    if !matches!(screen, Screen::Play | Screen::Replay | Screen::Race) {
        world.show(ui, mute::in_corner);
    }
    dialogs::show(ui, world);
    world.show(ui, focus::end);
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
    navigation: Res<'w, Navigation>,
}

impl Game<'_> {
    fn name(&self, seat: Seat) -> String {
        self.info.name(seat, &self.settings)
    }

    /// What to press for a control, on the device that is in use. It is empty if nothing does.
    fn key(&self, control: Control) -> String {
        match (control, self.navigation.device) {
            // That key now presses whatever has the focus.
            (Control::Start, _) if self.navigation.moved_in.is_some() => String::new(),
            (Control::Start, Some(Device::Pad(_))) => "A".into(),
            (Control::Pause, Some(Device::Pad(_))) => "Start".into(),
            (Control::Restart, Some(Device::Pad(_))) => "Select".into(),
            _ => self.labels.first(&self.settings.keys, control),
        }
    }
}
