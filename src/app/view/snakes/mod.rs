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
/// Under `pass`, each snake is this much thinner than the one below it, so that both show.
const THINNING: f32 = 0.08;
/// The radii that they have to share.
const THICKEST: f32 = 0.42;
const THINNEST: f32 = 0.22;
/// Over how many steps a dead snake withers while the others play on.
const WITHERING_STEPS: f32 = 10.0;
/// With fewer pixels to a cell, a body has no detail to show, and goes into the [`Carpet`].
const DETAILED_FROM: f32 = 5.0;

pub fn plugin(app: &mut App) {
    app.add_plugins((skin::plugin, carpet::plugin))
        .add_systems(PostUpdate, (pose, lay_chunks, glide, dress).chain().in_set(Draw))
        .add_observer(respawn);
}

/// How far ahead of the plain glide a snake's head is drawn, in cells.
///
/// The plain glide shows the head on its way to the cell where the rules already have it, so a
/// turn that looks well timed would come a cell late. A human's head leans into the next move.
pub fn lead(seat: Seat, terms: &Terms) -> f32 {
    if terms.owner(seat).is_some() { 0.3 } else { 0.0 }
}

/// The picture of the snake in one seat. Its children show its [`Chunks`].
#[derive(Component)]
#[require(Transform, Visibility, Chunks, Pose)]
struct SnakeView {
    seat: Seat,
    /// The body's material, and the markings'.
    skins: [Handle<Skin>; 2],
}

/// How a snake lies in this frame.
#[derive(Component, Default)]
struct Pose {
    /// The way that a human is about to go.
    intent: Option<Direction>,
    /// Places along the trail, measured from the newest.
    tail: f32,
    head: f32,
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
        commands.spawn((Layer::Bodies, SnakeView { seat, skins }));
    }
}

fn pose(
    mut views: Query<(&SnakeView, &mut Pose)>,
    humans: Query<(&Seated, &Human)>,
    (round, terms, clock): (Res<Round>, Res<Terms>, Res<Clock>),
) {
    for (&SnakeView { seat, .. }, mut pose) in &mut views {
        let human = humans.iter().find(|(seated, _)| seated.0 == seat).map(|(_, human)| human);
        let intent = human.map(|human| human.next_turn().unwrap_or(round.snake(seat).heading()));
        let lead = if human.is_some() { lead(seat, &terms) } else { 0.0 };
        let (tail, head) = Trail::new(&round, seat, intent).ends(clock.glide(), lead);
        *pose = Pose { intent, tail, head };
    }
}

fn lay_chunks(
    mut views: Query<(Entity, &SnakeView, &Pose, &mut Chunks)>,
    (round, area): (Res<Round>, Res<BoardArea>),
    mut meshes: ResMut<Assets<Mesh>>,
    mut commands: Commands,
) {
    let is_fine = Fit::new(round.map().size(), area.0).cell < DETAILED_FROM;
    for (entity, view, pose, mut chunks) in &mut views {
        let trail = Trail::new(&round, view.seat, pose.intent);
        let spawn = |mesh: &Handle<Mesh>, commands: &mut Commands| {
            [(Layer::Bodies, &view.skins[0]), (Layer::Markings, &view.skins[1])].map(
                |(layer, skin)| {
                    let mut transform = layer.transform();
                    transform.translation.z += view.seat.index() as f32 / Seat::MAX as f32;
                    let look = (Mesh2d(mesh.clone()), MeshMaterial2d(skin.clone()), MeshTag(0));
                    commands.spawn((look, transform, NoFrustumCulling, ChildOf(entity))).id()
                },
            )
        };
        let gap = if is_fine { chunks::middle(&trail) } else { 0..0 };
        chunks.lay(&trail, gap, &mut meshes, &mut commands, spawn);
    }
}

fn glide(poses: Query<&Pose>, mut coats: Query<(&ChildOf, &mut MeshTag)>) {
    for (view, mut tag) in &mut coats {
        if let Ok(pose) = poses.get(view.parent()) {
            *tag = skin::fractions(pose.tail, pose.head);
        }
    }
}

fn dress(
    views: Query<(&SnakeView, &Pose, &Chunks)>,
    (round, clock, theme): (Res<Round>, Res<Clock>, Res<Theme>),
    mut skins: ResMut<Assets<Skin>>,
    mut carpet: ResMut<Carpet>,
) {
    let mut strands = Vec::new();
    for (&SnakeView { seat, skins: ref handles }, pose, chunks) in &views {
        let snake = round.snake(seat);
        let (radius, pallor) = condition(&round, seat, clock.glide());
        let pale = |paint: Paint| paint.toward(theme.floor[0], pallor).linear();
        let body = Skin {
            front: pale(theme.snake(seat)),
            back: pale(theme.snake(seat).toward(theme.floor[0], 0.3)),
            gaze: toward(pose.intent.filter(|_| snake.is_alive()).unwrap_or(snake.heading())),
            // With the head behind the tail, no run is drawn.
            tail: if radius > 0.0 { pose.tail.floor() } else { f32::MAX },
            head: pose.head.floor(),
            newest: Trail::new(&round, seat, None).newest() as u32,
            radius,
            pattern: seat.index() as u32,
            dead: (!snake.is_alive()).into(),
            coat: Coat::Body,
        };
        let gap = chunks.gap().filter(|_| radius > 0.0);
        strands.extend(gap.map(|places| Strand { seat, places, colour: body.back.into() }));
        let markings = Skin { front: pale(theme.markings(seat)), coat: Coat::Markings, ..body };
        for (handle, skin) in handles.iter().zip([body, markings]) {
            if skins.get(handle) != Some(&skin) {
                skins.insert(handle, skin).expect("the view holds the handle");
            }
        }
    }
    carpet.set_if_neq(Carpet(strands));
}

/// A snake's radius, and how far it has faded into the floor.
fn condition(round: &Round, seat: Seat, glide: f32) -> (f32, f32) {
    let others = (round.snakes().len() - 1) as f32;
    let radius = match round.rules().contact {
        Contact::Pass if others > 0.0 => {
            THICKEST - THINNING.min((THICKEST - THINNEST) / others) * seat.index() as f32
        }
        _ => RADIUS,
    };
    match round.snake(seat).death() {
        None => (radius, 0.0),
        Some(death) if round.outcome().is_some() && death.step == round.steps() => (radius, 0.45),
        // Its cells are free at once, so it must not look like something to steer round.
        Some(death) => {
            let withered = ((round.steps() - death.step) as f32 + glide) / WITHERING_STEPS;
            (radius * (1.0 - withered).max(0.0), 0.7)
        }
    }
}
