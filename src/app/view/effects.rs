//! Short bursts for what happens in a round, and a mark on what a snake hit.

use std::f32::consts::TAU;
use std::time::Duration;

use bevy::prelude::*;

use super::shapes::{Canvas, Picture, Shape};
use super::{Cue, DrawRound, Layer, ReleaseCues, centre, toward};
use crate::app::play::{Round, RoundInfo, RoundReplaced};
use crate::app::records::RoundScored;
use crate::app::settings::Settings;
use crate::app::theme::{Paint, Theme};
use crate::app::waking::KeepAwake;
use crate::rules::{self, Event, Role, Seat, Snake};

const MOST_BURSTS: usize = 48;
const FIREWORKS: u32 = 12;
/// Turning by this, in radians, spreads points evenly with no random generator.
const GOLDEN_ANGLE: f32 = 2.4;
/// For how many steps the mark of a death stays while others play on.
const MARKED_STEPS: u64 = 12;
const SHAKE: Duration = Duration::from_millis(260);

pub fn plugin(app: &mut App) {
    app.init_resource::<Effects>()
        .init_resource::<Shake>()
        .add_systems(Update, (start_bursts, shake).chain().after(ReleaseCues))
        .add_systems(PostUpdate, draw_effects.in_set(DrawRound))
        .add_observer(start_fireworks)
        .add_observer(|_: On<RoundReplaced>, mut effects: ResMut<Effects>| *effects = default());
}

/// How far the camera is moved aside, in cells.
#[derive(Resource, Default)]
pub struct Shake(pub Vec2);

#[derive(Resource, Default)]
struct Effects {
    bursts: Vec<Burst>,
    shake_began: Option<Duration>,
}

/// A ring that widens and fades, with sparks flying ahead of it.
pub struct Burst {
    at: Vec2,
    paint: Paint,
    radius: f32,
    sparks: u32,
    began: Duration,
    lasts: Duration,
}

impl Burst {
    pub fn of_apple(at: Vec2, theme: &Theme, began: Duration) -> Self {
        let lasts = Duration::from_millis(380);
        Self { at, paint: theme.food, radius: 1.2, sparks: 8, began, lasts }
    }

    pub fn of_death(at: Vec2, paint: Paint, began: Duration) -> Self {
        Self { at, paint, radius: 2.6, sparks: 14, began, lasts: Duration::from_millis(650) }
    }

    pub fn is_over(&self, now: Duration) -> bool {
        now >= self.began + self.lasts
    }

    pub fn draw(&self, picture: &mut Picture, now: Duration) {
        let Some(age) = now.checked_sub(self.began).map(|age| age.div_duration_f32(self.lasts))
        else {
            return;
        };
        let (reach, left) =
            (self.radius * 0.45.lerp(1.0, EaseFunction::CubicOut.sample_clamped(age)), 1.0 - age);
        picture.add(
            Shape::disc(self.at, reach * 0.75).hollow(self.radius * 0.1 * left + 0.001),
            self.paint.faded(left * 0.7),
        );
        for spark in 0..self.sparks {
            let way = Vec2::from_angle(spark as f32 * TAU / self.sparks as f32 + self.at.x);
            let reach = if spark % 2 == 0 { reach } else { reach * 0.8 };
            picture.add(Shape::disc(self.at + way * reach, self.radius * 0.08 * left), self.paint);
        }
    }
}

/// Where a dead snake's nose met what killed it.
pub fn point_of_impact(round: &rules::Round, snake: &Snake) -> Vec2 {
    let size = round.map().size();
    let ahead = centre(size, snake.head()) + toward(snake.heading());
    match snake.death().and_then(|death| death.cell) {
        Some(cell) => centre(size, cell),
        None => ahead - toward(snake.heading()) * 0.3,
    }
}

pub fn draw_death_mark(picture: &mut Picture, at: Vec2, theme: &Theme) {
    picture.add(Shape::disc(at, 0.42), theme.backdrop);
    picture.add(Shape::disc(at, 0.42).hollow(0.08), theme.danger);
    for arm in [Vec2::new(0.15, 0.15), Vec2::new(0.15, -0.15)] {
        picture.add(Shape::stroke(at - arm, at + arm, 0.11), theme.danger);
    }
}

fn start_bursts(
    mut cues: MessageReader<Cue>,
    info: Res<RoundInfo>,
    (round, theme, settings): (Res<Round>, Res<Theme>, Res<Settings>),
    time: Res<Time<Real>>,
    mut effects: ResMut<Effects>,
) {
    let (size, began) = (round.map().size(), time.elapsed());
    let burst = |at, paint, radius, sparks, ms| Burst {
        at,
        paint,
        radius,
        sparks,
        began,
        lasts: Duration::from_millis(ms),
    };
    for cue in cues.read().filter(|_| !settings.reduced_motion) {
        let Effects { bursts, shake_began } = &mut *effects;
        let mut add = |cell, paint, radius, sparks, ms| {
            bursts.push(burst(centre(size, cell), paint, radius, sparks, ms));
        };
        match cue.0 {
            Event::Ate { cell, item, .. } if item.role == Role::Apple => {
                bursts.push(Burst::of_apple(centre(size, cell), &theme, began));
            }
            Event::Ate { cell, item, .. } => add(cell, theme.item(item), 2.2, 14, 520),
            Event::Placed { cell, item } if item.role == Role::Prize => {
                add(cell, theme.item(item), 3.0, 0, 520);
            }
            Event::Removed { cell, item } if item.role != Role::Apple => {
                add(cell, theme.item(item), 0.8, 6, 300);
            }
            Event::UsedPortal { seat, entrance: from, exit: to }
            | Event::Warped { seat, from, to } => {
                [from, to].into_iter().for_each(|cell| add(cell, theme.snake(seat), 1.9, 0, 420));
            }
            Event::Flipped { seat } | Event::CameBack { seat } => {
                for (radius, ms) in [(1.6, 400), (2.8, 560)] {
                    add(round.snake(seat).head(), theme.snake(seat), radius, 0, ms);
                }
            }
            Event::Cut { seat, cell } => add(cell, theme.snake(seat), 0.9, 6, 520),
            Event::CrossedGap { seat } => add(round.snake(seat).head(), theme.text, 1.1, 0, 260),
            Event::TrailTurned { seat } => {
                let corner = round.snake(seat).body().nth(1);
                corner.into_iter().for_each(|cell| add(cell, theme.snake(seat), 0.9, 6, 260));
            }
            Event::Split { seat } => add(round.snake(seat).head(), theme.accent, 2.4, 10, 520),
            Event::WallAdded { cell } if !round.events().contains(&Event::RingClosed) => {
                add(cell, theme.wall, 2.0, 8, 480);
            }
            Event::RingClosed => *shake_began = Some(began),
            Event::Died { seat } => {
                let at = point_of_impact(&round, round.snake(seat));
                bursts.push(Burst::of_death(at, theme.snake(seat), began));
                // Shaking would disturb a human who is still playing.
                let is_steered = info.humans().any(|(seat, _)| round.living().contains(seat));
                *shake_began = (!is_steered).then_some(began);
            }
            _ => {}
        }
    }
    let surplus = effects.bursts.len().saturating_sub(MOST_BURSTS);
    effects.bursts.drain(..surplus);
}

fn start_fireworks(
    scored: On<RoundScored>,
    (round, theme, settings): (Res<Round>, Res<Theme>, Res<Settings>),
    time: Res<Time<Real>>,
    mut effects: ResMut<Effects>,
) {
    if settings.reduced_motion || !scored.is_celebrated() {
        return;
    }
    let size = round.map().size();
    let half = Vec2::new(size.width() as f32 - 1.0, 1.0 - size.height() as f32) / 2.0;
    for (index, seat) in (0..FIREWORKS).zip(Seat::all().cycle().skip(1)) {
        let at = half
            + half * Vec2::from_angle(index as f32 * GOLDEN_ANGLE) * (0.35 + 0.04 * index as f32);
        let began = time.elapsed() + Duration::from_millis(300 + 110 * u64::from(index));
        let (paint, radius) = (theme.snake(seat), half.length() * 0.25);
        effects.bursts.push(Burst {
            at,
            paint,
            radius,
            sparks: 12,
            began,
            lasts: Duration::from_millis(800),
        });
    }
}

fn shake(
    effects: Res<Effects>,
    round: Res<Round>,
    time: Res<Time<Real>>,
    mut shake: ResMut<Shake>,
) {
    let age = effects
        .shake_began
        .map_or(1.0, |shake_began| (time.elapsed() - shake_began).div_duration_f32(SHAKE).min(1.0));
    shake.0 =
        Vec2::from_angle(age * 25.0) * (1.0 - age) * round.map().size().height() as f32 * 0.008;
}

fn draw_effects(
    mut effects: ResMut<Effects>,
    (round, theme): (Res<Round>, Res<Theme>),
    time: Res<Time<Real>>,
    mut awake: ResMut<KeepAwake>,
    mut canvas: Canvas,
) {
    let now = time.elapsed();
    effects.bursts.retain(|burst| !burst.is_over(now));
    let fresh = |snake: &&Snake| {
        snake.death().is_some_and(|death| death.step + MARKED_STEPS > round.steps())
    };
    let marks: Vec<_> =
        round.snakes().iter().filter(fresh).map(|snake| point_of_impact(&round, snake)).collect();
    let mut picture = Picture::default();
    marks.into_iter().for_each(|at| draw_death_mark(&mut picture, at, &theme));
    for burst in &effects.bursts {
        burst.draw(&mut picture, now);
        awake.for_a_moment();
    }
    canvas.show(Layer::Effects, picture);
}
