//! What is shown on the board before the snakes move: name tags, keys and the countdown.
//!
//! Each takes a place where it hides nothing, or is left out. The banner says the same in words.

use bevy::prelude::*;
use bevy_egui::egui::text::{LayoutJob, TextFormat};
use bevy_egui::egui::{self, Align2, FontId, StrokeKind, Ui, vec2};

use super::clear_spot::Spots;
use super::{Game, cell_rect};
use crate::app::actions::HumanId;
use crate::app::play::Countdown;
use crate::app::settings::Control;
use crate::app::state::{Dialog, Phase};
use crate::app::view::BoardArea;
use crate::grid::Direction;
use crate::rules::Seat;

const KEY: f32 = 28.0;
const COUNTDOWN: f32 = 84.0;

pub fn show(
    InMut(ui): InMut<Ui>,
    game: Game,
    countdown: Res<Countdown>,
    (area, dialog): (Res<BoardArea>, Res<State<Dialog>>),
) {
    if **dialog != Dialog::None || !matches!(**game.phase, Phase::Ready | Phase::Countdown) {
        return;
    }
    let spots = &mut Spots::new(ui, &game.round, &area);
    let head = |seat| cell_rect(ui, &area, game.round.map().size(), game.round.snake(seat).head());
    let humans: Vec<_> =
        game.info.humans().filter(|it| game.round.living().contains(it.0)).collect();
    let is_waiting = **game.phase == Phase::Ready && game.info.starts_on_steering();
    if let ([(seat, human)], true) = (&humans[..], is_waiting) {
        return keys_around_head(ui, &game, (*seat, *human), head(*seat), spots);
    }
    if game.round.snakes().len() > 1 {
        let ring = |seat| head(seat).expand(head(seat).width() * 0.25 + 6.0);
        humans.iter().for_each(|&(seat, _)| spots.reserve(ring(seat)));
        humans.iter().for_each(|&player| tag(ui, &game, player, ring(player.0), spots));
    }
    let middle = ui.available_rect_before_wrap().center();
    if **game.phase == Phase::Countdown
        && let Some(rect) = spots.take_near(middle, egui::Vec2::splat(COUNTDOWN))
    {
        let (theme, number) = (&game.theme, countdown.number().max(1));
        ui.painter().circle(
            rect.center(),
            COUNTDOWN / 2.0,
            theme.panel.ui(),
            (1.0, theme.outline.ui()),
        );
        let font = FontId::proportional(60.0);
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, number, font, theme.accent.ui());
    }
}

fn keys_around_head(
    ui: &Ui,
    game: &Game,
    (seat, human): (Seat, HumanId),
    head: egui::Rect,
    spots: &mut Spots,
) {
    let (theme, heading) = (&game.theme, game.round.snake(seat).heading());
    let steering = game.settings.person(human).steering;
    for key in Direction::ALL.into_iter().filter(|&key| steering.uses(key)) {
        let way = steering.direction(heading, key);
        let (fill, ink) = match way == heading {
            true => (theme.accent, theme.on_accent),
            false => (theme.widget, theme.text),
        };
        let label = game.labels.first(&game.settings.keys, Control::Steer(human, key));
        let label = ui.painter().layout_no_wrap(label, FontId::proportional(16.0), ink.ui());
        let (size, (x, y)) = (vec2(KEY.max(label.size().x + 8.0), KEY), way.offset());
        let offset =
            vec2(x as f32, y as f32) * ((head.size() + size) / 2.0 + egui::Vec2::splat(8.0));
        let rect = egui::Rect::from_center_size(head.center() + offset, size);
        if way != heading.opposite() && spots.take(rect) {
            ui.painter().rect(rect, 6, fill.ui(), (1.5, theme.weak_text.ui()), StrokeKind::Inside);
            ui.painter().galley(rect.center() - label.size() / 2.0, label, ink.ui());
        }
    }
}

/// Points out a human's snake, with their name and keys.
fn tag(ui: &Ui, game: &Game, (seat, human): (Seat, HumanId), ring: egui::Rect, spots: &mut Spots) {
    let (theme, painter, colour) = (&game.theme, ui.painter(), game.theme.snake(seat).ui());
    painter.circle_stroke(ring.center(), ring.width() / 2.0, (2.0, colour));
    let mut words = LayoutJob::default();
    let format = |paint| TextFormat::simple(FontId::proportional(14.5), paint);
    words.append(&game.name(seat), 0.0, format(theme.text.ui()));
    words.append(&game.labels.steering(&game.settings, human), 8.0, format(theme.weak_text.ui()));
    let words = painter.layout_job(words);
    if let Some(rect) = spots.take_near(ring.center(), words.size() + vec2(20.0, 12.0)) {
        let nearest = rect.clamp(ring.center());
        let from = ring.center() + (nearest - ring.center()).normalized() * ring.width() / 2.0;
        painter.line_segment([from, nearest], (2.0, colour));
        painter.rect(rect, 8, theme.panel.ui(), (2.0, colour), StrokeKind::Inside);
        painter.galley(rect.center() - words.size() / 2.0, words, colour);
    }
}
