//! The game with no window, driven by the messages that real devices send.

mod campaign;
mod controls;
mod editor;
mod endings;
mod faults;
mod flow;
mod journeys;
mod map_list;
mod maps;
mod matches;
mod panel;
mod race;
mod records;
mod screens;
mod settings;
mod stepping;
mod twists;
mod view;
mod watch;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy::input::keyboard::{Key as LogicalKey, KeyboardInput, NativeKey};
use bevy::input::{ButtonState, InputPlugin};
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::time::TimeUpdateStrategy;
use bevy::window::{WindowCloseRequested, WindowFocused};
use tempfile::TempDir;

use super::actions::HumanId;
use super::notices::Notices;
use super::play::Round;
use super::settings::Settings;
use super::state::{Dialog, Phase, Screen};
use super::{Launch, Mode, disk, ui, window};
use crate::grid::Direction;
use crate::rules::{RuleChoices, Seat, Snake};
use crate::store::Folders;

const FRAME: Duration = Duration::from_millis(10);
/// How long a test waits for another thread before it fails.
const TIMEOUT: Duration = Duration::from_secs(120);

/// A player's folders, which outlive each run of the game.
#[derive(Clone)]
struct Machine(Arc<TempDir>);

impl Machine {
    fn new() -> Self {
        Self(Arc::new(tempfile::tempdir().unwrap()))
    }

    fn folders(&self) -> Folders {
        Folders::under(self.0.path())
    }

    fn write(&self, path: PathBuf, contents: impl AsRef<[u8]>) -> PathBuf {
        crate::store::write_atomically(&path, contents.as_ref()).unwrap();
        path
    }

    fn run(&self, launch: Launch) -> Game {
        self.launch(Launch { seed: launch.seed.or(Some(1)), ..launch })
    }

    /// Not even a seed, which would ask for a round of free play.
    fn run_with_no_options(&self) -> Game {
        self.launch(default())
    }

    fn launch(&self, launch: Launch) -> Game {
        let mut app = App::new();
        Launch { folders: Some(self.folders()), ..launch }.prepare(&mut app).unwrap();
        app.add_plugins((
            super::maps::sources,
            MinimalPlugins,
            StatesPlugin,
            InputPlugin,
            window::asset_settings(),
        ))
        .add_message::<WindowFocused>()
        .add_message::<WindowCloseRequested>()
        .add_plugins((super::game, window::interruptions::focus_and_monitors, ui::parts))
        .add_systems(PreUpdate, window::shutdown::quit_on_close_button)
        .init_asset::<Mesh>()
        .init_asset::<Image>()
        .add_plugins((super::view::plugin, window::engine_tuning::plugin));
        let mut game = Game { app, machine: self.clone(), has_quit: false };
        game.frame(FRAME);
        game
    }
}

/// A round that is already moving, on an empty board with room to turn.
fn started(mode: Mode) -> Game {
    Machine::new().run(Launch {
        mode: Some(mode),
        map: Some("40x40".into()),
        start: true,
        ..default()
    })
}

struct Game {
    app: App,
    machine: Machine,
    has_quit: bool,
}

impl Game {
    fn frame(&mut self, length: Duration) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(length)).update();
        self.has_quit |= self.app.should_exit().is_some();
    }

    fn wait(&mut self, time: Duration) {
        (0..time.div_duration_f32(FRAME).ceil() as u32).for_each(|_| self.frame(FRAME));
    }

    #[track_caller]
    fn until(&mut self, done: impl Fn(&mut Self) -> bool) {
        let began = Instant::now();
        while !done(self) {
            assert!(began.elapsed() < TIMEOUT, "it never happened");
            self.frame(FRAME);
        }
    }

    /// Plays that many steps, and gives the first snake's heading after each.
    #[track_caller]
    fn steps(&mut self, count: u64) -> Vec<Direction> {
        let (first, mut headings) = (self.round().steps(), Vec::new());
        for step in first + 1..=first + count {
            self.until(|game| game.round().steps() == step || game.phase() == Phase::Over);
            headings.push(self.snake(0).heading());
        }
        headings
    }

    fn finish_round(&mut self) {
        self.until(|game| game.phase() == Phase::Over);
        self.finish_disk_work();
    }

    fn finish_disk_work(&mut self) {
        // What was changed since the last frame may ask for work in this one.
        self.frame(Duration::ZERO);
        disk::finish(self.app.world_mut());
        self.frame(FRAME);
    }

    fn key(
        &mut self,
        key_code: KeyCode,
        state: ButtonState,
        logical_key: LogicalKey,
        repeat: bool,
    ) {
        let window = Entity::PLACEHOLDER;
        self.app.world_mut().write_message(KeyboardInput {
            key_code,
            logical_key,
            state,
            text: None,
            repeat,
            window,
        });
    }

    /// Presses and releases keys in order, all within one frame that takes no time.
    fn press<const N: usize>(&mut self, keys: [KeyCode; N]) {
        for (key, state) in keys
            .into_iter()
            .flat_map(|key| [(key, ButtonState::Pressed), (key, ButtonState::Released)])
        {
            let meaning = match key {
                KeyCode::Escape => LogicalKey::Escape,
                _ => LogicalKey::Unidentified(NativeKey::Unidentified),
            };
            self.key(key, state, meaning, false);
        }
        self.frame(Duration::ZERO);
    }

    fn send(&mut self, message: impl Message) {
        self.app.world_mut().write_message(message);
        self.frame(Duration::ZERO);
    }

    fn trigger<E: for<'a> Event<Trigger<'a>: Default>>(&mut self, event: E) {
        self.app.world_mut().trigger(event);
        self.app.world_mut().flush();
        self.frame(Duration::ZERO);
    }

    /// Closes the window, and leaves the machine as the game left it.
    fn quit(mut self) -> Machine {
        self.send(WindowCloseRequested { window: Entity::PLACEHOLDER });
        assert_eq!(self.app.should_exit(), Some(AppExit::Success));
        self.machine
    }

    fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    fn round(&self) -> &Round {
        self.get()
    }

    fn snake(&self, seat: usize) -> &Snake {
        self.round().snake(Seat::new(seat).unwrap())
    }

    fn settings(&mut self) -> Mut<'_, Settings> {
        self.app.world_mut().resource_mut()
    }

    fn phase(&self) -> Phase {
        **self.get::<State<Phase>>()
    }

    fn screen(&self) -> Screen {
        **self.get::<State<Screen>>()
    }

    fn dialog(&self) -> Dialog {
        **self.get::<State<Dialog>>()
    }

    fn notices(&self) -> &[String] {
        self.get::<Notices>().shown()
    }
}
