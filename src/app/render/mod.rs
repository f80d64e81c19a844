//! Draws each frame in one render pass, straight into the window.
//!
//! Bevy's own 2D schedule clears a colour texture and a depth buffer, draws in three passes, and
//! copies the result to the window in a fourth. A flat scene with no post-processing needs none of
//! that, and those passes were most of a frame's cost.

mod egui_batches;
mod egui_painter;
mod font_atlas;

use bevy::camera::ClearColorConfig;
use bevy::core_pipeline::core_2d::{Opaque2d, Transparent2d};
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::render_phase::{ViewBinnedRenderPhases, ViewSortedRenderPhases};
use bevy::render::render_resource::{RenderPassDescriptor, TextureFormat};
use bevy::render::renderer::{RenderContext, ViewQuery};
use bevy::render::view::{ExtractedView, ExtractedWindow, ViewTarget};
use bevy::render::{Render, RenderApp, RenderSystems};
use bevy::sprite_render::{Materials2dPlugin, Mesh2dRenderPlugin, check_views_need_specialization};

/// What nearly every desktop gives a window. The real format is known from the second frame on.
const USUAL_FORMAT: TextureFormat = TextureFormat::Bgra8UnormSrgb;

pub fn plugin(app: &mut App) {
    let set_format = use_window_format
        .in_set(RenderSystems::CreateViews)
        .before(check_views_need_specialization);
    app.add_plugins((Mesh2dRenderPlugin, Materials2dPlugin))
        .add_plugins((egui_painter::plugin, font_atlas::plugin))
        .sub_app_mut(RenderApp)
        .add_systems(Render, set_format)
        .add_systems(SinglePass, draw_frame);
}

/// The schedule that draws a camera's view. Its pass has no depth buffer, so a material for it
/// must ask for none.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct SinglePass;

/// Pipelines are built for the view's format, which is otherwise that of Bevy's colour texture.
fn use_window_format(
    mut view: Single<&mut ExtractedView, With<ExtractedCamera>>,
    window: Single<&ExtractedWindow>,
) {
    view.target_format = window.swap_chain_texture_view_format.unwrap_or(USUAL_FORMAT);
}

fn draw_frame(
    world: &World,
    view: ViewQuery<(&ExtractedCamera, &ExtractedView, &ViewTarget)>,
    opaque: Res<ViewBinnedRenderPhases<Opaque2d>>,
    transparent: Res<ViewSortedRenderPhases<Transparent2d>>,
    mut context: RenderContext,
) -> Result {
    let (entity, (camera, view, target)) = (view.entity(), view.into_inner());
    let backdrop = match camera.clear_color {
        ClearColorConfig::Custom(colour) => colour.into(),
        _ => LinearRgba::BLACK,
    };
    let Some(window) = target.out_texture_color_attachment(Some(backdrop)) else { return Ok(()) };
    let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
        label: Some("single_pass"),
        color_attachments: &[Some(window)],
        ..default()
    });
    if target.out_texture_view_format() != Some(view.target_format) {
        return Ok(());
    }
    if let Some(floors) = opaque.get(&view.retained_view_entity) {
        floors.render(&mut pass, world, entity)?;
    }
    if let Some(layers) = transparent.get(&view.retained_view_entity) {
        layers.render(&mut pass, world, entity)?;
    }
    egui_painter::paint(&mut pass, world, view);
    Ok(())
}
