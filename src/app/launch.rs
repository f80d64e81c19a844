//! What the command line asks of this run, on top of the stored settings.

use std::path::PathBuf;

use bevy::prelude::*;

use super::campaign::ShowPack;
use super::disk::{Disk, UserFolders};
use super::maps::{ChosenMap, MapLibrary};
use super::notices::Notices;
use super::play::{ChosenLevel, FixedSeed, LeaveRound, StartRound};
use super::race::RaceMap;
use super::records::RecordTo;
use super::settings::{self, FirstTo, Mode, Occupant, Pace, Settings};
use super::state::{Destination, Dialog, PendingState, Phase, RacePhase, Screen};
use super::viewer::PendingReplay;
use super::waking::Waker;
use super::welcome::{LitChoice, WelcomeChoice};
use crate::ai::PlayerKind;
use crate::clock::today;
use crate::games::Game;
use crate::race::Race;
use crate::replay::Playback;
use crate::rules::{Round, RuleChoices, SetupError, TwistError};
use crate::store::catalogue::{Catalogue, MapError};
use crate::store::packs::{LevelCatalogue, PackError, Wanted};
use crate::store::{Folders, RecordFile, StoreError};

/// How the game is to start. What is `None` comes from the settings; nothing here is stored.
#[derive(Default)]
pub struct Launch {
    /// Where the player's files live. Without folders, nothing is read or stored.
    pub folders: Option<Folders>,
    /// A level or a pack to open on, as `--level` names it.
    pub level: Option<String>,
    /// Open on a race. Then `map`, `computers` and `step_ms` are the race's.
    pub race: bool,
    pub mode: Option<Mode>,
    /// Takes the place of the mode's map, rules and opponents, before the fields below apply.
    pub game: Option<Game>,
    /// A map's name, path or size.
    pub map: Option<String>,
    /// The computer seats, in place of the mode's own.
    pub computers: Vec<PlayerKind>,
    pub seed: Option<u64>,
    pub rules: RuleChoices,
    pub step_ms: Option<u32>,
    pub first_to: Option<FirstTo>,
    /// Set the snakes moving at once.
    pub start: bool,
    /// Write each round's replay to this file.
    pub record: Option<PathBuf>,
    /// Open on this replay.
    pub replay: Option<Playback>,
    /// The step of the replay to begin at.
    pub replay_from: u64,
}

/// Why the game cannot start as asked.
#[derive(Debug, thiserror::Error)]
pub enum LaunchError {
    #[error(transparent)]
    Map(#[from] MapError),
    #[error(transparent)]
    Level(#[from] PackError),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Twist(#[from] TwistError),
    #[error(transparent)]
    Record(#[from] StoreError),
    #[error("a match needs several snakes: add --ai, or give --mode two-player or versus")]
    NobodyToBeat,
    #[error("a race has from {} to {} players: give --ai once for each", Race::RACERS.start(), Race::RACERS.end())]
    Racers,
}

impl Launch {
    /// Reads the settings and the map, before the window opens, so that a mistake opens none.
    pub(super) fn prepare(mut self, app: &mut App) -> Result<(), LaunchError> {
        let mut notices = Notices::default();
        let stored = settings::load(self.folders.as_ref(), &mut notices);
        let mut settings = stored.clone();
        let library = MapLibrary::new(Catalogue::new(self.folders.as_ref()));
        if let Some(map) = self.take_race_options(&mut settings, &library.catalogue)? {
            app.insert_resource(map);
        }
        self.apply_to(&mut settings);
        settings.setup().rules.check()?;
        let chosen = match &self.map {
            Some(map) => ChosenMap::from_option(map, &library.catalogue)?,
            None => ChosenMap::remembered(&settings, &library.catalogue),
        };
        chosen.report_error(&mut notices);
        self.check(&settings, &chosen)?;
        if self.first_to > Some(FirstTo::One) && settings.setup().seats.len() == 1 {
            return Err(LaunchError::NobodyToBeat);
        }
        if self.describes_a_round() {
            app.insert_resource(LitChoice(WelcomeChoice::FreePlay));
        }
        let shows_lobby = self.describes_a_round() && settings.mode.has_lobby();
        let shows_pack = self.open_level(app)?;
        let record = self.record.map(RecordFile::new).transpose()?;

        settings::insert(app, stored, settings);
        app.insert_resource(notices)
            .insert_resource(library)
            .insert_resource(chosen)
            .insert_resource(FixedSeed(self.seed))
            .init_resource::<Waker>()
            .init_resource::<Disk>();
        if let Some(folders) = self.folders {
            app.insert_resource(UserFolders(folders));
        }
        if let Some(file) = record {
            app.insert_resource(RecordTo::new(file));
        }
        if let Some(playback) = self.replay {
            app.insert_resource(PendingReplay::new(playback, self.replay_from));
            app.add_systems(PostStartup, |mut commands: Commands| {
                commands.trigger(LeaveRound(Destination::Replay));
            });
        } else if self.race {
            let phase = RacePhase(if self.start { Phase::Running } else { Phase::Ready });
            app.add_systems(PostStartup, move |mut commands: Commands| {
                commands.set_state(Screen::Race);
                commands.set_state(phase);
            });
        } else if self.start && !shows_pack {
            app.add_systems(PostStartup, start_at_once);
        } else if shows_lobby {
            app.add_systems(PostStartup, |mut screen: PendingState<Screen>| {
                screen.set(Screen::Lobby)
            });
        }
        Ok(())
    }

    /// Gives a race the options that are meant for it, and reads its map.
    fn take_race_options(
        &mut self,
        settings: &mut Settings,
        catalogue: &Catalogue,
    ) -> Result<Option<RaceMap>, LaunchError> {
        if self.race {
            let race = &mut settings.race;
            race.step_ms = self.step_ms.take().map_or(race.step_ms, Pace);
            if !self.computers.is_empty() {
                race.racers = std::mem::take(&mut self.computers);
            }
            if !Race::RACERS.contains(&race.racers.len()) {
                return Err(LaunchError::Racers);
            }
            if let Some(map) = self.map.take() {
                race.map = map;
                return Ok(Some(RaceMap::load(&race.map, catalogue)?));
            }
        }
        Ok(RaceMap::remembered(settings, catalogue))
    }

    /// Whoever has given such options wants that round, and not the campaign.
    fn describes_a_round(&self) -> bool {
        let Self { mode, game, map, seed, step_ms, first_to, record, .. } = self;
        let given = [
            mode.is_some(),
            game.is_some(),
            map.is_some(),
            seed.is_some(),
            step_ms.is_some(),
            first_to.is_some(),
            record.is_some(),
        ];
        let has_rules = !self.computers.is_empty() || self.rules != RuleChoices::default();
        self.level.is_none() && (given.contains(&true) || has_rules)
    }

    /// Says whether `level` named a pack, which has no round to start.
    fn open_level(&self, app: &mut App) -> Result<bool, PackError> {
        let Some(wanted) = &self.level else { return Ok(false) };
        let catalogue = LevelCatalogue::new(self.folders.as_ref());
        match catalogue.locate(wanted, today())? {
            Wanted::Level(place) => {
                app.insert_resource(ChosenLevel::new(catalogue.load(&place)?, place));
                if !self.start {
                    app.add_systems(PostStartup, show_level_card);
                }
                Ok(false)
            }
            Wanted::Pack(pack) => {
                let show = move |mut commands: Commands| commands.trigger(ShowPack(pack.clone()));
                app.add_systems(PostStartup, show);
                Ok(true)
            }
        }
    }

    fn apply_to(&self, settings: &mut Settings) {
        let brings_snakes = self.game.as_ref().is_some_and(|game| game.snakes.is_some());
        let needs_snakes = self.first_to > Some(FirstTo::One) && settings.setup().seats.len() == 1;
        let implied = match self.computers.is_empty() {
            true => (needs_snakes && !brings_snakes).then_some(Mode::TwoPlayer),
            false => Some(Mode::Versus),
        };
        let mode = self.mode.or(implied).unwrap_or(settings.mode);
        settings.mode = mode;
        if let Some(step_ms) = self.step_ms {
            settings.step_ms = step_ms;
            settings.watch_step_ms = Pace(step_ms);
        }
        let setup = settings.setup_mut();
        match &self.game {
            Some(game) => setup.choose_game(game, mode),
            // What is asked for now wins over what is stored.
            None => {
                let asked = self.rules.twist_set();
                setup.rules.twists.retain(|twist| asked.conflict_with(twist.kind()).is_none());
            }
        }
        if !self.computers.is_empty() {
            let humans = std::iter::repeat_n(Occupant::Human, mode.humans());
            setup.seats =
                humans.chain(self.computers.iter().copied().map(Occupant::Computer)).collect();
        }
        setup.first_to = self.first_to.unwrap_or(setup.first_to);
        setup.map = self.map.clone().unwrap_or(setup.map.clone());
        setup.rules = self.rules.or(&setup.rules);
    }

    /// The panel trims choices to fit the map. Options that do not fit are refused instead.
    fn check(&self, settings: &Settings, chosen: &ChosenMap) -> Result<(), SetupError> {
        let (map, setup) = (chosen.map(), settings.setup());
        let seats = if self.computers.is_empty() { 1 } else { setup.seats.len() };
        self.rules.resolve(map, seats, settings.step_ms).check(map, &Round::starts(map, seats)?)
    }
}

fn show_level_card(mut screen: PendingState<Screen>, mut dialog: PendingState<Dialog>) {
    screen.set(Screen::Play);
    dialog.set(Dialog::LevelCard);
}

fn start_at_once(mut screen: PendingState<Screen>, mut commands: Commands) {
    screen.set(Screen::Play);
    commands.trigger(StartRound::AtOnce);
}
