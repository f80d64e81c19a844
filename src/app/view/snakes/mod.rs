//! Draws each snake as a few chunks of mesh, of which a step touches only the newest.

mod carpet;
mod chunks;
mod skin;
#[cfg(test)]
mod tests;
mod trail;

use bevy::camera::visibility::NoFrustumCulling;
use bevy::mesh::MeshTag;
use bevy::prelude::*;

use super::{BoardArea, Draw, Fit, Layer, toward};
use crate::app::play::{Clock, Human, Round, RoundReplaced, Seated, Terms};
use crate::app::theme::{Paint, Theme};
use crate::grid::Direction;
use crate::rules::{Contact, Seat};
use carpet::{Carpet, Strand};
use chunks::Chunks;
use skin::{Coat, Skin};
use trail::Trail;

const RADIUS: f32 = 0.39;
/// Under `pass`, the snake on top is this much thinner than the one at the bottom.
const THINNING: f32 = 0.07;
/// Over how many steps a dead snake withers while the others play on.
const WITHERING_STEPS: f32 = 10.0;
/// With fewer pixels to a cell, a body has no detail to show, and goes into the [`Carpet`].
const DETAILED_FROM: f32 = 5.0;

pub fn plugin(app: &mut App) {
    app.add_plugins((skin::plugin, carpet::plugin))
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
    chunks: Chunks,
}

fn respawn(
    _: On<RoundReplaced>,
    round: Res<Round>,
    old: Query<Entity, With<SnakeView>>,
    mut skins: ResMut<Assets<Skin>>,
    mut commands: Commands,
) {
    old.iter().for_each(|view| commands.entity(view).despawn());
    for seat in round.seats() {
        let skins = [Coat::Body, Coat::Markings].map(|coat| skins.add(Skin { coat, ..default() }));
        commands.spawn((Layer::Bodies, SnakeView { seat, skins, chunks: default() }));
    }
}

fn draw_snakes(
    mut views: Query<(Entity, &mut SnakeView)>,
    (humans, mut tags): (Query<(&Seated, &Human)>, Query<(&ChildOf, &mut MeshTag)>),
    (round, terms, clock): (Res<Round>, Res<Terms>, Res<Clock>),
    (theme, area, mut carpet): (Res<Theme>, Res<BoardArea>, ResMut<Carpet>),
    (mut meshes, mut skins): (ResMut<Assets<Mesh>>, ResMut<Assets<Skin>>),
    mut commands: Commands,
) {
    let is_fine = Fit::new(round.map().size(), area.0).cell < DETAILED_FROM;
    let mut strands = Vec::new();
    for (entity, view) in &mut views {
        let SnakeView { seat, skins: ref handles, ref mut chunks } = *view.into_inner();
        let human = humans.iter().find(|(seated, _)| seated.0 == seat).map(|(_, human)| human);
        let snake = round.snake(seat);
        let intent = human.map(|human| human.next_turn().unwrap_or(snake.heading()));
        let trail = Trail::new(&round, seat, intent);
        let lead = if human.is_some() { lead(seat, &terms) } else { 0.0 };
        let gaze = intent.filter(|_| snake.is_alive()).unwrap_or(snake.heading());
        let (tail, head) = trail.ends(clock.glide(), lead);
        let coats =
            dress(&round, seat, &trail, (tail.floor(), head.floor()), clock.glide(), gaze, &theme);
        let tag = skin::fractions(tail, head);
        tags.iter_mut()
            .filter(|(view, _)| view.parent() == entity)
            .for_each(|(_, mut old)| *old = tag.clone());

        let woven = if is_fine { chunks::middle(&trail) } else { 0..0 };
        let spawn = |mesh: &Handle<Mesh>, commands: &mut Commands| {
            [(Layer::Bodies, &handles[0]), (Layer::Markings, &handles[1])].map(|(layer, skin)| {
                let mut transform = layer.transform();
                transform.translation.z += seat.index() as f32 / Seat::MAX as f32;
                let look = (Mesh2d(mesh.clone()), MeshMaterial2d(skin.clone()), NoFrustumCulling);
                commands.spawn((look, tag.clone(), transform, ChildOf(entity))).id()
            })
        };
        chunks.lay(&trail, woven.clone(), &mut meshes, &mut commands, spawn);
        if !woven.is_empty() && coats[0].radius > 0.0 {
            strands.push(Strand { seat, places: woven, colour: coats[0].back.into() });
        }
        for (handle, skin) in handles.iter().zip(coats) {
            if skins.get(handle) != Some(&skin) {
                skins.insert(handle, skin).expect("the view holds the handle");
            }
        }
    }
    carpet.set_if_neq(Carpet(strands));
}

/// The two coats of a snake in this frame.
fn dress(
    round: &Round,
    seat: Seat,
    trail: &Trail,
    (tail, head): (f32, f32),
    glide: f32,
    gaze: Direction,
    theme: &Theme,
) -> [Skin; 2] {
    let snake = round.snake(seat);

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
