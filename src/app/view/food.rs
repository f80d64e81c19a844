//! Food: an apple, with a halo on boards where it would be hard to spot.

use bevy::prelude::*;

use super::cues::Pending;
use super::shapes::{Canvas, Picture, Shape};
use super::{DrawRound, Layer, centre};
use crate::app::play::{Round, RoundReplaced};
use crate::app::theme::{Paint, Theme};
use crate::grid::Cell;

/// With more food than this, none is hard to find, and a plain dot each is quicker to draw.
const MOST_DETAILED: usize = 300;
const MOST_HALOS: usize = 12;

pub fn plugin(app: &mut App) {
    app.init_resource::<Drawn>()
        .add_systems(PostUpdate, draw_food.in_set(DrawRound))
        .add_observer(|_: On<RoundReplaced>, mut drawn: ResMut<Drawn>| drawn.0 = None);
}

#[derive(Resource, Default)]
struct Drawn(Option<Vec<Cell>>);

fn draw_food(
    round: Res<Round>,
    pending: Res<Pending>,
    theme: Res<Theme>,
    mut drawn: ResMut<Drawn>,
    mut canvas: Canvas,
) {
    let food = || round.food().iter().copied().chain(pending.uneaten());
    if !theme.is_changed()
        && !canvas.is_new(Layer::Food)
        && drawn.0.as_ref().is_some_and(|drawn| drawn.iter().copied().eq(food()))
    {
        return;
    }
    let (size, count) = (round.map().size(), round.food().len());
    let halo = size.width().max(size.height()) as f32 / 55.0;
    let mut picture = Picture::default();
    for at in food().map(|cell| centre(size, cell)) {
        if count <= MOST_HALOS && halo > 0.6 {
            picture.add(Shape::disc(at, halo), theme.food.faded(0.1));
            picture.add(Shape::disc(at, halo).hollow(halo * 0.09), theme.food.faded(0.55));
        }
        picture.add(Shape::disc(at - Vec2::Y * 0.05, 0.36), theme.food);
        if count <= MOST_DETAILED {
            picture.add(
                Shape::disc(at + Vec2::new(-0.13, 0.06), 0.08),
                Paint(Srgba::WHITE).faded(0.45),
            );
            picture.add(
                Shape::stroke(at + Vec2::new(0.04, 0.3), at + Vec2::new(0.19, 0.39), 0.15),
                theme.leaf,
            );
        }
    }
    drawn.0 = Some(food().collect());
    canvas.show(Layer::Food, picture);
}
