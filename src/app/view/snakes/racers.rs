//! Draws the snakes of a race, each from its own round.

use bevy::prelude::*;

use super::body_texture::{self, Stretch};
use super::chunks::Chunks;
use super::skin::Skin;
use super::trail::Trail;
use super::{Pose, SnakeView, update_mesh_tags};
use crate::app::race::LiveRace;
use crate::app::theme::{SnakeColour, Theme};
use crate::app::view::board_image::BoardImages;
use crate::app::view::{DrawRace, LaneAreas};
use crate::rules::Seat;

pub fn plugin(app: &mut App) {
    let systems = (add_views, update_views, update_textures, update_mesh_tags);
    app.add_systems(PostUpdate, systems.chain().in_set(DrawRacers).in_set(DrawRace));
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct DrawRacers;

/// The snake of one lane. It is drawn wherever its parent is.
#[derive(Component)]
#[require(Transform, Visibility)]
pub struct RacerSnake {
    lane: usize,
    /// The part that is too small for meshes.
    middle: Option<Stretch>,
    /// The part that is drawn as a texture, and the entity that shows it.
    texture: Option<(Stretch, Entity)>,
}

impl RacerSnake {
    pub fn new(lane: usize) -> Self {
        Self { lane, middle: None, texture: None }
    }
}

fn add_views(
    new: Query<Entity, (With<RacerSnake>, Without<SnakeView>)>,
    mut skins: ResMut<Assets<Skin>>,
    mut commands: Commands,
) {
    for snake in &new {
        commands.entity(snake).insert(SnakeView::new(Seat::FIRST, &mut skins));
    }
}

fn update_views(
    mut views: Query<(Entity, &mut RacerSnake, &SnakeView, &mut Pose, &mut Chunks)>,
    (race, areas, theme): (Res<LiveRace>, Res<LaneAreas>, Res<Theme>),
    (mut meshes, mut skins): (ResMut<Assets<Mesh>>, ResMut<Assets<Skin>>),
    mut commands: Commands,
) {
    for (entity, mut snake, view, mut pose, mut chunks) in &mut views {
        let (racer, colour) = (&race.racers()[snake.lane], SnakeColour::ALL[snake.lane]);
        let (round, fraction) = (racer.round(), race.fraction(racer));
        let trail = Trail::new(round, Seat::FIRST, None);
        let (tail, head) = trail.ends(fraction, 0.0);
        *pose = Pose { intent: None, fraction, tail, head };
        let fit = areas.fit(snake.lane, round.map().size());
        view.update_chunks(entity, &mut chunks, &trail, fit, &mut meshes, &mut commands);
        snake.middle = view.update_skins(round, &pose, &chunks, colour, &theme, &mut skins);
    }
}

fn update_textures(
    mut snakes: Query<(Entity, &mut RacerSnake)>,
    race: Res<LiveRace>,
    mut images: BoardImages,
    mut commands: Commands,
) {
    for (entity, mut snake) in &mut snakes {
        if snake.middle.as_ref() == snake.texture.as_ref().map(|(drawn, _)| drawn) {
            continue;
        }
        if let Some((_, old)) = snake.texture.take() {
            commands.entity(old).despawn();
        }
        if let Some(middle) = snake.middle.clone() {
            let round = race.racers()[snake.lane].round();
            let image = body_texture::bundle(round, std::slice::from_ref(&middle), &mut images);
            snake.texture = Some((middle, commands.spawn((image, ChildOf(entity))).id()));
        }
    }
}
