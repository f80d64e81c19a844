//! Bevy's own plugins, and the window that they open.

pub mod engine_tuning;
mod failure;
mod gamepad_wake;
pub mod interruptions;
pub mod message_box;
mod pacing;
pub mod shutdown;
mod size;

use std::num::NonZero;

use bevy::app::TerminalCtrlCHandlerPlugin;
use bevy::asset::{AssetMetaCheck, RenderAssetUsages};
use bevy::ecs::system::NonSendMarker;
use bevy::image::{CompressedImageFormats, ImageSampler, ImageType};
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::settings::{PowerPreference, WgpuSettings};
use bevy::sprite::SpritePlugin;
use bevy::sprite_render::SpriteRenderPlugin;
use bevy::window::{WindowCreated, WindowMode};
use bevy::winit::{EventLoopProxyWrapper, WINIT_WINDOWS};

use super::controls::KeyLabels;
use super::disk::Disk;
use super::settings::{Settings, WindowShape};
use super::waking::Waker;

/// gilrs logs an error each time that a signal or a laptop's sleep interrupts its wait.
const LOG_FILTER: &str = "gilrs_core=off";

pub fn plugin(app: &mut App) {
    failure::explain_missing_graphics(app.world().resource::<Disk>().exit_saver());
    let shape = app.world().resource::<Settings>().window;
    let window = Window {
        title: "Coil".into(),
        name: Some("coil".into()),
        resolution: (shape.width, shape.height).into(),
        // It is shown once it fits the screen. It starts windowed, so that full screen has a size
        // to return to.
        visible: false,
        // Each queued frame adds a frame of latency to the keys.
        desired_maximum_frame_latency: NonZero::new(1),
        ..default()
    };
    // Bevy's default would wake a laptop's discrete GPU.
    let power_preference = PowerPreference::from_env().unwrap_or(PowerPreference::LowPower);
    let render_creation = WgpuSettings { power_preference, ..default() }.into();
    let bevy = DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window),
            close_when_requested: false,
            ..default()
        })
        .set(asset_settings())
        .set(LogPlugin { level: Level::ERROR, filter: LOG_FILTER.into(), ..default() })
        // An idle window would never draw a shader that finished compiling late.
        .set(RenderPlugin { render_creation, synchronous_pipeline_compilation: true, ..default() })
        .disable::<PipelinedRenderingPlugin>()
        // The board is made of meshes, and `render` adds the plugins for those.
        .disable::<SpritePlugin>()
        .disable::<SpriteRenderPlugin>()
        .disable::<TerminalCtrlCHandlerPlugin>();
    app.add_plugins((bevy, pacing::plugin, gamepad_wake::plugin))
        .add_plugins((interruptions::plugin, shutdown::plugin, size::plugin))
        .add_systems(PreStartup, connect_waker)
        .add_systems(Startup, learn_layout)
        .add_systems(
            Update,
            (set_icon.run_if(on_message::<WindowCreated>), follow_settings.run_if(not(run_once))),
        );
}

/// Map files have no `.meta` files beside them.
pub fn asset_settings() -> AssetPlugin {
    AssetPlugin { meta_check: AssetMetaCheck::Never, ..default() }
}

fn window_mode(shape: WindowShape) -> WindowMode {
    if shape.full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    }
}

/// It sits out the first frame, since Bevy would apply a new mode before a new size.
fn follow_settings(settings: Res<Settings>, mut window: Single<&mut Window>) {
    let mode = window_mode(settings.window);
    if window.mode != mode || !window.visible {
        (window.mode, window.visible) = (mode, true);
    }
}

fn connect_waker(waker: Res<Waker>, proxy: Res<EventLoopProxyWrapper>) {
    waker.connect((**proxy).clone());
}

fn learn_layout(disk: Res<Disk>) {
    disk.run(KeyLabels::from_x11_layout, |labels, world| {
        labels.into_iter().for_each(|labels| world.insert_resource(labels))
    });
}

/// Bevy has no setting for the icon, so this goes to winit, on the main thread.
fn set_icon(window: Single<Entity, With<Window>>, _: NonSendMarker) -> Result {
    let (png, kind) = (include_bytes!("../../../assets/icon.png"), ImageType::Extension("png"));
    let image = Image::from_buffer(
        png,
        kind,
        CompressedImageFormats::NONE,
        true,
        ImageSampler::Default,
        RenderAssetUsages::MAIN_WORLD,
    )?;
    let UVec2 { x: width, y: height } = image.size();
    let icon = winit::window::Icon::from_rgba(image.data.unwrap_or_default(), width, height)?;
    WINIT_WINDOWS.with_borrow(|windows| {
        windows.get_window(*window).map(|window| window.set_window_icon(Some(icon)))
    });
    Ok(())
}
