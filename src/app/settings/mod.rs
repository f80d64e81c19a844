//! The player's choices, which come back at the next start.

mod bindings;
mod file;
mod first_to;
mod occupant;
mod person;
mod race;
mod saving;
mod setup;

use std::time::Duration;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::actions::{Action, HumanId};
use super::theme::{THEMES, Theme};
use crate::games::Game;
use crate::map::Format;
use crate::rules::{RuleChoices, Rules};
pub use bindings::{Bindings, Control, Key};
pub use file::load;
pub use first_to::FirstTo;
pub use occupant::Occupant;
pub use person::{LONGEST_NAME, Person, Steering};
pub use race::RaceSetup;
pub use saving::insert;
pub use setup::{Mode, Setup};

/// The slowest speed, in milliseconds a step.
pub const MAX_STEP_MS: u32 = Rules::MAX_STEP_MS;

pub fn plugin(app: &mut App) {
    let theme = Theme::named(&app.world().resource::<Settings>().theme);
    app.insert_resource(theme)
        .add_systems(PreUpdate, apply_theme.run_if(resource_changed::<Settings>))
        .add_observer(toggle)
        .add_plugins(saving::plugin);
}

/// The time from one step to the next in milliseconds, where 0 is flat out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pace(pub u32);

impl Pace {
    pub const FLAT_OUT: Self = Self(0);

    /// `None` when flat out.
    pub fn interval(self) -> Option<Duration> {
        (self != Self::FLAT_OUT).then(|| Duration::from_millis(self.0.into()))
    }
}

/// The settings file, field for field.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub mode: Mode,
    #[serde(flatten)]
    player_1: Person,
    player_2: Person,
    player_3: Person,
    player_4: Person,
    /// The speed of rounds with a human in them.
    pub step_ms: u32,
    pub watch_step_ms: Pace,
    pub theme: String,
    pub reduced_motion: bool,
    /// Draw what computer players are planning.
    pub overlay: bool,
    /// In per cent.
    pub volume: u8,
    pub muted: bool,
    /// The most frames a second, or 0 to suit the display and the graphics adapter.
    pub frame_cap: u32,
    /// Draw once a step, and not in between.
    pub battery_saver: bool,
    pub window: WindowShape,
    pub keys: Bindings,
    single: Setup,
    two_player: Setup,
    versus: Setup,
    watch: Setup,
    pub race: RaceSetup,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WindowShape {
    pub width: u32,
    pub height: u32,
    pub full_screen: bool,
}

impl WindowShape {
    /// The sides that are remembered: large enough to use, and small enough for any adapter.
    pub const SIDES: std::ops::RangeInclusive<u32> = 300..=8192;
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            mode: Mode::Single,
            player_1: Person::unnamed(HumanId(0)),
            player_2: Person::unnamed(HumanId(1)),
            player_3: Person::unnamed(HumanId(2)),
            player_4: Person::unnamed(HumanId(3)),
            step_ms: Rules::STEP_MS,
            watch_step_ms: Pace(32),
            theme: THEMES[0].id.into(),
            reduced_motion: false,
            overlay: false,
            volume: 60,
            muted: false,
            frame_cap: 0,
            battery_saver: false,
            window: WindowShape { width: 1280, height: 720, full_screen: false },
            keys: Bindings::default(),
            single: Mode::Single.first_setup(),
            two_player: Mode::TwoPlayer.first_setup(),
            versus: Mode::Versus.first_setup(),
            watch: Mode::Watch.first_setup(),
            race: RaceSetup::default(),
        }
    }
}

impl Settings {
    /// What a file means by the settings that it leaves out: every mode plays Classic.
    pub(super) fn unstated() -> Self {
        let (two_player, versus) = (Mode::TwoPlayer.classic(), Mode::Versus.classic());
        Self { two_player, versus, ..Self::default() }
    }

    /// The game that the current mode's rules amount to, if any.
    pub fn game(&self) -> Option<&'static Game> {
        self.setup().game(self.mode)
    }

    pub fn choose_game(&mut self, game: &Game) {
        let mode = self.mode;
        self.setup_mut().choose_game(game, mode);
    }

    /// The choices of the current mode.
    pub fn setup(&self) -> &Setup {
        match self.mode {
            Mode::Single => &self.single,
            Mode::TwoPlayer => &self.two_player,
            Mode::Versus => &self.versus,
            Mode::Watch => &self.watch,
        }
    }

    pub fn setup_mut(&mut self) -> &mut Setup {
        match self.mode {
            Mode::Single => &mut self.single,
            Mode::TwoPlayer => &mut self.two_player,
            Mode::Versus => &mut self.versus,
            Mode::Watch => &mut self.watch,
        }
    }

    /// The current mode's clock, or 0 for none. One that `--steps` gave is rounded up.
    pub fn clock_seconds(&self) -> u32 {
        let rules = &self.setup().rules;
        let seconds = |steps: u64| steps.saturating_mul(self.step_ms.into()).div_ceil(1000);
        let given =
            rules.steps.map(|steps| seconds(steps).min(RuleChoices::MAX_SECONDS.into()) as u32);
        given.or(rules.seconds).unwrap_or(0)
    }

    pub fn set_clock_seconds(&mut self, seconds: u32) {
        let rules = &mut self.setup_mut().rules;
        (rules.seconds, rules.steps) = (Some(seconds), None);
    }

    /// Has every mode that plays on the map file `old` follow it to its new name.
    pub fn rename_map_file(&mut self, old: &str, new: &str) {
        let setups = [&mut self.single, &mut self.two_player, &mut self.versus, &mut self.watch];
        for map in setups.map(|setup| &mut setup.map).into_iter().chain([&mut self.race.map]) {
            if map == old || map == Format::split(old).0 {
                *map = new.into();
            }
        }
    }

    /// Says what is expected of a value that has the right type and is out of range.
    fn check(&self) -> Result<(), String> {
        within(self.step_ms, 1..=MAX_STEP_MS)?;
        within(self.watch_step_ms.0, 0..=MAX_STEP_MS)?;
        within(self.volume.into(), 0..=100)?;
        within(self.window.width, WindowShape::SIDES)?;
        within(self.window.height, WindowShape::SIDES)?;
        if self.frame_cap != 0 {
            within(self.frame_cap, 10..=1000)?;
        }
        self.race.check()?;
        HumanId::all().try_for_each(|human| self.person(human).check())?;
        if THEMES.iter().all(|theme| theme.id != self.theme) {
            return Err(format!("expected one of {}", THEMES.map(|theme| theme.id).join(", ")));
        }
        [&self.single, &self.two_player, &self.versus, &self.watch]
            .into_iter()
            .try_for_each(Setup::check)
    }
}

fn within(value: u32, range: std::ops::RangeInclusive<u32>) -> Result<(), String> {
    let expected = || format!("expected a number from {} to {}", range.start(), range.end());
    range.contains(&value).ok_or_else(expected)
}

fn toggle(action: On<Action>, mut settings: ResMut<Settings>) {
    match *action {
        Action::Overlay => settings.overlay ^= true,
        Action::Mute => settings.muted ^= true,
        Action::FullScreen => settings.window.full_screen ^= true,
        _ => {}
    }
}

fn apply_theme(settings: Res<Settings>, mut theme: ResMut<Theme>) {
    if theme.id != settings.theme {
        let seat_colours = theme.seat_colours;
        *theme = Theme::named(&settings.theme).with_look(theme.look);
        theme.seat_colours = seat_colours;
    }
}
