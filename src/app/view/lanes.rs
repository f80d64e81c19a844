//! The boards of a race. Each lane is an entity, whose children are the layers of the usual board.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use bevy::camera::visibility::NoFrustumCulling;
use bevy::prelude::*;

use super::art::Pen;
use super::board::{self, FloorMaterial};
use super::camera::LaneAreas;
use super::cues::ARRIVAL;
use super::effects::{Burst, draw_death_mark, point_of_impact};
use super::items::draw_halo;
use super::overlay::{OverlayMarks, draw_plan};
use super::shapes::{Picture, ShapeMaterial};
use super::snakes::{DrawRacers, RacerSnake};
use super::{DrawRace, Layer, centre, portals};
use crate::app::race::{LiveRace, RaceReplaced};
use crate::app::settings::Settings;
use crate::app::state::Screen;
use crate::app::theme::{SnakeColour, Theme};
use crate::app::waking::KeepAwake;
use crate::race::Racer;
use crate::rules::{Item, Seat};

/// The layers that change during a race.
const LAYERS: [Layer; 6] =
    [Layer::Links, Layer::Overlay, Layer::Items, Layer::Portals, Layer::Signs, Layer::Effects];
/// Flat out, a frame holds many meals. Only one in its last few steps gets a burst.
const LAST_STEPS: u64 = 4;
/// In pixels. Where cells are smaller than this, a short snake is lost without a ring round its head.
const RINGED_BELOW: f32 = 2.5;
const RING_RADIUS: f32 = 6.0;

pub fn plugin(app: &mut App) {
    let systems = (
        despawn_lanes.run_if(resource_changed::<Theme>),
        spawn_lanes.run_if(not(any_with_component::<Lane>)),
        (place_lanes, draw_portals_and_plans, draw_food, draw_head_rings, draw_effects),
    );
    app.add_systems(PostUpdate, systems.chain().in_set(DrawRace).before(DrawRacers)).add_observer(
        |_: On<RaceReplaced>, mut commands: Commands| commands.run_system_cached(despawn_lanes),
    );
}

#[derive(Component)]
#[require(Transform, Visibility, LaneEffects)]
struct Lane {
    index: usize,
    layers: [LaneLayer; LAYERS.len()],
    /// The [`LiveRace::revision`] whose portals and plan are drawn.
    revision: Option<u64>,
}

struct LaneLayer {
    layer: Layer,
    mesh: Handle<Mesh>,
    /// Of the picture that the mesh holds.
    hash: Option<u64>,
}

#[derive(Component, Default)]
struct LaneEffects {
    bursts: Vec<Burst>,
    /// What the bursts so far have marked.
    score: usize,
    has_died: bool,
}

impl Lane {
    fn show(&mut self, layer: Layer, picture: Picture, meshes: &mut Assets<Mesh>) {
        let hash = Some(BuildHasherDefault::<DefaultHasher>::new().hash_one(&picture));
        if let Some(old) = self.layers.iter_mut().find(|it| it.layer == layer && it.hash != hash) {
            old.hash = hash;
            meshes.insert(&old.mesh, picture.into_mesh()).expect("the lane holds the handle");
        }
    }
}

fn despawn_lanes(lanes: Query<Entity, With<Lane>>, mut commands: Commands) {
    lanes.iter().for_each(|lane| commands.entity(lane).despawn());
}

fn spawn_lanes(
    (race, theme): (Res<LiveRace>, Res<Theme>),
    mut meshes: ResMut<Assets<Mesh>>,
    (mut floors, mut shapes): (ResMut<Assets<FloorMaterial>>, ResMut<Assets<ShapeMaterial>>),
    mut commands: Commands,
) {
    let (sketch, shape_material) = (race.map().sketch(), shapes.add(ShapeMaterial {}));
    let floor = board::floor(sketch, &theme, &mut meshes, &mut floors);
    let walls = meshes.add(board::walls(sketch, &theme).into_mesh());
    let placed =
        |layer: Layer| (Name::new(format!("{layer:?}")), layer.transform(), NoFrustumCulling);
    let shown = |layer, mesh: &Handle<Mesh>| {
        (placed(layer), Mesh2d(mesh.clone()), MeshMaterial2d(shape_material.clone()))
    };
    for index in 0..race.racers().len() {
        let layers =
            LAYERS.map(|layer| LaneLayer { layer, mesh: meshes.reserve_handle(), hash: None });
        let name = Name::new(format!("Lane {}", index + 1));
        let mut lane = commands.spawn((name, DespawnOnExit(Screen::Race)));
        lane.with_children(|lane| {
            lane.spawn((placed(Layer::Floor), floor.clone()));
            lane.spawn(shown(Layer::Walls, &walls));
            layers.iter().for_each(|it| _ = lane.spawn(shown(it.layer, &it.mesh)));
            lane.spawn((Name::new("Racer"), RacerSnake::new(index)));
        });
        lane.insert(Lane { index, layers, revision: None });
    }
}

/// The camera is fitted to the first board, and the others lie beside it.
fn place_lanes(
    mut lanes: Query<(&Lane, &mut Transform)>,
    race: Res<LiveRace>,
    areas: Res<LaneAreas>,
) {
    let fit = |lane| areas.fit(lane, race.map().size());
    for (lane, mut transform) in &mut lanes {
        let offset = (fit(lane.index).top_left - fit(0).top_left) / fit(0).cell;
        transform.set_if_neq(Transform::from_xyz(offset.x, -offset.y, 0.0));
    }
}

fn draw_portals_and_plans(
    mut lanes: Query<&mut Lane>,
    (race, theme): (Res<LiveRace>, Res<Theme>),
    (mut meshes, mut marks): (ResMut<Assets<Mesh>>, ResMut<OverlayMarks>),
) {
    for mut lane in &mut lanes {
        if lane.revision.replace(race.revision()) == Some(race.revision()) {
            continue;
        }
        let (round, colour) = (race.racers()[lane.index].round(), SnakeColour::ALL[lane.index]);
        let (map, live) = (round.map(), portals::live_exits(round));
        let links = portals::links(map.size(), map.portals(), &live, &theme);
        lane.show(Layer::Links, links, &mut meshes);
        let ends = portals::ends(map.size(), map.portals(), &live, &theme);
        lane.show(Layer::Portals, ends, &mut meshes);

        let mut picture = Picture::default();
        if let Some(plans) = race.plans() {
            marks.note(&plans[lane.index], colour);
            draw_plan(&mut picture, &plans[lane.index], round, Seat::FIRST, colour, &theme);
        }
        lane.show(Layer::Overlay, picture, &mut meshes);
    }
}

/// Whether the rules have the racer on an apple that its drawn head has yet to reach.
fn is_about_to_eat(race: &LiveRace, racer: &Racer) -> bool {
    racer.steps() > 0 && racer.round().steps_since_meal() == 0 && race.fraction(racer) < ARRIVAL
}

fn draw_food(
    mut lanes: Query<&mut Lane>,
    (race, theme): (Res<LiveRace>, Res<Theme>),
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let size = race.map().size();
    for mut lane in &mut lanes {
        let (racer, mut picture) = (&race.racers()[lane.index], Picture::default());
        let uneaten = is_about_to_eat(&race, racer).then(|| racer.snake().head());
        for cell in racer.round().items().map(|(cell, _)| cell).chain(uneaten) {
            let mut pen = Pen::new(&mut picture, &theme);
            let mut pen = pen.at(centre(size, cell), 1.0);
            draw_halo(&mut pen, size);
            pen.item(Item::APPLE);
        }
        lane.show(Layer::Items, picture, &mut meshes);
    }
}

fn draw_head_rings(
    mut lanes: Query<&mut Lane>,
    (race, areas, theme): (Res<LiveRace>, Res<LaneAreas>, Res<Theme>),
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let size = race.map().size();
    for mut lane in &mut lanes {
        let (cell, mut picture) = (areas.fit(lane.index, size).cell, Picture::default());
        if cell < RINGED_BELOW {
            let head = centre(size, race.racers()[lane.index].snake().head());
            let (radius, paint) = (RING_RADIUS / cell, theme.body(SnakeColour::ALL[lane.index]));
            Pen::new(&mut picture, &theme).ring(head, radius, radius / 4.0, paint);
        }
        lane.show(Layer::Signs, picture, &mut meshes);
    }
}

fn draw_effects(
    mut lanes: Query<(&mut Lane, &mut LaneEffects)>,
    (race, theme, settings): (Res<LiveRace>, Res<Theme>, Res<Settings>),
    time: Res<Time<Real>>,
    (mut meshes, mut awake): (ResMut<Assets<Mesh>>, ResMut<KeepAwake>),
) {
    let now = time.elapsed();
    for (mut lane, mut effects) in &mut lanes {
        let (racer, mut picture) = (&race.racers()[lane.index], Picture::default());
        let (round, snake) = (racer.round(), racer.snake());
        // A lane that is spawned afresh for another theme has nothing new to mark.
        let is_quiet = settings.reduced_motion || effects.is_added();
        let LaneEffects { bursts, score, has_died } = &mut *effects;
        if !is_about_to_eat(&race, racer)
            && std::mem::replace(score, snake.score()) < snake.score()
            && round.steps_since_meal() < LAST_STEPS
            && let Some(cell) = snake.body().nth(round.steps_since_meal() as usize)
        {
            bursts.push(Burst::of_apple(centre(round.map().size(), cell), &theme, now));
        }
        if !snake.is_alive() {
            let at = point_of_impact(round, snake);
            draw_death_mark(&mut picture, at, &theme);
            if !std::mem::replace(has_died, true) {
                bursts.push(Burst::of_death(at, theme.body(SnakeColour::ALL[lane.index]), now));
            }
        }
        bursts.retain(|burst| !is_quiet && !burst.is_over(now));
        for burst in bursts {
            burst.draw(&mut picture, now);
            awake.for_a_moment();
        }
        lane.show(Layer::Effects, picture, &mut meshes);
    }
}
