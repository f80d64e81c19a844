//! The material that turns a trail's runs into a snake, and the mesh that carries them to it.

use bevy::asset::embedded_asset;
use bevy::mesh::{MeshTag, MeshVertexAttribute, MeshVertexBufferLayoutRef, VertexFormat};
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError,
};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{
    AlphaMode2d, Material2d, Material2dKey, Material2dPipeline, Material2dPlugin,
};

use super::trail::{REACH, Run};
use crate::app::view::shapes::{quads, set_vertex_layout};
use crate::app::view::toward;

/// A run's origin and heading.
const COURSE: MeshVertexAttribute =
    MeshVertexAttribute::new("Course", 0x0c01_0003, VertexFormat::Float32x4);
/// Its first place, its length and whether it emerges. Whole numbers stay exact in long rounds.
const SPAN: MeshVertexAttribute =
    MeshVertexAttribute::new("Span", 0x0c01_0004, VertexFormat::Uint32x3);

pub fn plugin(app: &mut App) {
    embedded_asset!(app, "skin.wesl");
    app.add_plugins(Material2dPlugin::<Skin>::default());
}

/// The fields are those of `Skin` in the shader, in the same order.
#[derive(Asset, TypePath, AsBindGroup, Clone, Default, PartialEq)]
#[bind_group_data(SkinLayer)]
pub struct Skin {
    /// The colour at the head; of the markings, on that layer.
    #[uniform(0)]
    pub front: LinearRgba,
    #[uniform(0)]
    pub back: LinearRgba,
    /// The way that the eyes look.
    #[uniform(0)]
    pub gaze: Vec2,
    /// The places of the tail and the head, in whole cells from `newest`. See [`fractions`].
    #[uniform(0)]
    pub tail: f32,
    #[uniform(0)]
    pub head: f32,
    #[uniform(0)]
    pub newest: u32,
    #[uniform(0)]
    pub radius: f32,
    /// Which of the eight markings.
    #[uniform(0)]
    pub pattern: u32,
    #[uniform(0)]
    pub dead: u32,
    /// A sum of [`Skin::GAPS`] and [`Skin::TRAIL`].
    #[uniform(0)]
    pub style: u32,
    /// Under `gaps`, 0 if the even places are solid, and 1 if the odd ones are.
    #[uniform(0)]
    pub solid_parity: u32,
    pub layer: SkinLayer,
}

impl Skin {
    pub const GAPS: u32 = 1;
    pub const TRAIL: u32 = 2;
}

/// A snake is drawn twice from the same mesh, each time with its own fragment shader.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum SkinLayer {
    #[default]
    Body,
    Markings,
}

impl From<&Skin> for SkinLayer {
    fn from(skin: &Skin) -> Self {
        skin.layer
    }
}

impl Material2d for Skin {
    fn vertex_shader() -> ShaderRef {
        "embedded://coil/app/view/snakes/skin.wesl".into()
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
        key: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        if let Some(fragment) = &mut pipeline.fragment {
            fragment.entry_point = Some(
                if key.bind_group_data == SkinLayer::Body { "body" } else { "markings" }.into(),
            );
        }
        set_vertex_layout(pipeline, layout, &[Mesh::ATTRIBUTE_POSITION, COURSE, SPAN])
    }
}

/// How far past their whole cells the tail and the head are. These change on every frame, and a
/// tag is far cheaper to change than a material.
pub fn fractions(tail: f32, head: f32) -> MeshTag {
    let [tail, head] =
        [tail, head].map(|place| (place.rem_euclid(1.0) * f32::from(u16::MAX)) as u32);
    MeshTag::new(head << 16 | tail)
}

/// A quad around each run.
pub fn mesh(runs: &[Run]) -> Mesh {
    let corners = runs.iter().flat_map(|run| {
        let local = [(run.from, -REACH), (run.to, -REACH), (run.to, REACH), (run.from, REACH)];
        local.map(|(along, across)| {
            (run.origin + toward(run.heading).rotate(Vec2::new(along, across))).extend(0.0)
        })
    });
    let courses = runs.iter().flat_map(|run| [Vec4::from((run.origin, toward(run.heading))); 4]);
    let spans = runs.iter().flat_map(|run| [[run.first as u32, run.length, run.emerges.into()]; 4]);
    quads(corners.collect())
        .with_inserted_attribute(COURSE, courses.collect::<Vec<_>>())
        .with_inserted_attribute(SPAN, spans.collect::<Vec<_>>())
}
