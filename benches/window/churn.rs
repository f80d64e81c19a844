//! Plays a thousand rounds on a hundred changes of map, and prints what the process holds.

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use coil::store::catalogue::BUILT_IN;

use crate::probe::megabytes;

const ROUNDS: usize = 1000;
const FRAMES_A_ROUND: usize = 4;
/// Two visits to each of five maps, after which the board is as it was.
const ROUNDS_A_REPORT: usize = 100;

pub fn run(mut app: App) {
    app.add_systems(Update, churn).run();
}

fn churn(world: &mut World, mut frames: Local<usize>) {
    *frames += 1;
    let (round, frame, window) =
        (*frames / FRAMES_A_ROUND, *frames % FRAMES_A_ROUND, Entity::PLACEHOLDER);
    if frame == 0 && round % ROUNDS_A_REPORT == 0 {
        println!(
            "{round} rounds: {:.1} MB, {} entities",
            megabytes("VmRSS:"),
            world.entities().count_spawned()
        );
    }
    if round == ROUNDS {
        std::process::exit(0);
    } else if frame == 0 && round % 10 == 1 {
        let (file, _) = BUILT_IN[round / 10 % 5];
        let path_buf = [env!("CARGO_MANIFEST_DIR"), "assets/maps", file].iter().collect();
        world.write_message(FileDragAndDrop::DroppedFile { window, path_buf });
    } else if frame == 1 {
        let (key_code, logical_key, state) =
            (KeyCode::KeyR, Key::Character("r".into()), ButtonState::Pressed);
        world.write_message(KeyboardInput {
            key_code,
            logical_key,
            state,
            text: None,
            repeat: false,
            window,
        });
    }
}
