//! The clock, and each snake's score.

use bevy::prelude::*;
use bevy_egui::egui::{Checkbox, ProgressBar, RichText, TextStyle, Ui};

use crate::app::actions::Action;
use crate::app::play::{Computer, Seated};
use crate::app::records::HighScores;
use crate::app::settings::Control;
use crate::app::ui::{Game, icons, logo, mute, widgets};
use crate::clock::minutes;
use crate::rules::{Seat, Twist, TwistKind};

/// The clock turns red for this many seconds at the end.
const WARNING_SECONDS: u64 = 10;

/// More lives than this are shown as a number.
const MOST_HEARTS: u16 = 3;
const HEART: f32 = 15.0;

type Snakes<'w, 's> = Query<'w, 's, (&'static Seated, Option<&'static Computer>)>;

pub fn show(
    InMut(ui): InMut<Ui>,
    game: Game,
    snakes: Snakes,
    scores: Res<HighScores>,
    mut commands: Commands,
) {
    let left = game.info.seconds_left(&game.round);
    let colour = if left.is_some_and(|left| left <= WARNING_SECONDS) {
        game.theme.danger
    } else {
        game.theme.text
    };
    // A level's stars ask for times from the start, so with a goal its clock counts up.
    let left = left.filter(|_| game.info.level().is_none_or(|level| level.ranks_by_score()));
    let clock = match left {
        None if !game.info.has_human() && game.info.level().is_none() => {
            RichText::new(format!("Step {}", game.round.steps())).size(20.0)
        }
        _ => RichText::new(minutes(left.unwrap_or(game.info.seconds(game.round.elapsed()))))
            .size(32.0),
    };
    heading(ui, &game, clock.color(colour.ui()));
    ui.scope(|ui| {
        let size = match game.round.snakes().len() {
            // Hearts take some of the line.
            1 | 2 if game.round.rules().twists.has(TwistKind::LIVES) => 26.0,
            1 => 44.0,
            2 => 30.0,
            3 | 4 => 18.0,
            _ => 14.0,
        };
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = size * 1.25;
        // So many fit only if the computers share lines.
        let is_paired =
            |&seat: &Seat| game.round.snakes().len() > 4 && game.info.owner(seat).is_none();
        let (paired, single): (Vec<_>, Vec<_>) = game.round.seats().partition(is_paired);
        for seat in single {
            let snake = snakes.iter().find(|(seated, ..)| seated.0 == seat);
            let autopilot =
                game.info.owner(seat).and(snake).map(|(_, computer)| computer.is_some());
            line(ui, &game, seat, size, autopilot, &mut commands);
        }
        for pair in paired.chunks(2) {
            ui.spacing_mut().item_spacing.x = 8.0;
            ui.columns_const(|columns: &mut [Ui; 2]| {
                for (ui, &seat) in columns.iter_mut().zip(pair) {
                    ui.spacing_mut().item_spacing.x = 3.0;
                    ui.style_mut().override_text_style = Some(TextStyle::Small);
                    line(ui, &game, seat, size, None, &mut commands);
                }
            });
        }
    });

    if let Some(key) = &game.info.score_key
        && let Some(best) = scores.table(key).first()
    {
        let beaten = best.steps.is_none()
            && game.info.humans().any(|(seat, _)| game.round.snake(seat).score() > best.score);
        let text = RichText::new(format!(
            "{}: {} by {}",
            if beaten { "★ Beaten" } else { "Best" },
            widgets::achievement(best, key),
            best.name
        ));
        widgets::cropped(ui, if beaten { text.color(game.theme.accent.ui()) } else { text.weak() });
    }
    let aims_to_fill = match game.info.level() {
        Some(level) => level.is_to_be_filled(),
        None => !game.round.has_playing_human() && game.info.score_key.is_none(),
    };
    if let ([snake], true) = (game.round.snakes(), aims_to_fill) {
        let filled =
            (snake.segments().len() as f32 / game.round.fertile().len().max(1) as f32).min(1.0);
        widgets::sides(
            ui,
            |ui| _ = ui.weak("Board filled"),
            |ui| ui.weak(format!("{}%", (filled * 100.0) as u8)),
        );
        ui.add(ProgressBar::new(filled).desired_height(7.0));
    }
    if let Some((seat, remark)) =
        snakes.iter().find_map(|(seat, computer)| Some((seat.0, computer?.remark()?)))
    {
        ui.small(format!("{}: {remark}", game.name(seat)));
    }
}

/// The logo, with the clock beside it.
pub fn heading(ui: &mut Ui, game: &Game, clock: RichText) {
    let logo = |ui: &mut Ui| {
        logo::show(ui, &game.theme, 30.0, 1.0);
        mute::sign(ui, game, 22.0);
    };
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 38.0;
        widgets::sides(ui, logo, |ui| ui.label(clock));
    });
}

/// A heart for each life and a dot for each lost, or else their number. It goes right to left.
fn lives(ui: &mut Ui, game: &Game, seat: Seat) {
    let Some(all) = game.round.rules().twists.get(TwistKind::LIVES).map(Twist::number) else {
        return;
    };
    let (paint, left) = (game.theme.snake(seat), game.round.lives(seat));
    ui.spacing_mut().item_spacing.x = 1.0;
    if all > MOST_HEARTS || game.round.snakes().len() > 4 {
        ui.small(left.to_string());
        icons::icon(ui, &game.theme, HEART, |pen| pen.heart(paint));
        return;
    }
    for life in (0..all).rev() {
        icons::icon(ui, &game.theme, HEART, |pen| match life < left {
            true => pen.heart(paint),
            false => pen.disc(Vec2::ZERO, 0.14, game.theme.weak_text),
        });
    }
}

fn progress_to_goal(ui: &mut Ui, game: &Game, seat: Seat, height: f32) {
    if let Some(goal) = game.round.rules().twists.get(TwistKind::GOAL) {
        let share = game.round.snake(seat).score() as f32 / f32::from(goal.number());
        ui.add(ProgressBar::new(share).desired_height(height).fill(game.theme.snake(seat).ui()));
    }
}

/// `autopilot` is whether the computer steers, for a snake that belongs to a human.
fn line(
    ui: &mut Ui,
    game: &Game,
    seat: Seat,
    size: f32,
    autopilot: Option<bool>,
    commands: &mut Commands,
) {
    let snake = game.round.snake(seat);
    let is_playing = game.round.playing().contains(seat);
    let name = if is_playing {
        RichText::new(game.name(seat))
    } else {
        RichText::new(game.name(seat)).weak().strikethrough()
    };
    let left = |ui: &mut Ui| {
        widgets::swatch(ui, &game.theme, seat);
        widgets::cropped(ui, name);
    };
    widgets::sides(ui, left, |ui| {
        let score = ui.label(
            RichText::new(snake.score().to_string()).size(size).color(game.theme.snake(seat).ui()),
        );
        // What lies beside the score holds still while that gains digits.
        ui.add_space((size * 1.2 - score.rect.width()).max(0.0));
        ui.scope(|ui| lives(ui, game, seat));
        let Some(mut on) = autopilot else { return };
        let has_lives = game.round.rules().twists.has(TwistKind::LIVES);
        ui.spacing_mut().interact_size.y = 18.0;
        let checkbox = ui.add_enabled(
            is_playing && game.round.outcome().is_none(),
            Checkbox::new(
                &mut on,
                RichText::new(if has_lives { "Auto" } else { "Autopilot" }).small().weak(),
            ),
        );
        if checkbox
            .on_hover_text(format!(
                "Hand this snake to the computer, or take it back (key {})",
                game.key(Control::HandOver(seat))
            ))
            .clicked()
        {
            commands.trigger(Action::HandOver(seat));
        }
    });
    progress_to_goal(ui, game, seat, size / 6.0);
}
