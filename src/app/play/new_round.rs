//! Makes a new round from the player's choices.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::{ChosenLevel, PreparedRound, Round, RoundInfo, Source};
use crate::app::maps::ChosenMap;
use crate::app::settings::{Occupant, Settings};
use crate::app::state::{PendingState, Phase};
use crate::map::Map;
use crate::replay::Recorder;
use crate::rules::{self, Rules, SeededFood};
use crate::store::ScoreKey;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, |mut commands: Commands| commands.trigger(NewRound))
        .add_systems(Update, follow_choices)
        .add_observer(new_round)
        .add_observer(demonstrate);
}

/// Puts a new round on the board, ready to start. One that is under way ends as `quit`.
#[derive(Event)]
pub struct NewRound;

/// As [`NewRound`], with the computer in the human's seat of the chosen level.
#[derive(Event)]
pub struct Demonstrate;

/// The seed of every round, if the command line gave one.
#[derive(Resource)]
pub struct FixedSeed(pub Option<u64>);

/// While this exists, new rounds try out a map from the editor.
#[derive(Resource)]
pub struct Trial {
    pub map: Arc<Map>,
    pub player: Occupant,
}

/// All that a new round is made from, but for its seed.
#[derive(Clone)]
struct RoundConfig {
    map: Arc<Map>,
    rules: Rules,
    seats: Vec<Occupant>,
    step_ms: u32,
}

impl PartialEq for RoundConfig {
    fn eq(&self, other: &Self) -> bool {
        // Comparing the maps cell by cell would be too slow for every frame.
        Arc::ptr_eq(&self.map, &other.map)
            && (self.rules, &self.seats, self.step_ms) == (other.rules, &other.seats, other.step_ms)
    }
}

/// The choices from which the next round will be made.
#[derive(SystemParam)]
pub struct Choices<'w> {
    settings: Res<'w, Settings>,
    chosen: Res<'w, ChosenMap>,
    trial: Option<Res<'w, Trial>>,
    level: Option<Res<'w, ChosenLevel>>,
    fixed_seed: Res<'w, FixedSeed>,
}

impl Choices<'_> {
    fn source(&self) -> Source {
        match (&self.trial, self.level.as_deref()) {
            (Some(_), _) => Source::Editor,
            (None, Some(level)) => Source::Level(level.clone()),
            (None, None) => Source::Settings,
        }
    }

    fn config(&self) -> RoundConfig {
        if let Source::Level(level) = self.source() {
            let opponents = level.opponents.iter().copied().map(Occupant::Computer);
            let seats = std::iter::once(Occupant::Human).chain(opponents).collect();
            return RoundConfig {
                map: level.map.clone(),
                rules: level.rules,
                seats,
                step_ms: level.step_ms,
            };
        }
        let (setup, step_ms) = (self.settings.setup(), self.settings.step_ms);
        let (map, mut seats) = match self.trial.as_deref() {
            Some(trial) => (&trial.map, vec![trial.player]),
            None => (self.chosen.map(), setup.seats.clone()),
        };
        seats.truncate(map.floor());
        let rules = setup.rules(map, seats.len(), step_ms);
        RoundConfig { map: map.clone(), rules, seats, step_ms }
    }

    /// Whether the map that the settings name is still being read.
    pub fn are_loading(&self) -> bool {
        matches!(self.source(), Source::Settings) && !self.chosen.is_named_in(&self.settings)
    }

    /// Whether they have changed since they made this round.
    pub fn differ_from(&self, round: &Round, info: &RoundInfo) -> bool {
        let (map, seats) = (round.map().clone(), info.seats.clone());
        let made_from = RoundConfig { map, rules: round.rules(), seats, step_ms: info.step_ms };
        !matches!(info.source, Source::Replay) && made_from != self.config()
    }

    fn prepare(&self, RoundConfig { map, rules, seats, step_ms }: RoundConfig) -> PreparedRound {
        let source = self.source();
        let own_seed = match &source {
            Source::Level(level) if seats[0] == Occupant::Human => level.seed,
            Source::Level(level) => level.show_seed.or(level.seed),
            _ => None,
        };
        let seed = self.fixed_seed.0.or(own_seed).unwrap_or_else(|| rand::random::<u32>().into());
        let mut food = SeededFood::new(seed);
        let round = rules::Round::new(map.clone(), rules, seats.len(), &mut food)
            .expect("the choices are trimmed to fit their map");
        let names: Vec<String> = seats.iter().map(|occupant| occupant.name().into()).collect();
        let mut info = RoundInfo::new(source, seats, seed, step_ms);
        match info.source {
            _ if !info.has_human() => {}
            Source::Settings => info.score_key = Some(ScoreKey::new(&map, rules, step_ms, &names)),
            // With another seed, a daily challenge is not the one that everyone else has.
            Source::Level(_) => info.earns_stars = own_seed.is_none_or(|own| own == seed),
            Source::Editor | Source::Replay => {}
        }
        let recorder = Recorder::new(&round, seed, step_ms, names);
        PreparedRound { round, info, play: Some((food, recorder)) }
    }
}

fn new_round(_: On<NewRound>, choices: Choices, mut commands: Commands) {
    commands.queue(choices.prepare(choices.config()));
}

fn demonstrate(_: On<Demonstrate>, choices: Choices, mut commands: Commands) {
    let (Source::Level(level), mut config) = (choices.source(), choices.config()) else { return };
    config.seats[0] = Occupant::Computer(level.demonstrator());
    commands.queue(choices.prepare(config));
}

/// Between rounds, a new choice or a saved map file shows on the board at once. One that was made
/// during the round waits until the player has seen its result.
fn follow_choices(
    choices: Choices,
    (round, info): (Res<Round>, Res<RoundInfo>),
    phase: PendingState<Phase>,
    mut last_config: Local<Option<RoundConfig>>,
    mut commands: Commands,
) {
    if choices.are_loading() {
        return;
    }
    let config = Some(choices.config());
    let has_just_changed = *last_config != config;
    *last_config = config;
    let may_show = phase.get() == Phase::Ready || (phase.get() == Phase::Over && has_just_changed);
    if may_show && choices.differ_from(&round, &info) {
        commands.trigger(NewRound);
    }
}
