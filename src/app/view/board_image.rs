//! An image that is stretched over the whole board.
//!
//! A `Sprite` would do, but a software adapter needs 300 MB to compile its shader.

use bevy::asset::{RenderAssetUsages, embedded_asset};
use bevy::camera::visibility::NoFrustumCulling;
use bevy::ecs::system::SystemParam;
use bevy::image::ImageSampler;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, Extent3d, RenderPipelineDescriptor, SpecializedMeshPipelineError,
    TextureDimension, TextureFormat,
};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{
    AlphaMode2d, Material2d, Material2dKey, Material2dPipeline, Material2dPlugin,
};

use super::Layer;
use super::shapes::{CORNERS, quads, set_vertex_layout};

pub fn plugin(app: &mut App) {
    embedded_asset!(app, "board_image.wesl");
    app.add_plugins(Material2dPlugin::<BoardImage>::default());
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct BoardImage {
    #[texture(0)]
    #[sampler(1)]
    image: Handle<Image>,
}

impl Material2d for BoardImage {
    fn vertex_shader() -> ShaderRef {
        "embedded://coil/app/view/board_image.wesl".into()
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
        set_vertex_layout(pipeline, layout, &[Mesh::ATTRIBUTE_POSITION])
    }
}

/// Makes and repaints the entities that show such an image.
#[derive(SystemParam)]
pub struct BoardImages<'w> {
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<BoardImage>>,
    images: ResMut<'w, Assets<Image>>,
}

impl BoardImages<'_> {
    /// The components that show `image`, but for the [`transform`].
    pub fn add(&mut self, image: Image) -> impl Bundle + use<> {
        let square = quads(CORNERS.map(|corner| (corner / 2.0).extend(0.0)).into());
        let material = self.materials.add(BoardImage { image: self.images.add(image) });
        (Mesh2d(self.meshes.add(square)), MeshMaterial2d(material), NoFrustumCulling)
    }

    pub fn replace(&mut self, material: &MeshMaterial2d<BoardImage>, image: Image) -> Result {
        Ok(self.materials.insert(material, BoardImage { image: self.images.add(image) })?)
    }
}

/// An image of `side` sRGB texels, in rows from the top.
pub fn image(side: IVec2, texels: Vec<[u8; 4]>) -> Image {
    let image = Image::new(
        Extent3d { width: side.x as u32, height: side.y as u32, ..default() },
        TextureDimension::D2,
        texels.into_flattened(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::RENDER_WORLD,
    );
    Image { sampler: ImageSampler::linear(), ..image }
}

/// Lays an image over a board of that many columns and rows.
pub(super) fn transform(layer: Layer, cells: IVec2) -> Transform {
    let mut transform = layer.transform().with_scale(cells.as_vec2().extend(1.0));
    transform.translation += ((cells - 1).as_vec2() * vec2(0.5, -0.5)).extend(0.0);
    transform
}
