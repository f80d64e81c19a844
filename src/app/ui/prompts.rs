//! What is shown over the board before a round and in a pause: hints, the countdown and tags.

use bevy::prelude::*;
use bevy_egui::egui::{
    self, Align2, Area, FontId, Id, Order, Pos2, RichText, StrokeKind, Ui, vec2,
};

use super::{Game, cell_rect, widgets};
use crate::app::actions::HumanId;
use crate::app::play::Countdown;
use crate::app::settings::Control;
use crate::app::state::{Dialog, Phase};
use crate::app::view::BoardArea;
use crate::grid::Direction;
use crate::rules::Seat;

pub fn show(
    InMut(ui): InMut<Ui>,
    game: Game,
    countdown: Res<Countdown>,
    (area, dialog): (Res<BoardArea>, Res<State<Dialog>>),
) {
    if **dialog != Dialog::None || game.round.outcome().is_some() {
        return;
    }
    let room = ui.available_rect_before_wrap();
    // The players look at their snakes, so the prompt takes the half with fewer of them.
    let size = game.round.map().size();
    let heads = game
        .info
        .humans()
        .map(|(seat, _)| cell_rect(ui, &area, size, game.round.snake(seat).head()));
    let low = heads
        .map(|head| if head.center().y > room.center().y + head.height() { -1 } else { 1 })
        .sum::<i32>()
        >= 0;
    let spot = room.lerp_inside(vec2(0.5, if low { 0.78 } else { 0.22 }));
    let start = game.key(Control::Start);
    match **game.phase {
        Phase::Ready if game.info.level().is_some() => return keys_around_head(ui, &game, &area),
        Phase::Ready if game.info.starts_on_steering() && game.round.steps() == 0 => {
            let keys = game
                .info
                .humans()
                .map(|(_, human)| game.labels.steering(&game.settings.keys, human))
                .collect::<String>();
            hint(ui, spot, "Steer to start", &keys);
        }
        Phase::Ready => hint(ui, spot, "Ready", &format!("Press {start} to start")),
        Phase::Countdown => {
            let number = RichText::new(countdown.number().max(1).to_string())
                .size(64.0)
                .color(game.theme.accent.ui());
            floating_card(ui, "countdown", spot, Align2::CENTER_CENTER, |ui| {
                _ = ui.add_sized([76.0, 76.0], egui::Label::new(number))
            });
        }
        // Whoever has paused a computer wants to see the board.
        Phase::Paused if game.round.has_playing_human() => {
            hint(ui, spot, "Paused", &format!("Press {} to continue", game.key(Control::Pause)))
        }
        _ => {}
    }
    if matches!(**game.phase, Phase::Ready | Phase::Countdown) && game.round.snakes().len() > 1 {
        tag_humans(ui, &game, &area);
    }
}

/// In a level, the keys lie round the player's head, where they hide little of the board.
fn keys_around_head(ui: &Ui, game: &Game, area: &BoardArea) {
    const KEY: f32 = 28.0;
    let (theme, snake) = (&game.theme, game.round.snake(Seat::FIRST));
    let head = cell_rect(ui, area, game.round.map().size(), snake.head());
    let room = ui.available_rect_before_wrap().shrink(KEY / 2.0 + 2.0);
    for way in Direction::ALL.into_iter().filter(|&way| way != snake.heading().opposite()) {
        let (x, y) = way.offset();
        let middle = head.center() + vec2(x as f32, y as f32) * (head.width() / 2.0 + KEY * 0.8);
        let (fill, ink) = if way == snake.heading() {
            (theme.accent, theme.on_accent)
        } else {
            (theme.widget, theme.text)
        };
        let label = game.key(Control::Steer(HumanId(0), way));
        let label = ui.painter().layout_no_wrap(label, FontId::proportional(16.0), ink.ui());
        let key = egui::Rect::from_center_size(
            widgets::nearest_in(room, middle),
            vec2(KEY.max(label.size().x + 8.0), KEY),
        );
        ui.painter().rect(key, 6, fill.ui(), (1.5, theme.weak_text.ui()), StrokeKind::Inside);
        ui.painter().galley(key.center() - label.size() / 2.0, label, ink.ui());
    }
    floating_card(
        ui,
        "steer",
        room.center_bottom() + vec2(0.0, KEY / 2.0),
        Align2::CENTER_BOTTOM,
        |ui| {
            ui.label("Steer to start");
        },
    );
}

/// Points out each human's snake, and its keys.
fn tag_humans(ui: &Ui, game: &Game, area: &BoardArea) {
    for (seat, human) in game.info.humans().filter(|&(seat, _)| game.round.living().contains(seat))
    {
        let head = cell_rect(ui, area, game.round.map().size(), game.round.snake(seat).head());
        let ring = head.width() * 0.75 + 6.0;
        ui.painter().circle_stroke(head.center(), ring, (2.0, game.theme.snake(seat).ui()));
        let below = head.center().y < ui.available_rect_before_wrap().center().y;
        let (offset, pivot) = if below {
            (ring + 4.0, Align2::CENTER_TOP)
        } else {
            (-ring - 4.0, Align2::CENTER_BOTTOM)
        };
        floating_card(ui, seat.index(), head.center() + vec2(0.0, offset), pivot, |ui| {
            ui.horizontal(|ui| {
                widgets::swatch(ui, &game.theme, seat);
                ui.label(game.name(seat));
                ui.weak(game.labels.steering(&game.settings.keys, human));
            });
        });
    }
}

fn hint(ui: &Ui, at: Pos2, title: &str, advice: &str) {
    floating_card(ui, title, at, Align2::CENTER_CENTER, |ui| {
        ui.set_width(190.0);
        ui.vertical_centered(|ui| {
            ui.heading(title);
            ui.weak(advice);
        });
    });
}

fn floating_card(
    ui: &Ui,
    id: impl std::hash::Hash + std::fmt::Debug,
    at: Pos2,
    pivot: Align2,
    contents: impl FnOnce(&mut Ui),
) {
    let area = Area::new(Id::new(("prompt", id))).order(Order::Middle).fixed_pos(at).pivot(pivot);
    area.constrain_to(ui.available_rect_before_wrap()).show(ui.ctx(), |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        widgets::card(ui, 8).show(ui, contents)
    });
}
