//! The card after a level: the stars, the best, and the way on.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{
    self, Align2, Button, FontId, RichText, Sense, Ui, WidgetInfo, WidgetType, vec2,
};

use super::{achievement, exit_title, stars};
use crate::app::actions::Action;
use crate::app::campaign::{ContinueLevel, LeaveLevel, LevelResult, PlayerProgress, ShowMe, Today};
use crate::app::play::ChosenLevel;
use crate::app::settings::Control;
use crate::app::state::Dialog;
use crate::app::ui::board_card::ResultAside;
use crate::app::ui::menus::copy_result_button;
use crate::app::ui::outcome::describe_death;
use crate::app::ui::{Game, board_card, focus, widgets};
use crate::app::viewer::WatchFinishedRound;
use crate::level::{Finish, Stars};
use crate::rules::{Ending, Seat};
use crate::store::packs::Place;

const WIDTH: f32 = 300.0;
const STAR: f32 = 58.0;
/// How long each star takes to appear.
const STAR_APPEARS: Duration = Duration::from_millis(260);

pub fn show(
    InMut(ui): InMut<Ui>,
    game: Game,
    (result, progress, today): (Res<LevelResult>, Res<PlayerProgress>, Res<Today>),
    (dialog, time): (Res<State<Dialog>>, Res<Time<Real>>),
    mut aside: ResMut<ResultAside>,
    mut ended: Local<Duration>,
    mut commands: Commands,
) {
    if result.is_changed() {
        *ended = time.elapsed();
    }
    let is_shown = game.round.outcome().is_some() && **dialog == Dialog::None && !aside.0;
    let Some(level) = game.info.level().filter(|_| is_shown) else { return };
    let finish = level.finish(&game.round);
    let age = if game.settings.reduced_motion { Duration::MAX } else { time.elapsed() - *ended };
    board_card::show(ui, "level result", game.round.map().size(), |ui| {
        ui.set_width(WIDTH);
        ui.vertical_centered(|ui| {
            ui.label(RichText::new(headline(&game, level, &result)).size(26.0));
            if let Some(earned) = result.earned {
                large_stars(ui, &game, earned.stars, age);
            }
            match finish {
                Some(finish) => compare(ui, &game, level, finish, &result),
                None => _ = ui.weak(why_unfinished(&game)),
            }
        });
        ui.separator();
        stars::requirements(ui, &game.theme, level, finish.map_or(0, |it| it.stars));
        ui.add_space(4.0);
        if let (Place::Day(date), Some(earned)) = (&level.place, result.earned) {
            copy_result_button(ui, *date, earned, &progress, *today);
        }
        buttons(ui, &game, level, &result, &mut aside, &mut commands);
    });
}

fn headline(game: &Game, level: &ChosenLevel, result: &LevelResult) -> &'static str {
    match (&level.place, result.earned) {
        (Place::Day(_), Some(_)) => "Challenge complete!",
        (Place::InPack(pack, _), Some(_)) if pack.is_campaign() && result.next.is_none() => {
            "Campaign complete!"
        }
        (_, Some(_)) => "Level complete!",
        _ if level.finish(&game.round).is_some() => "That is how it is done",
        _ if game.info.is_demonstration() => "The computer failed too",
        _ => "Not this time",
    }
}

/// The earned ones spring up one after another.
fn large_stars(ui: &mut Ui, game: &Game, earned: u8, age: Duration) {
    let (rect, response) = ui.allocate_exact_size(vec2(3.0, 1.0) * STAR, Sense::hover());
    response.widget_info(|| {
        WidgetInfo::labeled(WidgetType::Label, true, format!("{earned} of 3 stars"))
    });
    let shown = age.div_duration_f32(STAR_APPEARS);
    for star in 0..Stars::MOST {
        let middle = rect.lerp_inside(vec2((f32::from(star) + 0.5) / 3.0, 0.5));
        let share = if star < earned { (shown - f32::from(star)).clamp(0.0, 1.0) } else { 0.0 };
        let paint = |at: egui::Pos2, text, colour| {
            ui.painter().text(at, Align2::CENTER_CENTER, text, FontId::proportional(STAR), colour)
        };
        paint(middle, "☆", game.theme.weak_text.faded(0.5 * (1.0 - share)).ui());
        let fall = 18.0 * (1.0 - EaseFunction::BounceOut.sample_clamped(share));
        paint(middle - vec2(0.0, fall), "★", game.theme.gold.faded((3.0 * share).min(1.0)).ui());
    }
    if shown < f32::from(earned) {
        ui.ctx().request_repaint();
    }
}

fn compare(ui: &mut Ui, game: &Game, level: &ChosenLevel, finish: Finish, result: &LevelResult) {
    let by_score = level.ranks_by_score();
    let is_better =
        |best: Finish| if by_score { finish.score > best.score } else { finish.time < best.time };
    ui.label(RichText::new(achievement(finish, by_score)).size(20.0));
    match result.earlier {
        _ if result.earned.is_none() => _ = ui.weak("Stars are only for your own play."),
        Some(best) if is_better(best) => {
            let text = format!("New best! It was {}.", achievement(best, by_score));
            ui.label(RichText::new(text).color(game.theme.accent.ui()));
        }
        Some(best) => _ = ui.weak(format!("Your best is {}.", achievement(best, by_score))),
        None => {}
    }
}

fn why_unfinished(game: &Game) -> String {
    let (round, name) = (&game.round, game.name(Seat::FIRST));
    let (Some(outcome), snake) = (round.outcome(), round.snake(Seat::FIRST)) else {
        return String::new();
    };
    match (snake.death(), outcome.winner, outcome.ending) {
        (Some(death), ..) if round.lives(Seat::FIRST) == 0 => {
            format!("{name} {}.", describe_death(game, death.cause))
        }
        (_, Some(Seat::FIRST), Ending::Time) => {
            format!("Time ran out at {} points.", snake.score())
        }
        (_, Some(Seat::FIRST), _) => "That falls short of the goal.".into(),
        (_, Some(other), _) => {
            format!(
                "{} won, {} to {}.",
                game.name(other),
                round.snake(other).score(),
                snake.score()
            )
        }
        (_, None, Ending::Stalled) => "It could not get to the food.".into(),
        (_, None, _) => "It is a draw, and only a win counts.".into(),
    }
}

fn buttons(
    ui: &mut Ui,
    game: &Game,
    level: &ChosenLevel,
    result: &LevelResult,
    aside: &mut ResultAside,
    commands: &mut Commands,
) {
    let onward = match (&result.next, result.earned) {
        (Some(_), _) => "Next level",
        (None, Some(_)) => exit_title(level),
        (None, None) if game.info.is_demonstration() => "My turn",
        (None, None) => "Try again",
    };
    let onward = widgets::wide(ui, widgets::primary(ui, onward, &game.key(Control::Start)));
    focus::start_on(&onward);
    if onward.clicked() {
        commands.trigger(ContinueLevel);
    }
    let retry = widgets::keyed_closely("Retry", &game.key(Control::Restart));
    let other = if result.earned.is_some() { retry } else { Button::new("Show me") };
    let [other, watch] = widgets::row(ui, [other, Button::new("Watch replay")]);
    let exit = widgets::keyed_closely(exit_title(level), focus::back_key(ui));
    let [board, exit] = widgets::row(ui, [Button::new("Show the board"), exit]);
    aside.0 = board.clicked();
    if other.clicked() && result.earned.is_some() {
        commands.trigger(Action::Restart);
    } else if other.clicked() {
        commands.trigger(ShowMe);
    } else if watch.clicked() {
        commands.trigger(WatchFinishedRound);
    } else if exit.clicked() {
        commands.trigger(LeaveLevel);
    }
}
