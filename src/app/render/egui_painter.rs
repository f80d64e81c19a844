//! Draws egui's meshes in the frame's one pass. bevy_egui still looks after the textures.

use bevy::asset::{embedded_asset, load_embedded_asset};
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::render_phase::TrackedRenderPass;
use bevy::render::render_resource::{
    BufferUsages, CachedRenderPipelineId, IndexFormat, PipelineCache, RawBufferVec,
    RenderPipelineDescriptor, SpecializedRenderPipeline, SpecializedRenderPipelines, TextureFormat,
};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::view::ExtractedView;
use bevy::render::{Render, RenderApp, RenderStartup, RenderSystems};
use bevy_egui::egui::epaint::{Primitive, Vertex};
use bevy_egui::egui::{self, TextureId};
use bevy_egui::render::systems::{
    EguiTextureBindGroups, EguiTextureId, EguiTransforms, prepare_egui_render_target_data_system,
};
use bevy_egui::render::{EguiPipeline, EguiPipelineKey};
use bevy_egui::{EguiPixelsPerPoint, EguiRenderOutput};

use super::egui_batches::{Batch, Fill, batches};

pub fn plugin(app: &mut App) {
    embedded_asset!(app, "egui.wesl");
    // It takes the meshes away, so that bevy_egui does not upload them too.
    let upload =
        upload_meshes.in_set(RenderSystems::Prepare).before(prepare_egui_render_target_data_system);
    app.sub_app_mut(RenderApp)
        .init_resource::<Meshes>()
        .init_resource::<SpecializedRenderPipelines<FillPipeline>>()
        .add_systems(RenderStartup, describe_pipeline)
        .add_systems(Render, (queue_pipelines.in_set(RenderSystems::Queue), upload));
}

/// bevy_egui's pipeline, with our shader in it.
#[derive(Resource)]
struct FillPipeline(RenderPipelineDescriptor);

/// The pipeline for each of [`Fill::ALL`].
#[derive(Resource)]
struct Pipelines([CachedRenderPipelineId; Fill::ALL.len()]);

impl SpecializedRenderPipeline for FillPipeline {
    type Key = (TextureFormat, Fill);

    fn specialize(&self, (format, fill): Self::Key) -> RenderPipelineDescriptor {
        let mut pipeline = self.0.clone();
        if let Some(fragment) = &mut pipeline.fragment {
            fragment.shader = pipeline.vertex.shader.clone();
            fragment.entry_point =
                Some(if fill == Fill::Textured { "textured" } else { "plain" }.into());
            for target in fragment.targets.iter_mut().flatten() {
                target.format = format;
                target.blend = target.blend.filter(|_| fill != Fill::Opaque);
            }
        }
        pipeline
    }
}

fn describe_pipeline(egui: Res<EguiPipeline>, assets: Res<AssetServer>, mut commands: Commands) {
    let mut pipeline = egui.specialize(EguiPipelineKey { target_format: super::USUAL_FORMAT });
    pipeline.vertex.shader = load_embedded_asset!(&*assets, "egui.wesl");
    pipeline.vertex.entry_point = Some("vertex".into());
    commands.insert_resource(FillPipeline(pipeline));
}

fn queue_pipelines(
    view: Single<&ExtractedView, With<ExtractedCamera>>,
    (pipeline, cache): (Res<FillPipeline>, Res<PipelineCache>),
    mut known: ResMut<SpecializedRenderPipelines<FillPipeline>>,
    mut commands: Commands,
) {
    let queue = |fill| known.specialize(&cache, &pipeline, (view.target_format, fill));
    commands.insert_resource(Pipelines(Fill::ALL.map(queue)));
}

/// The frame's meshes, one after another in two buffers.
#[derive(Resource)]
struct Meshes {
    vertices: RawBufferVec<Vertex>,
    indices: RawBufferVec<u32>,
    parts: Vec<Part>,
}

impl Default for Meshes {
    fn default() -> Self {
        Self {
            vertices: RawBufferVec::new(BufferUsages::VERTEX),
            indices: RawBufferVec::new(BufferUsages::INDEX),
            parts: Vec::new(),
        }
    }
}

/// One of those meshes.
struct Part {
    /// In pixels.
    clip: URect,
    texture: TextureId,
    first_index: u32,
    batches: Vec<Batch>,
}

fn upload_meshes(
    egui: Single<(&mut EguiRenderOutput, &EguiPixelsPerPoint)>,
    mut meshes: ResMut<Meshes>,
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
) {
    let (mut output, scale) = egui.into_inner();
    let pixel = |at: egui::Pos2| (vec2(at.x, at.y) * scale.pixels_per_point).round().as_uvec2();
    let Meshes { vertices, indices, parts } = &mut *meshes;
    vertices.clear();
    indices.clear();
    parts.clear();
    for job in output.paint_jobs.drain(..) {
        let Primitive::Mesh(mesh) = job.primitive else { continue };
        parts.push(Part {
            clip: URect { min: pixel(job.clip_rect.min), max: pixel(job.clip_rect.max) },
            texture: mesh.texture_id,
            first_index: indices.len() as u32,
            batches: batches(&mesh),
        });
        indices.extend(mesh.indices.iter().map(|index| index + vertices.len() as u32));
        vertices.extend(mesh.vertices);
    }
    vertices.write_buffer(&device, &queue);
    indices.write_buffer(&device, &queue);
}

pub fn paint<'w>(pass: &mut TrackedRenderPass<'w>, world: &'w World, view: &ExtractedView) {
    let camera = view.retained_view_entity.main_entity;
    let (meshes, transforms) = (world.resource::<Meshes>(), world.resource::<EguiTransforms>());
    let (Some(vertices), Some(indices), Some((_, transform)), Some(&offset)) = (
        meshes.vertices.buffer(),
        meshes.indices.buffer(),
        &transforms.bind_group,
        transforms.offsets.get(&camera),
    ) else {
        return;
    };
    pass.set_vertex_buffer(0, vertices.slice(..));
    pass.set_index_buffer(indices.slice(..), IndexFormat::Uint32);
    pass.set_bind_group(0, transform, &[offset]);

    let (pipelines, cache) = (world.resource::<Pipelines>(), world.resource::<PipelineCache>());
    let window = URect::new(0, 0, view.viewport.z, view.viewport.w);
    for part in &meshes.parts {
        let texture = match part.texture {
            TextureId::Managed(id) => EguiTextureId::Managed(camera, id),
            TextureId::User(id) => EguiTextureId::User(id),
        };
        let texture = world.resource::<EguiTextureBindGroups>().get(&texture);
        let clip = part.clip.intersect(window);
        let Some((texture, _)) = texture.filter(|_| !clip.is_empty()) else { continue };
        pass.set_bind_group(1, texture, &[]);
        pass.set_scissor_rect(clip.min.x, clip.min.y, clip.width(), clip.height());
        for Batch { fill, indices } in &part.batches {
            // The shader is still loading during the first frames.
            if let Some(pipeline) = cache.get_render_pipeline(pipelines.0[*fill as usize]) {
                pass.set_render_pipeline(pipeline);
                let first = part.first_index;
                pass.draw_indexed(first + indices.start..first + indices.end, 0, 0..1);
            }
        }
    }
}
