//! The line above the board: what to do next, who is out and why, and a match's tally.
//!
//! It is always there, so that it neither covers the board nor moves it.

use std::cmp::Reverse;

use bevy::prelude::*;
use bevy_egui::egui::text::{LayoutJob, TextFormat};
use bevy_egui::egui::{Align, FontId, Frame, Margin, Panel, Ui};

use super::board_card::ResultAside;
use super::outcome::describe_death;
use super::{Game, focus, tally, widgets};
use crate::app::actions::Action;
use crate::app::matches::Match;
use crate::app::play::{Computer, Countdown, Seated};
use crate::app::settings::Control;
use crate::app::state::{Dialog, Phase};
use crate::app::theme::Paint;
use crate::rules::Seat;

const HEIGHT: f32 = 36.0;

/// A headline, its colour, and some smaller words after it.
pub struct Message(pub String, pub Paint, pub String);

pub fn show(
    InMut(ui): InMut<Ui>,
    game: Game,
    (tally, countdown, dialog): (Res<Match>, Res<Countdown>, Res<State<Dialog>>),
    computers: Query<&Seated, With<Computer>>,
    mut aside: ResMut<ResultAside>,
    mut commands: Commands,
) {
    let tally = tally.of(&game.info);
    let has_autopilot =
        |seat: Seat| computers.iter().any(|it| it.0 == seat) && game.round.playing().contains(seat);
    let middle = ui.available_rect_before_wrap().center().x;
    let messages = match **game.phase {
        _ if **dialog != Dialog::None => Vec::new(),
        Phase::Ready => vec![ready(ui, &game, tally)],
        Phase::Countdown => {
            let stakes =
                tally.filter(|_| game.round.steps() == 0).map(|it| tally::stakes(&game, it));
            let number = countdown.number().max(1);
            vec![Message(format!("{number}…"), game.theme.accent, stakes.unwrap_or_default())]
        }
        Phase::Running => {
            let autopilot =
                game.info.humans().find(|&(seat, _)| has_autopilot(seat)).map(|(seat, _)| {
                    let advice = format!("Steer to take over, {}", game.name(seat));
                    Message("Autopilot".into(), game.theme.text, advice)
                });
            deaths(&game).chain(autopilot).collect()
        }
        Phase::Paused => {
            let advice = format!("Press {} to continue", game.key(Control::Pause));
            vec![Message("Paused".into(), game.theme.text, advice)]
        }
        Phase::Over => Vec::new(),
    };
    let may_skip = **game.phase == Phase::Running
        && game.info.has_human()
        && !game.info.has_playing_owner(&game.round);

    let right = |ui: &mut Ui| {
        if let Some(tally) = tally {
            tally::row(ui, &game, tally);
            if messages.is_empty() || **game.phase != Phase::Running {
                ui.weak(format!("First to {}", tally.first_to()));
            }
        }
        let result_key = if game.info.level().is_none() { focus::back_key(ui) } else { "" };
        if aside.0 && ui.add(widgets::keyed("Show the result", result_key)).clicked() {
            aside.0 = false;
        }
        // Once every human is out, the rest can be played flat out.
        if may_skip && ui.add(widgets::primary(ui, "Skip", &game.key(Control::Start))).clicked() {
            commands.trigger(Action::Confirm);
        }
    };
    strip(ui, |ui| centred(ui, &messages, &game, middle), right);
}

/// The messages, centred on `middle` as far as the rest of the line leaves room.
pub fn centred(ui: &mut Ui, messages: &[Message], game: &Game, middle: f32) {
    let width = |job: &LayoutJob| ui.painter().layout_job(job.clone()).size().x;
    let large = Some(line(messages, game, 20.0)).filter(|job| width(job) < ui.available_width());
    let job = large.unwrap_or_else(|| line(messages, game, 16.0));
    let width = width(&job);
    ui.add_space(
        (middle - width / 2.0 - ui.cursor().left())
            .min(ui.available_width() - width - 4.0)
            .max(0.0),
    );
    widgets::cropped(ui, job);
}

pub fn strip(ui: &mut Ui, left: impl FnOnce(&mut Ui), right: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().inner_margin(Margin { left: 14, right: 14, top: 8, bottom: 0 });
    let banner =
        Panel::top("banner").resizable(false).exact_size(HEIGHT).show_separator_line(false);
    banner.frame(frame).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 10.0;
        widgets::sides(ui, left, right);
    });
}

fn line(messages: &[Message], game: &Game, size: f32) -> LayoutJob {
    let format = |size, paint: Paint| TextFormat {
        valign: Align::Center,
        ..TextFormat::simple(FontId::proportional(size), paint.ui())
    };
    let mut job = LayoutJob::default();
    for Message(headline, paint, advice) in messages {
        job.append(headline, if job.is_empty() { 0.0 } else { size }, format(size, *paint));
        job.append(&format!("  {advice}"), 0.0, format(0.8 * size, game.theme.weak_text));
    }
    job
}

fn ready(ui: &Ui, game: &Game, tally: Option<&Match>) -> Message {
    let (ink, start) = (game.theme.text, game.key(Control::Start));
    if game.navigation.moved_in.is_some() && game.info.has_human() {
        let advice = format!("{} goes back to the board", focus::back_key(ui));
        return Message("Ready".into(), ink, advice);
    }
    let panel = format!("{} goes to the panel", focus::enter_key(ui));
    if game.info.starts_on_steering() && game.round.steps() == 0 {
        return Message("Steer to start".into(), ink, panel);
    }
    let title = tally.map_or("Ready".into(), |it| format!("Round {}", it.rounds_played() + 1));
    let advice = if start.is_empty() { start } else { format!("{start} starts. {panel}") };
    Message(title, ink, advice)
}

/// Tells the humans who are out, or are waiting to come back, the latest first.
fn deaths(game: &Game) -> impl Iterator<Item = Message> {
    let round = &game.round;
    let dead = game.info.humans().filter_map(|(seat, _)| Some((seat, round.snake(seat).death()?)));
    let mut dead: Vec<_> = dead.collect();
    dead.sort_by_key(|(_, death)| Reverse(death.step));
    dead.into_iter().map(|(seat, death)| {
        let (name, cause) = (game.name(seat), describe_death(game, death.cause));
        let (headline, details) = match round.lives(seat) {
            _ if !round.playing().contains(seat) => (format!("{name} is out"), cause),
            1 => (name, format!("{cause}, last life")),
            lives => (name, format!("{cause}, {lives} lives left")),
        };
        Message(headline, game.theme.snake(seat), details)
    })
}
