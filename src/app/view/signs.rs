//! What the twists show on the board besides items: a ring that is about to close, the place where
//! a snake comes back, its shield, and the speed.

use bevy::prelude::*;

use super::art::Pen;
use super::shapes::{Canvas, Picture, Shape};
use super::snakes::drawn_head;
use super::{DrawRound, Layer, centre, toward};
use crate::app::play::{Human, Interpolation, Round, RoundInfo, Seated};
use crate::app::theme::Theme;
use crate::rules::{self, Seat};

/// More lives than this are not drawn one by one.
const MOST_HEARTS: u16 = 5;

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (draw_marked_ring, draw_snake_signs).in_set(DrawRound));
}

/// Each cell is hatched, and fills with wall as its time runs out.
fn draw_marked_ring(
    (round, interpolation, theme): (Res<Round>, Res<Interpolation>, Res<Theme>),
    mut canvas: Canvas,
) {
    let left = round.steps_until_ring() as f32 - interpolation.fraction();
    let filled = 1.0 - left / rules::Round::RING_WARNING as f32;
    let mut picture = Picture::default();
    let mut pen = Pen::new(&mut picture, &theme);
    for &cell in round.marked_ring() {
        let mut pen = pen.at(centre(round.map().size(), cell), 1.0);
        pen.add(Shape::square(Vec2::ZERO, 0.5, 0.0), theme.floor[1].toward(theme.danger, 0.2));
        pen.add(Shape::square(Vec2::ZERO, 0.4 * filled, 0.12 * filled), theme.wall);
        pen.line(&[[-0.42, -0.42], [0.42, 0.42]], 0.12, theme.danger);
    }
    canvas.show(Layer::Ring, picture);
}

fn draw_snake_signs(
    (round, info, interpolation): (Res<Round>, Res<RoundInfo>, Res<Interpolation>),
    theme: Res<Theme>,
    humans: Query<(&Seated, &Human)>,
    mut canvas: Canvas,
) {
    let fraction = interpolation.fraction();
    let mut picture = Picture::default();
    let mut pen = Pen::new(&mut picture, &theme);
    for seat in round.playing().filter(|_| round.outcome().is_none()) {
        if !round.snake(seat).is_alive() {
            let human = humans.iter().find(|(seated, _)| seated.0 == seat);
            draw_comeback(&mut pen, &round, seat, human.map(|(_, human)| human), fraction);
            continue;
        }
        let mut pen = pen.at(drawn_head(&round, &info, seat, fraction), 1.0);
        if round.shielded().contains(seat) {
            let left = round.shield_steps(seat) as f32 + 1.0 - fraction;
            pen.disc(Vec2::ZERO, 0.8, theme.snake(seat).faded(0.1));
            pen.timer(0.8, left / rules::Round::SHIELD_STEPS as f32, theme.text);
        }
        draw_speed_lines(&mut pen, &round, seat);
    }
    canvas.show(Layer::Signs, picture);
}

/// A head that faces the way it will go, with the time and the lives that are left.
fn draw_comeback(pen: &mut Pen, round: &Round, seat: Seat, human: Option<&Human>, fraction: f32) {
    let Some(comeback) = round.comeback(seat) else { return };
    let way = toward(human.and_then(Human::next_turn).unwrap_or(comeback.start.heading));
    let left = (comeback.time_left as f32 + 1.0 - fraction) / round.rules().comeback_steps() as f32;
    let (at, paint) = (centre(round.map().size(), comeback.start.cell), pen.theme.snake(seat));
    let mut pen = pen.at(at, 1.0);
    if human.is_some() {
        // A wide ring that closes in, so that a person finds the place in time.
        pen.ring(Vec2::ZERO, 1.0 + 5.0 * left * left, 0.1, paint.faded(0.6));
    }
    pen.timer(0.85, left, paint);
    pen.disc(Vec2::ZERO, 0.45, paint.toward(pen.theme.floor[0], 0.4));
    pen.eyes(way);
    pen.arrowhead(way * 1.5, way, 0.26, paint);
    let hearts = round.lives(seat).min(MOST_HEARTS);
    let row = if way.y > 0.0 { -1.4 } else { 1.4 };
    for heart in 0..hearts {
        let x = (f32::from(heart) - f32::from(hearts - 1) / 2.0) * 0.65;
        pen.at([x, row], 0.65).heart(paint);
    }
}

/// Two streaks beside the head, which lengthen as the game speeds up.
fn draw_speed_lines(pen: &mut Pen, round: &Round, seat: Seat) {
    let length = 3.0 * (1.0 - round.step_share()) as f32;
    let way = toward(round.snake(seat).heading());
    for side in [-0.62, 0.62].into_iter().filter(|_| length > 0.0) {
        let front = way.perp() * side - way * 0.2;
        pen.line(&[front, front - way * length], 0.07, pen.theme.snake(seat).faded(0.55));
    }
}
