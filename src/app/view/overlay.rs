//! Draws what the computer players are planning. While it is off, they are not even asked.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::art::Pen;
use super::board::spans;
use super::shapes::{Canvas, Picture, Shape};
use super::{DrawRound, Layer, centre};
use crate::ai::Plan;
use crate::app::play::{Computer, Round, RoundInfo, RoundReplaced, Seated};
use crate::app::race::RaceReplaced;
use crate::app::settings::Settings;
use crate::app::state::Screen;
use crate::app::theme::{Paint, SnakeColour, Theme};
use crate::grid::{Cell, CellSet, Size};
use crate::rules::{self, Seat};

/// In cells. A sample is small, and a thinner line would hardly show in it.
const THINNEST_SAMPLE: f32 = 0.17;

pub fn plugin(app: &mut App) {
    app.init_resource::<OverlayMarks>()
        .add_systems(PostUpdate, draw_plans.in_set(DrawRound))
        .add_systems(OnExit(Screen::Race), |mut marks: ResMut<OverlayMarks>| *marks = default())
        .add_observer(|_: On<RoundReplaced>, mut marks: ResMut<OverlayMarks>| *marks = default())
        .add_observer(|_: On<RaceReplaced>, mut marks: ResMut<OverlayMarks>| *marks = default());
}

/// How one part of a [`Plan`] is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PlanMark {
    Path,
    Tour,
    Ghost,
    Ground,
}

impl PlanMark {
    /// In cells.
    fn width(self) -> f32 {
        match self {
            Self::Path => 0.12,
            Self::Tour => 0.08,
            Self::Ghost => 0.6,
            Self::Ground => 1.0,
        }
    }

    fn paint(self, colour: SnakeColour, theme: &Theme) -> Paint {
        let body = theme.body(colour);
        match self {
            Self::Path => body.toward(theme.text, 0.45),
            Self::Tour => theme.floor[1].toward(body, 0.35),
            Self::Ghost => theme.floor[1].toward(body, 0.22),
            Self::Ground => body.faded(0.08),
        }
    }

    /// One cell of floor with this mark across it.
    pub fn draw_sample(self, pen: &mut Pen, colour: SnakeColour) {
        pen.add(Shape::square(Vec2::ZERO, 0.5, 0.0), pen.theme.floor[1]);
        let band = Rect::from_center_size(Vec2::ZERO, vec2(1.0, self.width().max(THINNEST_SAMPLE)));
        pen.add(Shape::block(band, 0.0), self.paint(colour, pen.theme));
    }
}

/// The marks that have been drawn in this round or race, for the legend. Each has the colour of
/// the first snake that drew it.
#[derive(Resource, Default)]
pub struct OverlayMarks(BTreeMap<PlanMark, SnakeColour>);

impl OverlayMarks {
    pub fn drawn(&self) -> impl Iterator<Item = (PlanMark, SnakeColour)> {
        self.0.iter().map(|(&mark, &colour)| (mark, colour))
    }

    pub(super) fn note(&mut self, plan: &Plan, colour: SnakeColour) {
        use PlanMark::*;
        let parts =
            [(Path, &plan.path), (Tour, &plan.tour), (Ghost, &plan.ghost), (Ground, &plan.ground)];
        for (mark, _) in parts.into_iter().filter(|(_, cells)| !cells.is_empty()) {
            self.0.entry(mark).or_insert(colour);
        }
    }
}

fn draw_plans(
    (round, theme, settings): (Res<Round>, Res<Theme>, Res<Settings>),
    info: Res<RoundInfo>,
    computers: Query<(&Seated, &Computer)>,
    (mut was_on, mut marks): (Local<bool>, ResMut<OverlayMarks>),
    mut canvas: Canvas,
) {
    let is_on = settings.overlay || info.is_demonstration();
    let switched = std::mem::replace(&mut *was_on, is_on) != is_on;
    if !(switched
        || is_on && (round.is_changed() || theme.is_changed() || canvas.is_new(Layer::Overlay)))
    {
        return;
    }
    let mut picture = Picture::default();
    for (&Seated(seat), computer) in &computers {
        let is_shown = settings.overlay || (is_on && seat == Seat::FIRST);
        let playing = is_shown && round.living().contains(seat) && round.steps() > 0;
        let Some(player) = computer.player().filter(|_| playing) else { continue };
        let (mut plan, colour) = (player.plan(&round, seat), theme.seat_colours.of(seat));
        // A demonstration is about the way to go, and the tint would only hide the level's look.
        if !settings.overlay {
            plan.ground.clear();
        }
        marks.note(&plan, colour);
        draw_plan(&mut picture, &plan, &round, seat, colour, &theme);
    }
    canvas.show(Layer::Overlay, picture);
}

pub fn draw_plan(
    picture: &mut Picture,
    plan: &Plan,
    round: &rules::Round,
    seat: Seat,
    colour: SnakeColour,
    theme: &Theme,
) {
    let size = round.map().size();
    draw_ground(picture, size, &plan.ground, PlanMark::Ground.paint(colour, theme));
    let tour = [&plan.tour[..], plan.tour.get(..1).unwrap_or_default()].concat();
    // The drawn head is still on its way from the neck.
    let neck = round.snake(seat).body().nth(1);
    let path: Vec<_> = neck.into_iter().chain(plan.path.iter().copied()).collect();
    for (mark, cells) in
        [(PlanMark::Tour, &tour), (PlanMark::Ghost, &plan.ghost), (PlanMark::Path, &path)]
    {
        draw_line(picture, size, cells, mark.width(), mark.paint(colour, theme));
    }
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
