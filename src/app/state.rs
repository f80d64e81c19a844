//! Where the player is: which screen, how far the round has come, and which dialog is open.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::state::state::FreelyMutableState;

pub fn plugin(app: &mut App) {
    app.init_state::<Screen>()
        .init_state::<Phase>()
        .init_state::<RacePhase>()
        .init_state::<Dialog>();
}

/// What fills the window.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Welcome,
    /// The map of a pack's worlds.
    Pack,
    /// The player's own packs.
    PackList,
    /// The daily challenges.
    Calendar,
    /// Where people join a game and get ready.
    Lobby,
    /// Computer players side by side, each on a board of its own.
    Race,
    Play,
    Replay,
    Editor,
}

impl Screen {
    /// Whether it lacks the board of a round or of the editor.
    pub fn is_menu(self) -> bool {
        !matches!(self, Self::Play | Self::Replay | Self::Editor)
    }
}

/// How far the round on the board has come. Steps are played only while it is `Running`.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Phase {
    #[default]
    Ready,
    Countdown,
    Running,
    Paused,
    Over,
}

impl Phase {
    /// Begun, and not yet over.
    pub fn is_mid_round(self) -> bool {
        !matches!(self, Self::Ready | Self::Over)
    }

    /// Moving, or about to.
    pub fn is_live(self) -> bool {
        matches!(self, Self::Countdown | Self::Running)
    }
}

/// How far the race has come. Away from [`Screen::Race`], it is `Ready`.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct RacePhase(pub Phase);

/// What lies over the screen and takes the keys.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Dialog {
    #[default]
    None,
    Help,
    Settings,
    Maps,
    Twists,
    OpenFile,
    OpenFolder,
    /// A level's goal, hint and stars, before its first round.
    LevelCard,
    Scores,
    Replays,
    Ask(Question),
}

impl Dialog {
    pub fn is_for_files(self) -> bool {
        matches!(self, Self::OpenFile | Self::OpenFolder)
    }
}

/// What the game asks before something would be lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Question {
    Restart,
    /// Restart, because the mode, the map or the opponents were changed.
    ApplySetup,
    Quit,
    /// End the round in progress, to go there.
    Leave(Destination),
    /// The editor is being left with unsaved changes.
    SaveMap(AfterSave),
    /// A save has found a file in its way.
    ReplaceMap(AfterSave),
    /// The editor's map is to be saved as a level.
    SaveLevel,
    /// The game last ended with unsaved changes in the editor.
    ResumeDrawing,
}

/// What can take the place of a round or a race.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Destination {
    Editor,
    Replay,
    Level,
    /// The round that stands ready behind a race.
    FreePlay,
    Menu(Screen),
}

/// What the player was doing when a map had to be saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AfterSave {
    Stay,
    CloseEditor,
    Quit,
}

/// Reads and sets a state, and reads a pending change as if it were made. Bevy changes states
/// once a frame, but the second key of a frame must see what the first one did.
#[derive(SystemParam)]
pub struct PendingState<'w, S: FreelyMutableState + Copy> {
    state: Res<'w, State<S>>,
    next: ResMut<'w, NextState<S>>,
}

impl<S: FreelyMutableState + Copy> PendingState<'_, S> {
    pub fn get(&self) -> S {
        match *self.next {
            NextState::Pending(next) | NextState::PendingIfDifferent(next) => next,
            NextState::Unchanged => **self.state,
        }
    }

    /// Staying in a state runs neither its `OnExit` nor its `OnEnter`.
    pub fn set(&mut self, state: S) {
        self.next.set_if_different(state);
    }
}
