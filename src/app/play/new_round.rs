//! Makes a new round from the player's choices.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::{ChosenLevel, PreparedRound, RoundInfo, Source};
use crate::app::actions::HumanId;
use crate::app::maps::ChosenMap;
use crate::app::settings::{FirstTo, Occupant, Settings};
use crate::app::state::{PendingState, Phase};
use crate::map::Map;
use crate::replay::Recorder;
use crate::rules::{self, Rules, SeededFood};
use crate::store::ScoreKey;

pub fn plugin(app: &mut App) {
    app.init_resource::<Rotation>()
        .add_systems(Startup, |mut commands: Commands| commands.trigger(NewRound))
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

/// How the next round of a match differs from its first.
#[derive(Resource, Default)]
pub struct Rotation {
    /// By how many places each snake moves on among the starts.
    pub starts: usize,
    /// The map in place of the chosen one.
    pub map: Option<Arc<Map>>,
}

/// All that a new round is made from, but for its seed and the [`Rotation`].
#[derive(Clone)]
pub(super) struct RoundConfig {
    map: Arc<Map>,
    rules: Rules,
    seats: Vec<Occupant>,
    people: Vec<HumanId>,
    step_ms: u32,
    pub first_to: FirstTo,
}

impl PartialEq for RoundConfig {
    fn eq(&self, other: &Self) -> bool {
        // Comparing the maps cell by cell would be too slow for every frame.
        Arc::ptr_eq(&self.map, &other.map)
            && (self.rules, &self.seats, self.step_ms) == (other.rules, &other.seats, other.step_ms)
            && (&self.people, self.first_to) == (&other.people, other.first_to)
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
    rotation: Res<'w, Rotation>,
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
                people: vec![HumanId::FIRST],
                step_ms: level.step_ms,
                first_to: FirstTo::One,
            };
        }
        let (setup, step_ms) = (self.settings.setup(), self.settings.step_ms);
        let (map, mut seats) = match self.trial.as_deref() {
            Some(trial) => (&trial.map, vec![trial.player]),
            None => (self.chosen.map(), setup.seats.clone()),
        };
        seats.truncate(map.floor());
        let rules = setup.rules(map, seats.len(), step_ms);
        let people = if self.trial.is_some() { vec![HumanId::FIRST] } else { setup.people() };
        let first_to = if seats.len() > 1 { setup.first_to } else { FirstTo::One };
        RoundConfig { map: map.clone(), rules, seats, people, step_ms, first_to }
    }

    /// Whether the map that the settings name is still being read.
    pub fn are_loading(&self) -> bool {
        matches!(self.source(), Source::Settings) && !self.chosen.is_named_in(&self.settings)
    }

    /// Whether they have changed since they made this round.
    pub fn differ_from(&self, info: &RoundInfo) -> bool {
        info.config.as_ref().is_some_and(|made_from| *made_from != self.config())
    }

    fn prepare(&self, config: RoundConfig) -> PreparedRound {
        let RoundConfig { mut map, mut rules, seats, people, step_ms, first_to } = config.clone();
        let (source, is_in_match) = (self.source(), first_to != FirstTo::One);
        if let Some(other) =
            self.rotation.map.as_ref().filter(|it| is_in_match && it.floor() >= seats.len())
        {
            (map, rules) =
                (other.clone(), self.settings.setup().rules(other, seats.len(), step_ms));
        }
        let own_seed = match &source {
            Source::Level(level) if seats[0] == Occupant::Human => level.seed,
            Source::Level(level) => level.show_seed.or(level.seed),
            _ => None,
        };
        let seed = self.fixed_seed.0.or(own_seed).unwrap_or_else(|| rand::random::<u32>().into());
        let mut food = SeededFood::new(seed);
        let turns = if is_in_match { self.rotation.starts % seats.len() } else { 0 };
        let round = rules::Round::starts(&map, seats.len())
            .and_then(|mut starts| {
                starts.rotate_left(turns);
                rules::Round::with_starts(map.clone(), rules, &starts, &mut food)
            })
            .expect("the choices are trimmed to fit their map");
        let names: Vec<String> = seats.iter().map(|occupant| occupant.name().into()).collect();
        let mut info = RoundInfo::new(source, seats, seed, step_ms);
        (info.people, info.config) = (people, Some(config));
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
    info: Res<RoundInfo>,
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
    if may_show && choices.differ_from(&info) {
        commands.trigger(NewRound);
    }
}
