//! What bare Bevy costs: a window with one egui label and 300 moving sprites.

mod probe;

use std::time::Instant;

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass, egui};

fn main() {
    let (launched, mut app) = (Instant::now(), App::new());
    // As in the game, so that the first frames have something in them.
    let render = RenderPlugin { synchronous_pipeline_compilation: true, ..default() };
    app.add_plugins((DefaultPlugins.set(render), EguiPlugin::default()))
        .add_systems(Startup, spawn)
        .add_systems(Update, orbit)
        .add_systems(EguiPrimaryContextPass, label);
    // A sprite's shader is costly for a software adapter, so plain meshes are a stricter baseline.
    if std::env::args().any(|argument| argument == "meshes") {
        app.add_systems(PostStartup, replace_sprites);
    }
    // This shows how much of the game's time outside drawing is Bevy's own.
    if std::env::args().any(|argument| argument == "one-thread") {
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
    }
    probe::run(app, launched);
}

fn spawn(mut commands: Commands) {
    commands.spawn((Camera2d, Msaa::Off));
    commands.spawn_batch((0..300).map(|_| Sprite::from_color(Color::WHITE, Vec2::splat(14.0))));
}

fn replace_sprites(
    sprites: Query<Entity, With<Sprite>>,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<ColorMaterial>>),
    mut commands: Commands,
) {
    let square = Mesh2d(meshes.add(Rectangle::from_length(14.0)));
    let white = MeshMaterial2d(materials.add(Color::WHITE));
    for sprite in sprites {
        commands.entity(sprite).despawn();
        commands.spawn((square.clone(), white.clone()));
    }
}

fn orbit(mut sprites: Query<&mut Transform, With<Mesh2d>>, time: Res<Time>) {
    for (index, mut sprite) in sprites.iter_mut().enumerate() {
        let index = index as f32;
        sprite.translation =
            (Vec2::from_angle(time.elapsed_secs() + index) * (40.0 + index)).extend(0.0);
    }
}

fn label(mut contexts: EguiContexts) -> Result {
    egui::Area::new("label".into()).show(contexts.ctx_mut()?, |ui| ui.label("Baseline"));
    Ok(())
}
