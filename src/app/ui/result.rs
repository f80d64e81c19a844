//! The card that ends a round: who won and why, the ranking, and the scores over time.

use std::cmp::Reverse;

use bevy::prelude::*;
use bevy_egui::egui::{Button, RichText, Sense, Ui};
use egui_plot::{Line, Plot};

use super::board_card::ResultAside;
use super::name_entry::NameEntry;
use super::outcome::{headline, reason};
use super::splits::Splits;
use super::{Game, board_card, focus, splits, tally, widgets};
use crate::app::actions::Action;
use crate::app::matches::Match;
use crate::app::play::{LeaveRound, ScoreHistory, Source};
use crate::app::records::{FinishedRound, KeepReplay};
use crate::app::settings::Control;
use crate::app::state::{Destination, Dialog, Screen};
use crate::app::viewer::WatchFinishedRound;
use crate::clock::minutes;
use crate::replay::Standings;
use crate::rules::{Death, Outcome, Seat};

const WIDTH: f32 = 290.0;

/// A plot this small shows no more detail, however long the round was.
const PLOTTED_POINTS: usize = 200;

pub fn show(
    InMut(ui): InMut<Ui>,
    (game, splits): (Game, Splits),
    (history, tally, dialog): (Res<ScoreHistory>, Res<Match>, Res<State<Dialog>>),
    (mut finished, mut names, aside): (ResMut<FinishedRound>, ResMut<NameEntry>, Res<ResultAside>),
    mut commands: Commands,
) {
    let is_shown = **dialog == Dialog::None && game.info.level().is_none() && !aside.0;
    let Some(outcome) = game.round.outcome().filter(|_| is_shown) else { return };
    let (room, tally) = (board_card::room(ui), tally.of(&game.info));
    board_card::show(ui, "result", game.round.map().size(), |ui| {
        ui.set_width(WIDTH);
        match tally.and_then(Match::champion) {
            Some(seat) => champion(ui, &game, seat),
            None => _ = widgets::cropped(ui, RichText::new(headline(&game, outcome)).size(26.0)),
        }
        ui.weak(reason(&game, outcome));
        ranking(ui, &game, outcome, tally);
        if let Some(tally) = tally.filter(|tally| tally.champion().is_none()) {
            widgets::cropped(
                ui,
                RichText::new(format!("Up next: {}", tally::stakes(&game, tally)))
                    .color(game.theme.accent.ui()),
            );
        }
        splits::lines(ui, &game, &splits);
        names.show(ui, &game, &mut finished, &mut commands);
        // Eight snakes and their records leave no room for it in a small window.
        if room.height() > ui.min_rect().height() + 260.0
            && game.round.snakes().iter().any(|snake| snake.score() > 0)
        {
            plot(ui, &game, &history);
        }
        buttons(ui, &game, tally, &finished, &mut commands);
    });
}

fn champion(ui: &mut Ui, game: &Game, seat: Seat) {
    ui.vertical_centered(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.label(RichText::new("🏆").size(44.0).color(game.theme.gold.ui()));
        let name = RichText::new(game.name(seat)).size(30.0);
        widgets::cropped(ui, name.color(game.theme.snake(seat).ui()));
        ui.label(RichText::new("is the champion!").size(19.0));
    });
}

/// The death that put a snake out of the round.
fn last_death(game: &Game, seat: Seat) -> Option<Death> {
    game.round.snake(seat).death().filter(|_| !game.round.playing().contains(seat))
}

/// By place in the round. At the end of a match, round wins come before that.
fn ranking(ui: &mut Ui, game: &Game, outcome: Outcome, tally: Option<&Match>) {
    let places = Standings::of(&game.round).places;
    let order = |seat: Seat| {
        let wins = tally.filter(|it| it.champion().is_some()).map(|it| it.wins(seat));
        (Reverse(wins), places[seat.index()])
    };
    let mut seats: Vec<_> = game.round.seats().collect();
    seats.sort_by_key(|&seat| order(seat));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = 21.0;
        for &seat in &seats {
            let left = |ui: &mut Ui| {
                if seats.len() > 1 {
                    ui.weak(
                        (1 + seats.iter().filter(|&&other| order(other) < order(seat)).count())
                            .to_string(),
                    );
                }
                widgets::swatch(ui, &game.theme, seat);
                widgets::cropped(ui, game.name(seat));
                if let Some(death) =
                    last_death(game, seat).filter(|_| seats.len() > 1 && tally.is_none())
                {
                    ui.label(
                        RichText::new(format!(
                            "out at {}",
                            minutes(game.info.seconds(death.elapsed))
                        ))
                        .small()
                        .weak(),
                    );
                }
            };
            let colour =
                if outcome.winner == Some(seat) { game.theme.accent } else { game.theme.text };
            widgets::sides(ui, left, |ui| {
                let score = RichText::new(game.round.snake(seat).score().to_string());
                let score = ui.label(score.size(17.0).color(colour.ui()));
                if let Some(tally) = tally {
                    ui.add_space((40.0 - score.rect.width()).max(0.0));
                    tally::pips(ui, game, tally, seat);
                }
            });
        }
    });
}

fn plot(ui: &mut Ui, game: &Game, history: &ScoreHistory) {
    let plot = Plot::new("scores")
        .sense(Sense::hover())
        .height(90.0)
        .include_y(0.0)
        .show_background(false)
        .show_grid([false, true])
        .show_axes(false);
    let plot = plot
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .show_x(false)
        .show_y(false);
    plot.show(ui, |plot| {
        for seat in game.round.seats().collect::<Vec<_>>().into_iter().rev() {
            let (snake, meals) = (game.round.snake(seat), history.of(seat));
            let end = (
                last_death(game, seat).map_or(game.round.steps(), |death| death.step),
                snake.score(),
            );
            let meals =
                meals.iter().copied().step_by(meals.len() / PLOTTED_POINTS + 1).chain([end]);
            let points: Vec<_> = meals.map(|(step, score)| [step as f64, score as f64]).collect();
            plot.line(
                Line::new(game.name(seat), points)
                    .color(game.theme.snake(seat).ui())
                    .width(2.0)
                    .allow_hover(false),
            );
        }
    });
    widgets::sides(
        ui,
        |ui| _ = ui.small("Score over time"),
        |ui| ui.small(format!("{} steps", game.round.steps())),
    );
}

fn buttons(
    ui: &mut Ui,
    game: &Game,
    tally: Option<&Match>,
    finished: &FinishedRound,
    commands: &mut Commands,
) {
    // Only a map with no room for food ends before its first step.
    if game.round.steps() == 0 {
        if widgets::wide(ui, widgets::primary(ui, "Choose another map", "")).clicked() {
            commands.trigger(Action::Open(Dialog::Maps));
        }
        return;
    }
    let is_contest = game.round.snakes().len() > 1 && matches!(game.info.source, Source::Settings);
    let text = match tally {
        Some(tally) if tally.champion().is_none() => "Next round",
        _ if is_contest => "Rematch",
        _ => "Play again",
    };
    let again = widgets::wide(ui, widgets::primary(ui, text, &game.key(Control::Start)));
    focus::start_on(&again);
    if again.clicked() {
        commands.trigger(Action::Restart);
    }
    let has_replay = finished.replay.is_some();
    let other = if finished.is_saved { "All replays" } else { "Save replay" };
    let [watch, other] =
        widgets::row_if(ui, ["Watch replay", other].map(|it| (Button::new(it), has_replay)));
    let board = widgets::keyed_closely("Show the board", focus::back_key(ui));
    let has_players = game.info.has_human() && matches!(game.info.source, Source::Settings);
    let [board, players] =
        widgets::row_if(ui, [(board, true), (Button::new("Players…"), has_players)]);
    if watch.clicked() {
        commands.trigger(WatchFinishedRound);
    } else if other.clicked() && finished.is_saved {
        commands.trigger(Action::Open(Dialog::Replays));
    } else if other.clicked() {
        commands.trigger(KeepReplay);
    } else if board.clicked() {
        commands.trigger(Action::Back);
    } else if players.clicked() {
        commands.trigger(LeaveRound(Destination::Menu(Screen::Lobby)));
    }
}
