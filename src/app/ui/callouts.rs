//! Words that rise from the board for a moment: a golden apple's points, and split times.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{self, FontId, Ui};

use super::clear_spot::Spots;
use super::splits::Splits;
use super::{Game, cell_rect, widgets};
use crate::app::play::RoundReplaced;
use crate::app::theme::Paint;
use crate::app::view::{BoardArea, Cue};
use crate::app::waking::KeepAwake;
use crate::grid::Cell;
use crate::rules::Event;

const LASTS: Duration = Duration::from_millis(1300);
/// In points.
const RISE: f32 = 26.0;
const MARGIN: egui::Vec2 = egui::vec2(7.0, 1.0);

pub fn plugin(app: &mut App) {
    app.init_resource::<Callouts>()
        .add_message::<Cue>()
        .add_observer(|_: On<RoundReplaced>, mut callouts: ResMut<Callouts>| callouts.0.clear());
}

#[derive(Resource, Default)]
pub struct Callouts(Vec<Callout>);

struct Callout {
    cell: Cell,
    text: String,
    paint: Paint,
    began: Duration,
}

pub fn show(
    InMut(ui): InMut<Ui>,
    (game, splits): (Game, Splits),
    (mut cues, mut callouts): (MessageReader<Cue>, ResMut<Callouts>),
    (area, time): (Res<BoardArea>, Res<Time<Real>>),
    mut awake: ResMut<KeepAwake>,
) {
    let began = time.elapsed();
    for cue in cues.read() {
        let (cell, (text, paint)) = match cue.0 {
            Event::Ate { cell, item, points, .. } if item.points > 1 => {
                (cell, (format!("+{points}"), game.theme.item(item)))
            }
            Event::Split { seat }
                if game.info.owner(seat).is_some() && game.info.level().is_none() =>
            {
                let Some(latest) = splits.of(seat).last() else { continue };
                (game.round.snake(seat).head(), latest.describe(&game))
            }
            _ => continue,
        };
        callouts.0.push(Callout { cell, text, paint, began });
    }
    callouts.0.retain(|callout| began < callout.began + LASTS);
    let mut spots = Spots::new(ui, &game.round, &area);
    for Callout { cell, text, paint, began } in &callouts.0 {
        let age = (time.elapsed() - *began).div_duration_f32(LASTS);
        let rise = if game.settings.reduced_motion { 0.0 } else { RISE * age };
        let opacity = (3.0 * (1.0 - age)).min(1.0);
        let (font, colour) = (FontId::proportional(22.0), paint.faded(opacity).ui());
        let words = ui.painter().layout_no_wrap(text.clone(), font, colour);
        let above = cell_rect(ui, &area, game.round.map().size(), *cell).center_top();
        let room = ui.available_rect_before_wrap().shrink2(words.size() / 2.0 + MARGIN);
        let middle =
            widgets::nearest_in(room, above - egui::vec2(0.0, words.size().y / 2.0 + rise));
        let rect = egui::Rect::from_center_size(middle, words.size());
        // Over a snake or an item, the words alone are drawn, and faintly.
        let mut painter = ui.painter().clone();
        if spots.take(rect.expand2(MARGIN)) {
            painter.rect_filled(
                rect.expand2(MARGIN),
                10,
                game.theme.panel.faded(0.8 * opacity).ui(),
            );
        } else {
            painter.set_opacity(0.6);
        }
        painter.galley(rect.min, words, colour);
        awake.for_a_moment();
    }
}
