//! Smooth-edged boxes, discs, rings and lines, any number of them in one mesh.
//!
//! Each is a rounded box on a quad, and `shapes.wesl` cuts out its outline.

use std::hash::{Hash, Hasher};

use bevy::asset::{RenderAssetUsages, embedded_asset};
use bevy::camera::visibility::NoFrustumCulling;
use bevy::ecs::system::SystemParam;
use bevy::mesh::{
    Indices, MeshVertexAttribute, MeshVertexBufferLayoutRef, PrimitiveTopology, VertexFormat,
};
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError,
};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{
    AlphaMode2d, Material2d, Material2dKey, Material2dPipeline, Material2dPlugin,
};

use super::{BoardShown, Layer, RoundShown};
use crate::app::theme::Paint;

/// A corner's place within its shape.
const LOCAL: MeshVertexAttribute =
    MeshVertexAttribute::new("Local", 0x0c01_0001, VertexFormat::Float32x2);
/// Half the width, half the height, the corner radius, and the line width or 0 to fill.
const OUTLINE: MeshVertexAttribute =
    MeshVertexAttribute::new("Outline", 0x0c01_0002, VertexFormat::Float32x4);
/// Room around a shape for its edge to fade in.
const FRINGE: f32 = 0.06;
pub const CORNERS: [Vec2; 4] =
    [Vec2::new(-1.0, -1.0), Vec2::new(1.0, -1.0), Vec2::new(1.0, 1.0), Vec2::new(-1.0, 1.0)];

const BOARD_LAYERS: [Layer; 3] = [Layer::Walls, Layer::Links, Layer::Portals];
const ROUND_LAYERS: [Layer; 5] =
    [Layer::Ring, Layer::Overlay, Layer::Items, Layer::Signs, Layer::Effects];

pub fn plugin(app: &mut App) {
    embedded_asset!(app, "shapes.wesl");
    app.add_plugins(Material2dPlugin::<ShapeMaterial>::default())
        .add_systems(OnEnter(BoardShown), spawn_layers(&BOARD_LAYERS, BoardShown))
        .add_systems(OnEnter(RoundShown), spawn_layers(&ROUND_LAYERS, RoundShown));
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct ShapeMaterial {}

impl Material2d for ShapeMaterial {
    fn vertex_shader() -> ShaderRef {
        "embedded://coil/app/view/shapes.wesl".into()
    }

    fn fragment_shader() -> ShaderRef {
        Self::vertex_shader()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }

    fn specialize(
        _: &Material2dPipeline,
        pipeline: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        _: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        set_vertex_layout(
            pipeline,
            layout,
            &[Mesh::ATTRIBUTE_POSITION, LOCAL, OUTLINE, Mesh::ATTRIBUTE_COLOR],
        )
    }
}

/// Gives a vertex shader these attributes, at locations 0, 1, 2 and so on. Layers are drawn in
/// order, with no depth buffer.
pub fn set_vertex_layout(
    pipeline: &mut RenderPipelineDescriptor,
    layout: &MeshVertexBufferLayoutRef,
    attributes: &[MeshVertexAttribute],
) -> Result<(), SpecializedMeshPipelineError> {
    let located: Vec<_> = attributes
        .iter()
        .zip(0..)
        .map(|(attribute, location)| attribute.at_shader_location(location))
        .collect();
    pipeline.vertex.buffers = vec![layout.0.get_layout(&located)?];
    pipeline.depth_stencil = None;
    Ok(())
}

/// A mesh of quads, from four corners each.
pub fn quads(corners: Vec<Vec3>) -> Mesh {
    let indices = (0..corners.len() as u32)
        .step_by(4)
        .flat_map(|first| [0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    // A mesh for the render world alone gets a metadata buffer. Where each buffer stands alone, as
    // `engine_tuning` has it, Bevy never frees those.
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_indices(Indices::U32(indices.collect()))
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners)
}

/// A rounded box.
#[derive(Clone, Copy)]
pub struct Shape {
    centre: Vec2,
    half: Vec2,
    /// The way that its own x axis points.
    axis: Vec2,
    corner: f32,
    line: f32,
}

impl Shape {
    pub fn block(area: Rect, corner: f32) -> Self {
        Self { centre: area.center(), half: area.half_size(), axis: Vec2::X, corner, line: 0.0 }
    }

    pub fn square(centre: Vec2, half: f32, corner: f32) -> Self {
        Self::block(Rect::from_center_half_size(centre, Vec2::splat(half)), corner)
    }

    pub fn disc(centre: Vec2, radius: f32) -> Self {
        Self::square(centre, radius, radius)
    }

    /// A line with round ends.
    pub fn stroke(from: Vec2, to: Vec2, width: f32) -> Self {
        let half = Vec2::new(from.distance(to) + width, width) / 2.0;
        Self {
            centre: from.midpoint(to),
            half,
            axis: (to - from).normalize_or(Vec2::X),
            corner: width / 2.0,
            line: 0.0,
        }
    }

    /// Only its outline, drawn inward.
    pub fn hollow(self, line: f32) -> Self {
        Self { line, ..self }
    }

    pub fn turned(self, radians: f32) -> Self {
        Self { axis: Vec2::from_angle(radians), ..self }
    }

    /// Scaled about the origin, which is then moved to `origin`.
    pub fn placed(self, origin: Vec2, scale: f32) -> Self {
        let Self { centre, half, axis, corner, line } = self;
        let (corner, line) = (corner * scale, line * scale);
        Self { centre: origin + centre * scale, half: half * scale, axis, corner, line }
    }

    /// An upright box that holds it.
    pub fn bounds(self) -> Rect {
        let reach = self.axis.abs() * self.half.x + self.axis.perp().abs() * self.half.y;
        Rect::from_center_half_size(self.centre, reach)
    }

    /// How far `point` is outside it, as `shapes.wesl` works that out. Inside, it is negative.
    pub fn signed_distance(self, point: Vec2) -> f32 {
        let offset = point - self.centre;
        let local = vec2(offset.dot(self.axis), offset.dot(self.axis.perp()));
        let past = local.abs() - self.half + self.corner;
        let outside = past.max(Vec2::ZERO).length() + past.max_element().min(0.0) - self.corner;
        if self.line > 0.0 { outside.max(-self.line - outside) } else { outside }
    }
}

/// Shapes, of which the later are drawn over the earlier.
#[derive(Default)]
pub struct Picture(Vec<(Shape, Paint)>);

impl Hash for Picture {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for (Shape { centre, half, axis, corner, line }, paint) in self.shapes() {
            let pairs = [centre, half, axis, vec2(corner, line)];
            (pairs.map(|pair| pair.to_array().map(f32::to_bits)), paint.to_u8_array()).hash(state);
        }
    }
}

impl Picture {
    pub fn add(&mut self, shape: Shape, paint: Paint) {
        self.0.push((shape, paint));
    }

    pub fn shapes(&self) -> impl Iterator<Item = (Shape, Paint)> {
        self.0.iter().copied()
    }

    pub(super) fn into_mesh(mut self) -> Mesh {
        // Bevy's mesh allocator does not take an empty mesh.
        if self.0.is_empty() {
            self.add(Shape::disc(Vec2::ZERO, 0.0), Paint(Srgba::NONE));
        }
        let locals = |shape: Shape| CORNERS.map(|corner| corner * (shape.half + FRINGE));
        let corners = self.shapes().flat_map(|(shape, _)| {
            locals(shape).map(|local| (shape.centre + shape.axis.rotate(local)).extend(0.0))
        });
        let outlines =
            self.shapes().flat_map(|(it, _)| [it.half.extend(it.corner).extend(it.line); 4]);
        let colours = self.shapes().flat_map(|(_, paint)| [paint.linear().to_vec4(); 4]);
        let locals = self.shapes().flat_map(|(shape, _)| locals(shape));
        quads(corners.collect())
            .with_inserted_attribute(LOCAL, Vec::from_iter(locals))
            .with_inserted_attribute(OUTLINE, Vec::from_iter(outlines))
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, Vec::from_iter(colours))
    }
}

/// The layers that are made of shapes.
#[derive(SystemParam)]
pub struct Canvas<'w, 's> {
    layers: Query<'w, 's, (Ref<'static, Layer>, &'static Mesh2d)>,
    meshes: ResMut<'w, Assets<Mesh>>,
    /// The layers that this system has left with nothing on them.
    blank: Local<'s, Vec<Layer>>,
}

impl Canvas<'_, '_> {
    /// Whether a layer has been spawned since this system last ran, and so is empty.
    pub(super) fn is_new(&self, layer: Layer) -> bool {
        self.layers.iter().any(|(other, _)| *other == layer && other.is_added())
    }

    /// Replaces all that is on a layer.
    pub(super) fn show(&mut self, layer: Layer, picture: Picture) {
        let was_blank = self.blank.contains(&layer);
        self.blank.retain(|&other| other != layer);
        if picture.0.is_empty() {
            self.blank.push(layer);
            if was_blank {
                return;
            }
        }
        if let Some((_, mesh)) = self.layers.iter().find(|(other, _)| **other == layer) {
            self.meshes
                .insert(mesh, picture.into_mesh())
                .expect("the layer holds its mesh's handle");
        }
    }
}

/// A system that spawns these layers, empty, for as long as `scope` lasts.
fn spawn_layers<S: States>(
    layers: &'static [Layer],
    scope: S,
) -> impl Fn(ResMut<Assets<Mesh>>, ResMut<Assets<ShapeMaterial>>, Commands) {
    move |mut meshes, mut materials, mut commands| {
        let material = materials.add(ShapeMaterial {});
        for &layer in layers {
            commands.spawn((
                Name::new(format!("{layer:?}")),
                DespawnOnExit(scope.clone()),
                layer,
                layer.transform(),
                Mesh2d(meshes.add(Picture::default().into_mesh())),
                MeshMaterial2d(material.clone()),
                NoFrustumCulling,
            ));
        }
    }
}
