//! Makes a new round from the player's choices.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::{PreparedRound, Round, RoundInfo, Source};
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
        .add_observer(new_round);
}

/// Puts a new round on the board, ready to start. One that is under way ends as `quit`.
#[derive(Event)]
pub struct NewRound;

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
}

impl Choices<'_> {
    fn config(&self) -> RoundConfig {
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
        self.trial.is_none() && !self.chosen.is_named_in(&self.settings)
    }

    /// Whether they have changed since they made this round.
    pub fn differ_from(&self, round: &Round, info: &RoundInfo) -> bool {
        let (map, seats) = (round.map().clone(), info.seats.clone());
        let made_from = RoundConfig { map, rules: round.rules(), seats, step_ms: info.step_ms };
        info.source != Source::Replay && made_from != self.config()
    }
}

fn new_round(_: On<NewRound>, choices: Choices, fixed: Res<FixedSeed>, mut commands: Commands) {
    let RoundConfig { map, rules, seats, step_ms } = choices.config();
    let seed = fixed.0.unwrap_or_else(|| rand::random::<u32>().into());
    let mut food = SeededFood::new(seed);
    let round = rules::Round::new(map.clone(), rules, seats.len(), &mut food)
        .expect("the choices are trimmed to fit their map");
    let names: Vec<String> = seats.iter().map(|occupant| occupant.name().into()).collect();
    let source = if choices.trial.is_some() { Source::Editor } else { Source::Settings };
    let mut info = RoundInfo::new(source, seats, seed, step_ms);
    if source == Source::Settings && info.has_human() {
        info.score_key = Some(ScoreKey::new(&map, rules, step_ms, &names));
    }
    let recorder = Recorder::new(&round, seed, step_ms, names);
    commands.queue(PreparedRound { round, info, play: Some((food, recorder)) });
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
