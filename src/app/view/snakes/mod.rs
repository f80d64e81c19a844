//! Draws each snake as a few chunks of mesh, of which a step touches only the newest.

mod body_texture;
mod chunks;
mod racers;
mod skin;
#[cfg(test)]
mod tests;
mod trail;

use bevy::camera::visibility::NoFrustumCulling;
use bevy::mesh::MeshTag;
use bevy::prelude::*;

use super::{BoardArea, DrawRound, Fit, Layer, RoundShown, centre, toward};
use crate::app::play::{Human, Interpolation, Round, RoundInfo, RoundReplaced, Seated};
use crate::app::theme::{Paint, SnakeColour, Theme};
use crate::grid::Direction;
use crate::rules::{self, Contact, Seat, TwistKind};
use body_texture::{BodyTexture, Stretch};
use chunks::Chunks;
pub use racers::{DrawRacers, RacerSnake};
use skin::{Skin, SkinLayer};
use trail::Trail;

const RADIUS: f32 = 0.39;
/// Under `pass`, each snake is this much thinner than the one below it, so that both show.
const THINNING: f32 = 0.08;
/// The radii that they have to share.
const THICKEST: f32 = 0.42;
const THINNEST: f32 = 0.22;
/// Over how many steps a dead snake shrinks away while the others play on.
const SHRINKING_STEPS: f32 = 10.0;
/// With fewer pixels to a cell, a body shows no detail, so its middle is a [`BodyTexture`].
const DETAILED_FROM: f32 = 5.0;

pub fn plugin(app: &mut App) {
    let systems = (
        spawn_views.run_if(not(any_with_component::<SnakeView>)),
        update_poses,
        update_meshes,
        update_mesh_tags,
        update_materials,
    );
    app.add_plugins((skin::plugin, body_texture::plugin, racers::plugin))
        .add_systems(PostUpdate, systems.chain().in_set(DrawRound))
        .add_observer(despawn_views);
}

/// How far ahead of its interpolated place a snake's head is drawn, in cells.
///
/// Interpolation shows the head on its way to the cell where the rules already have it, so a turn
/// that looks well timed would come a cell late. A human's head is drawn a little further on.
pub fn lead(seat: Seat, info: &RoundInfo) -> f32 {
    if info.owner(seat).is_some() { 0.3 } else { 0.0 }
}

/// About where a snake's head is drawn, for what goes with it.
pub fn drawn_head(round: &Round, info: &RoundInfo, seat: Seat, fraction: f32) -> Vec2 {
    let snake = round.snake(seat);
    let (_, ahead) =
        Trail::new(round, seat, Some(snake.heading())).ends(fraction, lead(seat, info));
    centre(round.map().size(), snake.head()) + toward(snake.heading()) * ahead
}

/// The picture of the snake in one seat. Its children show its [`Chunks`].
#[derive(Component)]
#[require(Transform, Visibility, Chunks, Pose)]
struct SnakeView {
    seat: Seat,
    body: Handle<Skin>,
    markings: Handle<Skin>,
}

/// How a snake lies in this frame.
#[derive(Component, Default)]
struct Pose {
    /// The way that a human is about to go.
    intent: Option<Direction>,
    /// How much of the latest step is shown.
    fraction: f32,
    /// Places along the trail, measured from the newest.
    tail: f32,
    head: f32,
}

fn despawn_views(
    _: On<RoundReplaced>,
    views: Query<Entity, (With<SnakeView>, Without<RacerSnake>)>,
    mut commands: Commands,
) {
    views.iter().for_each(|view| commands.entity(view).despawn());
}

fn spawn_views(round: Res<Round>, mut skins: ResMut<Assets<Skin>>, mut commands: Commands) {
    for seat in round.seats() {
        let name = Name::new(format!("Snake {}", seat.index() + 1));
        commands.spawn((name, DespawnOnExit(RoundShown), SnakeView::new(seat, &mut skins)));
    }
}

fn update_poses(
    mut views: Query<(&SnakeView, &mut Pose)>,
    humans: Query<(&Seated, &Human)>,
    (round, info, interpolation): (Res<Round>, Res<RoundInfo>, Res<Interpolation>),
) {
    for (&SnakeView { seat, .. }, mut pose) in &mut views {
        let human = humans.iter().find(|(seated, _)| seated.0 == seat).map(|(_, human)| human);
        let intent = human.map(|human| human.next_turn().unwrap_or(round.snake(seat).heading()));
        let lead = if human.is_some() { lead(seat, &info) } else { 0.0 };
        let fraction = interpolation.fraction();
        let (tail, head) = Trail::new(&round, seat, intent).ends(fraction, lead);
        *pose = Pose { intent, fraction, tail, head };
    }
}

fn update_meshes(
    mut views: Query<(Entity, &SnakeView, &Pose, &mut Chunks)>,
    (round, area): (Res<Round>, Res<BoardArea>),
    mut meshes: ResMut<Assets<Mesh>>,
    mut commands: Commands,
) {
    let fit = Fit::new(round.map().size(), area.0);
    for (entity, view, pose, mut chunks) in &mut views {
        let trail = Trail::new(&round, view.seat, pose.intent);
        view.update_chunks(entity, &mut chunks, &trail, fit, &mut meshes, &mut commands);
    }
}

fn update_mesh_tags(poses: Query<&Pose>, mut chunks: Query<(&ChildOf, &mut MeshTag)>) {
    for (view, mut tag) in &mut chunks {
        if let Ok(pose) = poses.get(view.parent()) {
            *tag = skin::fractions(pose.tail, pose.head);
        }
    }
}

fn update_materials(
    views: Query<(&SnakeView, &Pose, &Chunks)>,
    (round, theme): (Res<Round>, Res<Theme>),
    mut skins: ResMut<Assets<Skin>>,
    mut texture: ResMut<BodyTexture>,
) {
    let update = |(view, pose, chunks): (&SnakeView, _, _)| {
        let colour = theme.seat_colours.of(view.seat);
        view.update_skins(&round, pose, chunks, colour, &theme, &mut skins)
    };
    texture.set_if_neq(BodyTexture(views.iter().filter_map(update).collect()));
}

impl SnakeView {
    fn new(seat: Seat, skins: &mut Assets<Skin>) -> Self {
        let [body, markings] = [SkinLayer::Body, SkinLayer::Markings]
            .map(|layer| skins.add(Skin { layer, ..default() }));
        Self { seat, body, markings }
    }

    /// Brings the meshes up to date, as children of `entity`.
    fn update_chunks(
        &self,
        entity: Entity,
        chunks: &mut Chunks,
        trail: &Trail,
        fit: Fit,
        meshes: &mut Assets<Mesh>,
        commands: &mut Commands,
    ) {
        let spawn = |mesh: &Handle<Mesh>, commands: &mut Commands| {
            [(Layer::Bodies, &self.body), (Layer::Markings, &self.markings)].map(|(layer, skin)| {
                let mut transform = layer.transform();
                transform.translation.z += self.seat.index() as f32 / Seat::MAX as f32;
                let look = (Mesh2d(mesh.clone()), MeshMaterial2d(skin.clone()), MeshTag::default());
                let name = Name::new(format!("{layer:?} chunk"));
                commands.spawn((name, look, transform, NoFrustumCulling, ChildOf(entity))).id()
            })
        };
        let gap = if fit.cell < DETAILED_FROM { chunks::middle(trail) } else { 0..0 };
        chunks.update(trail, gap, meshes, commands, spawn);
    }

    /// Brings the materials up to date, and gives the stretch that is left to a texture.
    fn update_skins(
        &self,
        round: &rules::Round,
        pose: &Pose,
        chunks: &Chunks,
        colour: SnakeColour,
        theme: &Theme,
        skins: &mut Assets<Skin>,
    ) -> Option<Stretch> {
        let (seat, snake) = (self.seat, round.snake(self.seat));
        let (radius, fade) = radius_and_fade(round, seat, pose.fraction);
        let faded = |paint: Paint| paint.toward(theme.floor[0], fade).linear();
        let newest = Trail::new(round, seat, None).newest() as u32;
        let style = |kind, bit| if round.rules().twists.has(kind) { bit } else { 0 };
        let body = Skin {
            front: faded(theme.body(colour)),
            back: faded(theme.body(colour).toward(theme.floor[0], 0.3)),
            gaze: toward(pose.intent.filter(|_| snake.is_alive()).unwrap_or(snake.heading())),
            // With the head behind the tail, no run is drawn.
            tail: if radius > 0.0 { pose.tail.floor() } else { f32::MAX },
            head: pose.head.floor(),
            newest,
            radius,
            pattern: colour.index() as u32,
            dead: (!snake.is_alive()).into(),
            style: style(TwistKind::GAPS, Skin::GAPS) | style(TwistKind::TRAILS, Skin::TRAIL),
            solid_parity: (newest & 1) ^ u32::from(snake.is_gap(2)),
            layer: SkinLayer::Body,
        };
        let back = body.back;
        let markings =
            Skin { front: faded(theme.markings(colour)), layer: SkinLayer::Markings, ..body };
        for (handle, skin) in [(&self.body, body), (&self.markings, markings)] {
            if skins.get(handle) != Some(&skin) {
                skins.insert(handle, skin).expect("the view holds the handle");
            }
        }
        let places = chunks.gap().filter(|_| radius > 0.0)?;
        Some(Stretch { seat, places, fresh_starts: snake.fresh_starts(), colour: back.into() })
    }
}

/// A snake's radius, and how far it has faded into the floor.
fn radius_and_fade(round: &rules::Round, seat: Seat, fraction: f32) -> (f32, f32) {
    let others = (round.snakes().len() - 1) as f32;
    let radius = match round.rules().contact {
        Contact::Pass if others > 0.0 => {
            THICKEST - THINNING.min((THICKEST - THINNEST) / others) * seat.index() as f32
        }
        _ => RADIUS,
    };
    match round.snake(seat).death() {
        None if round.shielded().contains(seat) => (radius, 0.45),
        None => (radius, 0.0),
        Some(death) if round.outcome().is_some() && death.step == round.steps() => (radius, 0.45),
        // Its cells are free at once, so it must not look like something to steer round.
        Some(death) => {
            let shrunk = ((round.steps() - death.step) as f32 + fraction) / SHRINKING_STEPS;
            (radius * (1.0 - shrunk).max(0.0), 0.7)
        }
    }
}
