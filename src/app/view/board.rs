//! The parts of the board that stand still: floor, walls and edges.

use std::collections::BTreeMap;

use bevy::asset::embedded_asset;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError,
};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{Material2d, Material2dKey, Material2dPipeline, Material2dPlugin};

use super::scenery::draw_marks;
use super::shapes::{CORNERS, Canvas, Picture, Shape, quads, set_vertex_layout};
use super::{BoardShown, DrawBoard, DrawRound, Layer};
use crate::app::maps::ChosenMap;
use crate::app::play::{Round, RoundReplaced};
use crate::app::theme::Theme;
use crate::map::{Edges, Sketch, Tile};

/// How far a wall stays inside its cells, and how round its corners are.
const WALL_INSET: f32 = 0.04;
const WALL_CORNER: f32 = 0.28;
/// On a larger board the cells are so small that a chequer would shimmer.
const CHEQUERED_UP_TO: i32 = 128;

pub fn plugin(app: &mut App) {
    embedded_asset!(app, "floor.wesl");
    let changed = resource_changed::<DrawnMap>
        .or_eager(resource_changed::<Theme>)
        .or_eager(state_changed::<BoardShown>);
    app.add_plugins(Material2dPlugin::<FloorMaterial>::default())
        .init_resource::<DrawnMap>()
        .add_systems(OnEnter(BoardShown), spawn_floor)
        .add_systems(PostUpdate, (draw_floor, draw_walls).in_set(DrawBoard).run_if(changed))
        .add_systems(PostUpdate, add_walls.in_set(DrawRound).before(DrawBoard))
        .add_observer(follow_round);
}

/// The map as it is drawn: the round's with its added walls, or the editor's unfinished one.
#[derive(Resource, Deref)]
pub struct DrawnMap(pub Sketch);

impl FromWorld for DrawnMap {
    fn from_world(world: &mut World) -> Self {
        Self(world.resource::<ChosenMap>().map().sketch().clone())
    }
}

#[derive(Component)]
struct Floor;

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct FloorMaterial {
    #[uniform(0)]
    even: LinearRgba,
    #[uniform(0)]
    odd: LinearRgba,
}

impl Material2d for FloorMaterial {
    fn vertex_shader() -> ShaderRef {
        "embedded://coil/app/view/floor.wesl".into()
    }

    fn fragment_shader() -> ShaderRef {
        Self::vertex_shader()
    }

    fn specialize(
        _: &Material2dPipeline,
        pipeline: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        _: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        set_vertex_layout(pipeline, layout, &[Mesh::ATTRIBUTE_POSITION])
    }
}

fn follow_round(_: On<RoundReplaced>, round: Res<Round>, mut drawn_map: ResMut<DrawnMap>) {
    if drawn_map.0 != *round.map().sketch() {
        drawn_map.0 = round.map().sketch().clone();
    }
}

/// The round's own walls join the map's. They come in order, so the newest tells if any is new.
fn add_walls(round: Res<Round>, mut drawn_map: ResMut<DrawnMap>) {
    if round.added_walls().last().is_some_and(|&cell| drawn_map.tiles[cell] != Tile::Wall) {
        round.added_walls().iter().for_each(|&cell| drawn_map.0.tiles[cell] = Tile::Wall);
    }
}

/// The rectangle that the cells from `first` to `last` cover, each given as column and row.
fn cover(first: (i32, i32), last: (i32, i32)) -> Rect {
    Rect::new(first.0 as f32, -first.1 as f32, last.0 as f32, -last.1 as f32).inflate(0.5)
}

fn whole(sketch: &Sketch) -> Rect {
    let size = sketch.tiles.size();
    cover((0, 0), (size.width() - 1, size.height() - 1))
}

fn spawn_floor(mut commands: Commands) {
    let transform = Layer::Floor.transform();
    commands.spawn((
        Name::new("Floor"),
        DespawnOnExit(BoardShown),
        Floor,
        transform,
        NoFrustumCulling,
    ));
}

fn draw_floor(
    (drawn_map, theme): (Res<DrawnMap>, Res<Theme>),
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<FloorMaterial>>),
    entity: Single<Entity, With<Floor>>,
    mut commands: Commands,
) {
    commands.entity(*entity).insert(floor(&drawn_map, &theme, &mut meshes, &mut materials));
}

/// The components that show a map's floor.
pub fn floor(
    sketch: &Sketch,
    theme: &Theme,
    meshes: &mut Assets<Mesh>,
    materials: &mut Assets<FloorMaterial>,
) -> (Mesh2d, MeshMaterial2d<FloorMaterial>) {
    let (area, size) = (whole(sketch), sketch.tiles.size());
    let mesh =
        quads(CORNERS.map(|corner| (area.center() + corner * area.half_size()).extend(0.0)).into());
    let [even, odd] = theme.floor.map(|shade| shade.linear());
    let odd = if size.width().max(size.height()) <= CHEQUERED_UP_TO { odd } else { even };
    (Mesh2d(meshes.add(mesh)), MeshMaterial2d(materials.add(FloorMaterial { even, odd })))
}

fn draw_walls(drawn_map: Res<DrawnMap>, theme: Res<Theme>, mut canvas: Canvas) {
    canvas.show(Layer::Walls, walls(&drawn_map, &theme));
}

/// A map's edges, walls and scenery.
pub fn walls(sketch: &Sketch, theme: &Theme) -> Picture {
    let mut picture = Picture::default();
    draw_edges(&mut picture, sketch, theme);
    for area in wall_blocks(sketch) {
        picture.add(Shape::block(area.inflate(-WALL_INSET), WALL_CORNER), theme.wall);
    }
    draw_marks(&mut picture, sketch, theme);
    picture
}

/// Boxes that overlap wherever walls touch, so that the walls join into one shape. They overlap no
/// more than that, since each pixel of each box is blended.
fn wall_blocks(sketch: &Sketch) -> Vec<Rect> {
    let size = sketch.tiles.size();
    let wall = |x, y| size.cell(x, y).is_some_and(|cell| sketch.tiles[cell] == Tile::Wall);
    // The spans that join the last row to this one, each with the row in which its box begins.
    let (mut blocks, mut above) = (Vec::new(), BTreeMap::new());
    for y in 0..size.height() {
        let joins = spans(size.width(), |x| wall(x, y) && wall(x, y + 1));
        let below: BTreeMap<_, _> = joins.map(|it| (it, *above.get(&it).unwrap_or(&y))).collect();
        let rows = spans(size.width(), |x| wall(x, y)).filter(|it| !above.contains_key(it));
        let ending = rows.map(|span| (span, y)).chain(above.clone());
        for ((left, right), top) in ending.filter(|(span, _)| !below.contains_key(span)) {
            blocks.push(cover((left, top), (right, y)));
        }
        above = below;
    }
    blocks
}

/// The first and last number of each unbroken stretch below `end` for which `holds`.
pub fn spans(end: i32, holds: impl Fn(i32) -> bool) -> impl Iterator<Item = (i32, i32)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let first = (next..end).find(|&at| holds(at))?;
        next = (first..end).find(|&at| !holds(at)).unwrap_or(end);
        Some((first, next - 1))
    })
}

/// A solid edge is a wall all round. One that wraps is a dashed line.
fn draw_edges(picture: &mut Picture, sketch: &Sketch, theme: &Theme) {
    let area = whole(sketch);
    let width = (area.size().max_element() / 110.0).clamp(0.1, 0.9);
    let frame = area.inflate(width / 2.0);
    let corners = CORNERS.map(|corner| frame.center() + corner * frame.half_size());
    for side in 0..4 {
        let (from, to) = (corners[side], corners[(side + 1) % 4]);
        if sketch.edges == Edges::Solid {
            picture.add(Shape::stroke(from, to, width), theme.wall);
            continue;
        }
        let dashes = (from.distance(to) / (width * 3.5)).round().max(1.0);
        for dash in 0..dashes as u32 {
            let at = |share| from.lerp(to, (dash as f32 + share) / dashes);
            picture.add(Shape::stroke(at(0.32), at(0.68), width * 0.35), theme.wall);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Size;
    use crate::map::Map;

    #[test]
    fn blocks_cover_the_walls_and_the_seams_between_them_and_a_solid_area_is_one_block() {
        let mut sketch = Map::empty(Size::new(4, 4).unwrap()).sketch().clone();
        let size = sketch.tiles.size();
        for walls in (0..=u16::MAX).step_by(15) {
            let wall = |(x, y): (i32, i32)| walls >> (4 * y + x) & 1 == 1;
            for cell in size.cells() {
                sketch.tiles[cell] = if wall(size.xy(cell)) { Tile::Wall } else { Tile::Floor };
            }
            let blocks = wall_blocks(&sketch);
            // Each cell's middle, edges and corners.
            for (x, y) in (0..7).flat_map(|x| (0..7).map(move |y| (x, y))) {
                let around =
                    [(0, 0), (1, 0), (0, 1), (1, 1)].map(|it| ((x + it.0) / 2, (y + it.1) / 2));
                let at = vec2(x as f32, -y as f32) / 2.0;
                let is_drawn = blocks.iter().any(|block| block.inflate(-WALL_INSET).contains(at));
                assert_eq!(is_drawn, around.into_iter().all(wall), "{walls:016b} at {at}");
            }
            assert!(walls != u16::MAX || blocks.len() == 1);
        }
    }
}
