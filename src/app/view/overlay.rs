//! Draws what the computer players are planning. While it is off, they are not even asked.

use bevy::prelude::*;

use super::board::spans;
use super::shapes::{Canvas, Picture, Shape};
use super::{DrawRound, Layer, centre};
use crate::app::play::{Computer, Round, RoundInfo, Seated};
use crate::app::settings::Settings;
use crate::app::theme::{Paint, Theme};
use crate::grid::{Cell, CellSet, Size};
use crate::rules::Seat;

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, draw_plans.in_set(DrawRound));
}

fn draw_plans(
    (round, theme, settings): (Res<Round>, Res<Theme>, Res<Settings>),
    info: Res<RoundInfo>,
    computers: Query<(&Seated, &Computer)>,
    mut was_on: Local<bool>,
    mut canvas: Canvas,
) {
    let is_on = settings.overlay || info.is_demonstration();
    let switched = std::mem::replace(&mut *was_on, is_on) != is_on;
    if !(switched
        || is_on && (round.is_changed() || theme.is_changed() || canvas.is_new(Layer::Overlay)))
    {
        return;
    }
    let (size, mut picture) = (round.map().size(), Picture::default());
    for (&Seated(seat), computer) in &computers {
        let is_shown = settings.overlay || (is_on && seat == Seat::FIRST);
        let playing = is_shown && round.living().contains(seat) && round.steps() > 0;
        let Some(player) = computer.player().filter(|_| playing) else { continue };
        let (mut plan, paint) = (player.plan(&round, seat), theme.snake(seat));
        let tint = |share| theme.floor[1].toward(paint, share);
        // A demonstration is about the way to go, and the tint would only hide the level's look.
        if settings.overlay {
            draw_ground(&mut picture, size, &plan.ground, paint.faded(0.08));
        }
        plan.tour.extend(plan.tour.first().copied());
        draw_line(&mut picture, size, &plan.tour, 0.08, tint(0.35));
        draw_line(&mut picture, size, &plan.ghost, 0.6, tint(0.22));
        // The drawn head is still on its way from the neck.
        plan.path.splice(..0, round.snake(seat).body().nth(1));
        draw_line(&mut picture, size, &plan.path, 0.12, paint.toward(theme.text, 0.45));
    }
    canvas.show(Layer::Overlay, picture);
}

fn draw_ground(picture: &mut Picture, size: Size, cells: &[Cell], paint: Paint) {
    let mut ground = CellSet::new(size);
    cells.iter().for_each(|&cell| _ = ground.insert(cell));
    for y in (0..size.height()).filter(|_| !cells.is_empty()) {
        for (left, right) in
            spans(size.width(), |x| size.cell(x, y).is_some_and(|cell| ground.contains(cell)))
        {
            picture.add(
                Shape::block(
                    Rect::new(left as f32, -y as f32, right as f32, -y as f32).inflate(0.5),
                    0.0,
                ),
                paint,
            );
        }
    }
}

/// One stroke for each straight stretch, and none across a portal or a wrapping edge.
fn draw_line(picture: &mut Picture, size: Size, cells: &[Cell], width: f32, paint: Paint) {
    let moves: Vec<_> =
        cells.windows(2).map(|pair| (centre(size, pair[0]), centre(size, pair[1]))).collect();
    for stretch in moves.chunk_by(|a, b| a.1 - a.0 == b.1 - b.0) {
        let (from, next) = stretch[0];
        if from.distance_squared(next) == 1.0 {
            picture.add(Shape::stroke(from, stretch[stretch.len() - 1].1, width), paint);
        }
    }
}
