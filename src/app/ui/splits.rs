//! Split times on the way to a goal, against those of the best run.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{RichText, Ui};

use super::{Game, widgets};
use crate::app::play::{Round, RoundInfo};
use crate::app::records::SplitsToBeat;
use crate::app::theme::Paint;
use crate::clock::stopwatch;
use crate::rules::Seat;

#[derive(SystemParam)]
pub struct Splits<'w> {
    round: Res<'w, Round>,
    best: Res<'w, SplitsToBeat>,
}

/// A time at which a snake passed a score, and the best run's time there. Both are in steps.
pub struct Split {
    time: u64,
    best: Option<u64>,
}

impl Splits<'_> {
    /// Those that the snake in `seat` has passed so far.
    pub fn of(&self, seat: Seat) -> impl Iterator<Item = Split> {
        let times = self.round.splits(seat).iter().enumerate();
        times.map(|(index, &time)| Split { time, best: self.best.get(index).copied() })
    }
}

impl Split {
    /// How far ahead or behind it is or, with no best run, its time.
    pub fn describe(&self, game: &Game) -> (String, Paint) {
        let Some(best) = self.best else {
            return (stopwatch(game.info.duration(self.time)), game.theme.text);
        };
        let paint = if self.time > best { game.theme.danger } else { game.theme.accent };
        (difference(&game.info, self.time, best), paint)
    }
}

fn difference(info: &RoundInfo, time: u64, best: u64) -> String {
    let sign = if time > best { '+' } else { '−' };
    format!("{sign}{:.2} s", info.duration(time.abs_diff(best)).as_secs_f64())
}

pub fn table(InMut(ui): InMut<Ui>, game: Game, splits: Splits) {
    lines(ui, &game, &splits);
}

/// A line for each split of a lone snake. One that is still ahead shows the best run's time.
pub fn lines(ui: &mut Ui, game: &Game, splits: &Splits) {
    if game.round.snakes().len() > 1 || game.round.split_scores().next().is_none() {
        return;
    }
    let (mut passed, time) = (splits.of(Seat::FIRST), |steps| stopwatch(game.info.duration(steps)));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = 18.0;
        for (index, score) in game.round.split_scores().enumerate() {
            let left = |ui: &mut Ui| _ = ui.weak(format!("To {score}"));
            widgets::sides(ui, left, |ui| match passed.next() {
                Some(split) => {
                    ui.label(time(split.time));
                    if split.best.is_some() {
                        let (text, paint) = split.describe(game);
                        ui.label(RichText::new(text).color(paint.ui()));
                    }
                }
                None => _ = ui.weak(splits.best.get(index).map_or("–".into(), |&it| time(it))),
            });
        }
    });
}
