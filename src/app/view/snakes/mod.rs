//! Draws each snake as a few chunks of mesh, of which a step touches only the newest.

mod skin;
#[cfg(test)]
mod tests;
mod trail;

use std::collections::VecDeque;

use bevy::camera::visibility::NoFrustumCulling;
use bevy::prelude::*;

use super::{BoardArea, Draw, Fit, Layer, toward};
use crate::app::play::{Clock, Human, Round, RoundReplaced, Seated, Terms};
use crate::app::theme::{Paint, Theme};
use crate::grid::Direction;
use crate::rules::{Contact, Seat, Segment};
use skin::{Coat, Skin};
use trail::Trail;

/// Places along the trail in one mesh.
const CHUNK: u64 = 1024;
const RADIUS: f32 = 0.39;
/// Under `pass`, the snake on top is this much thinner than the one at the bottom.
const THINNING: f32 = 0.07;
/// Over how many steps a dead snake withers while the others play on.
const WITHERING_STEPS: f32 = 10.0;
/// With fewer pixels to a cell, markings would be specks, and only the face is drawn.
const MARKED_FROM: f32 = 5.0;

pub fn plugin(app: &mut App) {
    app.add_plugins(skin::plugin)
        .add_systems(PostUpdate, draw_snakes.in_set(Draw))
        .add_observer(respawn);
}

/// How far ahead of the plain glide a snake's head is drawn, in cells.
///
/// The plain glide shows the head on its way to the cell where the rules already have it, so a
/// turn that looks well timed would come a cell late. A human's head leans into the next move.
pub fn lead(seat: Seat, terms: &Terms) -> f32 {
    if terms.owner(seat).is_some() { 0.3 } else { 0.0 }
}

/// The picture of the snake in one seat. Its chunks are its children.
#[derive(Component)]
#[require(Transform, Visibility)]
struct SnakeView {
    seat: Seat,
    /// The body's material, and the markings'.
    skins: [Handle<Skin>; 2],
    chunks: VecDeque<Chunk>,
    /// The newest place and the coming move, as of the last change to the meshes.
    laid: Option<(u64, Option<Segment>)>,
    marked: bool,
}

struct Chunk {
    number: u64,
    mesh: Handle<Mesh>,
    coats: [Entity; 2],
}

fn respawn(
    _: On<RoundReplaced>,
    round: Res<Round>,
    mut old: Query<(Entity, &mut SnakeView)>,
    mut skins: ResMut<Assets<Skin>>,
    mut commands: Commands,
) {
    old.iter_mut().for_each(|(view, _)| commands.entity(view).despawn());
    for seat in round.seats() {
        let skins = [Coat::Body, Coat::Markings].map(|coat| skins.add(Skin { coat, ..default() }));
        commands.spawn((
            Layer::Bodies,
            SnakeView { seat, skins, chunks: VecDeque::new(), laid: None, marked: true },
        ));
    }
}

fn draw_snakes(
    mut views: Query<(Entity, &mut SnakeView)>,
    humans: Query<(&Seated, &Human)>,
    (round, terms, clock): (Res<Round>, Res<Terms>, Res<Clock>),
    (theme, area): (Res<Theme>, Res<BoardArea>),
    (mut meshes, mut skins): (ResMut<Assets<Mesh>>, ResMut<Assets<Skin>>),
    mut commands: Commands,
) {
    let marked = Fit::new(round.map().size(), area.0).cell >= MARKED_FROM;
    for (entity, mut view) in &mut views {
        let (seat, snake) = (view.seat, round.snake(view.seat));
        let human = humans.iter().find(|(seated, _)| seated.0 == seat).map(|(_, human)| human);
        let intent = human.map(|human| human.next_turn().unwrap_or(snake.heading()));
        let trail = Trail::new(&round, seat, intent);
        view.lay(&trail, marked, &mut meshes, &mut commands.entity(entity));

        let lead = if human.is_some() { lead(seat, &terms) } else { 0.0 };
        let gaze = intent.filter(|_| snake.is_alive()).unwrap_or(snake.heading());
        for (handle, skin) in
            view.skins.iter().zip(dress(&round, seat, &trail, (clock.glide(), lead), gaze, &theme))
        {
            if skins.get(handle) != Some(&skin) {
                skins.insert(handle, skin).expect("the view holds the handle");
            }
        }
    }
}

/// The two coats of a snake in this frame.
fn dress(
    round: &Round,
    seat: Seat,
    trail: &Trail,
    (glide, lead): (f32, f32),
    gaze: Direction,
    theme: &Theme,
) -> [Skin; 2] {
    let snake = round.snake(seat);
    let (tail, head) = trail.ends(glide, lead);
    let height = seat.index() as f32 / (round.snakes().len() - 1).max(1) as f32;
    let mut radius =
        if round.rules().contact == Contact::Pass { RADIUS - THINNING * height } else { RADIUS };
    let mut pallor = 0.0;
    if let Some(death) = snake.death() {
        pallor = 0.45;
        if round.outcome().is_none() || death.step < round.steps() {
            // Its cells are free at once, so it must not look like something to steer round.
            pallor = 0.7;
            radius *=
                (1.0 - ((round.steps() - death.step) as f32 + glide) / WITHERING_STEPS).max(0.0);
        }
    }
    let pale = |paint: Paint| paint.toward(theme.floor[0], pallor).linear();
    let body = Skin {
        front: pale(theme.snake(seat)),
        back: pale(theme.snake(seat).toward(theme.floor[0], 0.3)),
        gaze: toward(gaze),
        // With the head behind the tail, no run is drawn.
        tail: if radius > 0.0 { tail } else { f32::MAX },
        head,
        newest: trail.newest() as u32,
        radius,
        pattern: seat.index() as u32,
        dead: (!snake.is_alive()).into(),
        coat: Coat::Body,
    };
    let markings = Skin { front: pale(theme.markings(seat)), coat: Coat::Markings, ..body };
    [body, markings]
}

impl SnakeView {
    /// Drops the chunks that the tail has left, and builds those that the head has added to.
    fn lay(
        &mut self,
        trail: &Trail,
        marked: bool,
        meshes: &mut Assets<Mesh>,
        view: &mut EntityCommands,
    ) {
        let now = (trail.newest(), trail.coming());
        if self.laid == Some(now) && self.marked == marked {
            return;
        }
        let first = trail.oldest() / CHUNK;
        let last = (trail.newest() + u64::from(trail.coming().is_some())) / CHUNK;
        for chunk in self.chunks.iter().filter(|chunk| !(first..=last).contains(&chunk.number)) {
            chunk.coats.iter().for_each(|&coat| view.commands().entity(coat).despawn());
        }
        self.chunks.retain(|chunk| (first..=last).contains(&chunk.number));

        let unchanged = self.laid.replace(now).map_or(0, |(newest, _)| newest / CHUNK);
        for number in unchanged.max(first)..=last {
            let mesh = skin::mesh(&trail.runs(number * CHUNK..=(number + 1) * CHUNK - 1));
            match self.chunks.iter().rfind(|chunk| chunk.number == number) {
                Some(chunk) => {
                    meshes.insert(&chunk.mesh, mesh).expect("the chunk holds the handle")
                }
                None => self.add_chunk(number, meshes.add(mesh), view),
            }
        }
        // Only the face is left on a fine board, and that is in one of the last two chunks.
        let recheck = if self.marked == marked {
            self.chunks.len().min((last - unchanged.min(last)) as usize + 3)
        } else {
            self.chunks.len()
        };
        for chunk in self.chunks.iter().rev().take(recheck) {
            let shown = marked || chunk.number + 1 >= last;
            view.commands().entity(chunk.coats[1]).insert(if shown {
                Visibility::Inherited
            } else {
                Visibility::Hidden
            });
        }
        self.marked = marked;
    }

    fn add_chunk(&mut self, number: u64, mesh: Handle<Mesh>, view: &mut EntityCommands) {
        let parent = view.id();
        let coats = [(Layer::Bodies, &self.skins[0]), (Layer::Markings, &self.skins[1])].map(
            |(layer, skin)| {
                let mut transform = layer.transform();
                transform.translation.z += self.seat.index() as f32 / Seat::MAX as f32;
                let coat = (
                    Mesh2d(mesh.clone()),
                    MeshMaterial2d(skin.clone()),
                    transform,
                    NoFrustumCulling,
                    ChildOf(parent),
                );
                view.commands().spawn(coat).id()
            },
        );
        self.chunks.push_back(Chunk { number, mesh, coats });
    }
}
