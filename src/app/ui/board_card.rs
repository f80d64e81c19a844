//! A card beside the board. The board makes room for it, so it hides nothing.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Area, Id, Ui};

use super::widgets;
use crate::app::actions::{Action, ScreenAction};
use crate::app::play::{Round, RoundInfo, RoundReplaced};
use crate::app::settings::Settings;
use crate::app::state::Screen;
use crate::app::view::{BoardArea, Fit};
use crate::grid::Size;

const MARGIN: f32 = 8.0;
/// How long the board takes to make room.
const SLIDE_SECONDS: f32 = 0.2;

pub fn plugin(app: &mut App) {
    app.init_resource::<ResultAside>()
        .add_observer(toggle_result)
        .add_observer(|_: On<RoundReplaced>, mut aside: ResMut<ResultAside>| aside.0 = false);
}

/// Whether the player has put the round's result aside, to see the board at its full size.
#[derive(Resource, Default)]
pub struct ResultAside(pub bool);

/// In a level, this key leads back to the map.
fn toggle_result(
    action: On<ScreenAction>,
    (round, info): (Res<Round>, Res<RoundInfo>),
    mut aside: ResMut<ResultAside>,
) {
    if action.on(Screen::Play) == Some(Action::Back) && round.outcome().is_some() {
        aside.0 = !aside.0 && info.level().is_none();
    }
}

/// The width or the height that this frame's card takes from the board.
#[derive(Clone, Copy, Default)]
struct Inset(egui::Vec2);

/// The room that a card has.
pub fn room(ui: &Ui) -> egui::Rect {
    ui.available_rect_before_wrap().shrink(MARGIN)
}

/// Shows a card at the right of the board or below it, whichever leaves the board larger.
pub fn show(ui: &Ui, name: &str, board: Size, contents: impl FnOnce(&mut Ui)) {
    let (id, room) = (Id::new(name), room(ui));
    let size =
        ui.memory(|memory| memory.area_rect(id)).map_or(egui::Vec2::splat(320.0), |it| it.size());
    let cell = |inset: egui::Vec2| {
        let left = (room.size() - inset).max(egui::Vec2::ZERO);
        Fit::new(board, Rect::new(0.0, 0.0, left.x, left.y)).cell
    };
    let (beside, below) = (egui::vec2(size.x + MARGIN, 0.0), egui::vec2(0.0, size.y + MARGIN));
    let (inset, side) = match cell(beside) >= cell(below) {
        true => (beside, Align2::RIGHT_CENTER),
        false => (below, Align2::CENTER_BOTTOM),
    };
    ui.data_mut(|data| data.insert_temp(Id::NULL, Inset(inset)));
    let place = side.align_size_within_rect(size, room);
    Area::new(id).fixed_pos(place.min).constrain_to(room).show(ui.ctx(), |ui| {
        widgets::card(ui, 14).show(ui, contents);
    });
}

/// Gives the board whatever room the panels and any card have left.
pub fn leave_to_board(InMut(ui): InMut<Ui>, settings: Res<Settings>, mut area: ResMut<BoardArea>) {
    let Inset(inset) = ui.data_mut(|data| data.remove_temp(Id::NULL)).unwrap_or_default();
    let slide = |axis, to| match settings.reduced_motion {
        true => to,
        false => ui.ctx().animate_value_with_time(Id::new(("inset", axis)), to, SLIDE_SECONDS),
    };
    let room = ui.available_rect_before_wrap();
    let far = (room.max - egui::vec2(slide("x", inset.x), slide("y", inset.y))).max(room.min);
    let room = egui::Rect::from_min_max(room.min, far) * ui.pixels_per_point();
    area.0 = Rect::new(room.min.x, room.min.y, room.max.x, room.max.y);
}
