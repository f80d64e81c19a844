//! What lies on the board: apples, with a halo where they would be hard to spot, and the items
//! of the twists.

use std::collections::HashMap;

use bevy::prelude::*;

use super::art::Pen;
use super::cues::Pending;
use super::portals::outline;
use super::shapes::{Canvas, Picture};
use super::{DrawRound, Layer, centre};
use crate::app::play::{Interpolation, Round, RoundReplaced};
use crate::app::settings::Settings;
use crate::app::theme::Theme;
use crate::grid::{Cell, Size};
use crate::rules::{self, Drift, Event, Item, Role};

/// With more items than this, none is hard to find, and a plain dot for an apple is quicker.
const MOST_DETAILED: usize = 300;
const MOST_HALOS: usize = 12;

pub fn plugin(app: &mut App) {
    app.init_resource::<Drawn>()
        .add_systems(PostUpdate, draw_items.in_set(DrawRound))
        .add_observer(|_: On<RoundReplaced>, mut drawn: ResMut<Drawn>| drawn.0 = None);
}

/// The items on the layer, unless they were caught in motion.
#[derive(Resource, Default)]
struct Drawn(Option<Vec<(Cell, &'static Item)>>);

/// How the items that a twist has just moved or put down are drawn, by cell.
#[derive(Default)]
pub struct Motions(HashMap<Cell, (Vec2, f32)>);

impl Motions {
    pub fn new(round: &rules::Round, fraction: f32) -> Self {
        let size = round.map().size();
        let motion = |event: &Event| match *event {
            Event::AppleMoved { from, to, .. } => {
                let share = EaseFunction::QuadraticOut.sample_clamped(fraction);
                Some((to, (centre(size, from).lerp(centre(size, to), share), 1.0)))
            }
            Event::Placed { cell, item } if item != Item::APPLE => {
                Some((cell, (centre(size, cell), EaseFunction::BackOut.sample_clamped(fraction))))
            }
            _ => None,
        };
        Self(round.events().iter().filter(|_| fraction < 1.0).filter_map(motion).collect())
    }

    /// The place and the scale of the item on `cell`.
    pub fn of(&self, round: &rules::Round, cell: Cell) -> (Vec2, f32) {
        self.0.get(&cell).copied().unwrap_or((centre(round.map().size(), cell), 1.0))
    }
}

fn draw_items(
    (round, pending, interpolation): (Res<Round>, Res<Pending>, Res<Interpolation>),
    (theme, settings): (Res<Theme>, Res<Settings>),
    mut drawn: ResMut<Drawn>,
    mut canvas: Canvas,
) {
    let items = || round.items().chain(pending.uneaten());
    let fraction = interpolation.fraction();
    let motions = Motions::new(&round, fraction);
    let is_still = motions.0.is_empty() && round.timed_items().next().is_none();
    if is_still
        && !theme.is_changed()
        && !canvas.is_new(Layer::Items)
        && drawn.0.as_ref().is_some_and(|drawn| drawn.iter().copied().eq(items()))
    {
        return;
    }
    let (size, count) = (round.map().size(), round.food().len());
    let mut picture = Picture::default();
    let mut pen = Pen::new(&mut picture, &theme);
    for (cell, item) in items() {
        let (at, scale) = motions.of(&round, cell);
        let mut pen = pen.at(at, scale);
        let paint = theme.item(item);
        if count > MOST_DETAILED && item.role == Role::Apple && round.twin(cell).is_none() {
            pen.disc([0.0, -0.05], 0.36, paint);
            continue;
        }
        if count <= MOST_HALOS && item == Item::APPLE {
            draw_halo(&mut pen, size);
        }
        if let Some(timer) = round.timer(cell) {
            let left = (timer.steps_left as f32 + 1.0 - fraction) / timer.lifetime as f32;
            pen.at(Vec2::ZERO, halo_radius(size).max(1.0)).timer(0.76, left, paint);
        }
        if let Some(twin) = round.twin(cell) {
            draw_pair_mark(&mut pen, twin.mark);
        }
        if let Some(Drift(x, y)) = round.drift(cell) {
            let is_flapping = motions.0.contains_key(&cell) && !settings.reduced_motion;
            pen.wings(if is_flapping { (1.0 - 2.0 * fraction).abs() } else { 1.0 });
            let way = vec2(x as f32, -y as f32).normalize();
            pen.arrowhead(way * 0.85, way, 0.13, theme.weak_text);
        }
        pen.item(item);
    }
    drawn.0 = is_still.then(|| items().collect());
    canvas.show(Layer::Items, picture);
}

fn halo_radius(size: Size) -> f32 {
    size.width().max(size.height()) as f32 / 55.0
}

/// Rings an apple, on a board so large that it would be hard to spot.
pub fn draw_halo(pen: &mut Pen, size: Size) {
    let (radius, paint) = (halo_radius(size), pen.theme.food);
    if radius > 0.6 {
        pen.disc(Vec2::ZERO, radius, paint.faded(0.1));
        pen.ring(Vec2::ZERO, radius, radius * 0.09, paint.faded(0.55));
    }
}

/// Pairs take turns at the portals' outlines, and each four of them gets one more dot.
pub fn draw_pair_mark(pen: &mut Pen, mark: usize) {
    let paint = pen.theme.portal(mark);
    pen.add(outline(mark, Vec2::ZERO, 0.64), paint.faded(0.15));
    pen.add(outline(mark, Vec2::ZERO, 0.64).hollow(0.1), paint);
    for dot in 0..(mark / 4) % 8 {
        pen.disc(Vec2::from_angle(dot as f32 * 0.45) * 0.8, 0.1, paint);
    }
}
