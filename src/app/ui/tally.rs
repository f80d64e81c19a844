//! How a match stands.

use bevy_egui::egui::{RichText, Sense, Ui, WidgetInfo, WidgetType, vec2};

use super::{Game, widgets};
use crate::app::matches::Match;
use crate::rules::Seat;

/// With more snakes than this, computers that have won nothing are left out of the row.
const MOST_IN_ROW: usize = 4;
const PIP: f32 = 11.0;

/// Each snake's wins. It goes right to left.
pub fn row(ui: &mut Ui, game: &Game, tally: &Match) {
    let is_crowded = game.round.snakes().len() > MOST_IN_ROW;
    let is_shown =
        |&seat: &Seat| !is_crowded || tally.wins(seat) > 0 || game.info.owner(seat).is_some();
    for seat in game.round.seats().filter(is_shown).collect::<Vec<_>>().into_iter().rev() {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let wins = RichText::new(tally.wins(seat).to_string()).size(22.0);
            let label = ui.label(wins.color(game.theme.snake(seat).ui()));
            let words = || format!("{} has won {}", game.name(seat), tally.wins(seat));
            label.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, words()));
            widgets::swatch(ui, &game.theme, seat);
        });
    }
}

/// A dot for each win that the match takes, of which those that a snake has are filled.
pub fn pips(ui: &mut Ui, game: &Game, tally: &Match, seat: Seat) {
    let pitch = PIP.min(80.0 / f32::from(tally.first_to()));
    let (rect, _) =
        ui.allocate_exact_size(vec2(f32::from(tally.first_to()) * pitch, PIP), Sense::hover());
    for pip in 0..tally.first_to() {
        let (middle, radius) =
            (rect.left_center() + vec2((f32::from(pip) + 0.5) * pitch, 0.0), pitch * 0.38);
        match pip < tally.wins(seat) {
            true => ui.painter().circle_filled(middle, radius + 0.5, game.theme.snake(seat).ui()),
            false => {
                ui.painter().circle_stroke(middle, radius - 0.5, (1.0, game.theme.weak_text.ui()))
            }
        };
    }
}

/// What the next round decides.
pub fn stakes(game: &Game, tally: &Match) -> String {
    let close: Vec<_> = game.round.seats().filter(|&seat| tally.has_match_point(seat)).collect();
    let round = tally.rounds_played() + 1;
    match close[..] {
        [] => format!("Round {round}"),
        [seat] => format!("Round {round}, match point for {}", game.name(seat)),
        _ if close.len() == game.round.snakes().len() => format!("Round {round}, the decider"),
        _ => format!("Round {round}, match point for {} snakes", close.len()),
    }
}
