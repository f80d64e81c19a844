//! Sets up a round from the player's choices, and seats its players.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::food::FoodSupply;
use super::{
    Computer, Human, NextDirection, Owner, Recording, Round, RoundEnded, RoundReplaced, Seated,
};
use crate::app::controls::HumanId;
use crate::app::disk::Shared;
use crate::app::maps::ChosenMap;
use crate::app::settings::{Occupant, Pace, Settings};
use crate::app::state::{Phase, Screen, Switch};
use crate::map::Map;
use crate::replay::Recorder;
use crate::rules::{self, Rules, Seat, SeededFood};
use crate::store::ScoreKey;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, deal)
        .add_systems(Update, follow_choices.run_if(not(in_state(Screen::Replay))));
}

/// The seed of every round, if the command line gave one.
#[derive(Resource)]
pub struct FixedSeed(pub Option<u64>);

/// A map from the editor that is being tried out, and by whom.
#[derive(Resource)]
pub struct Trial(pub Arc<Map>, pub Occupant);

/// All that a new round is made from, but for its seed.
#[derive(Clone)]
pub struct Order {
    map: Arc<Map>,
    rules: Rules,
    seats: Vec<Occupant>,
    step_ms: u32,
}

impl PartialEq for Order {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.map, &other.map)
            && (self.rules, &self.seats, self.step_ms) == (other.rules, &other.seats, other.step_ms)
    }
}

/// What was agreed for the round on the board, beyond its rules.
#[derive(Resource)]
pub struct Terms {
    pub seats: Vec<Occupant>,
    pub seed: u64,
    pub step_ms: u32,
    /// The high-score table that it is played for. `None` for practice and for computers.
    pub table: Option<ScoreKey>,
    /// `None` for a round that came out of a replay.
    pub order: Option<Order>,
}

impl Terms {
    pub fn humans(&self) -> impl Iterator<Item = (Seat, HumanId)> {
        let seats =
            Seat::all().zip(&self.seats).filter(|(_, occupant)| **occupant == Occupant::Human);
        seats.zip(0..).map(|((seat, _), index)| (seat, HumanId(index)))
    }

    pub fn owner(&self, seat: Seat) -> Option<HumanId> {
        self.humans().find_map(|(held, human)| (held == seat).then_some(human))
    }

    pub fn has_human(&self) -> bool {
        self.seats.contains(&Occupant::Human)
    }

    /// Whether any human's snake is alive, whoever steers it.
    pub fn has_living_owner(&self, round: &Round) -> bool {
        self.humans().any(|(seat, _)| round.living().contains(seat))
    }

    /// One human, and no other snake.
    pub fn is_solo(&self) -> bool {
        self.seats == [Occupant::Human]
    }

    /// How long that many steps take at the round's own speed.
    pub fn duration(&self, steps: u64) -> std::time::Duration {
        std::time::Duration::from_millis(steps.saturating_mul(self.step_ms.into()))
    }

    pub fn seconds(&self, steps: u64) -> u64 {
        self.duration(steps).as_secs()
    }

    /// What the clock shows, if there is one. It reaches 0 only as the round ends.
    pub fn seconds_left(&self, round: &Round) -> Option<u64> {
        let clock = round.rules().clock?;
        let left = self.seconds(clock) - self.seconds(round.steps());
        Some(left.max(u64::from(round.steps() < clock)))
    }

    /// What to call the player in a seat. Computers of one kind are numbered.
    pub fn name(&self, seat: Seat, settings: &Settings) -> String {
        let occupant = self.seats[seat.index()];
        let alike = |seats: &[Occupant]| seats.iter().filter(|&&other| other == occupant).count();
        let number = alike(&self.seats[..=seat.index()]);

        match occupant {
            Occupant::Human if number == 1 && !settings.name.trim().is_empty() => {
                settings.name.trim().into()
            }
            Occupant::Human => format!("Player {number}"),
            Occupant::Computer(_) if alike(&self.seats) > 1 => {
                format!("{} {number}", occupant.title())
            }
            Occupant::Computer(_) => occupant.title(),
        }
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
    fn order(&self) -> Order {
        let (setup, step_ms) = (self.settings.setup(), self.settings.step_ms);
        let (map, mut seats) = match self.trial.as_deref() {
            Some(Trial(map, occupant)) => (map, vec![*occupant]),
            None => (self.chosen.map(), setup.seats.clone()),
        };
        seats.truncate(map.floor());
        Order { map: map.clone(), rules: setup.rules(map, seats.len(), step_ms), seats, step_ms }
    }

    /// Whether the next round will differ from the one with these terms.
    pub fn differ_from(&self, terms: &Terms) -> bool {
        terms.order.as_ref().is_some_and(|order| *order != self.order())
    }
}

/// Puts a new round on the board, ready to start.
pub fn deal(choices: Choices, fixed_seed: Res<FixedSeed>, mut commands: Commands) {
    let order = choices.order();
    let Order { map, rules, seats, step_ms } = order.clone();
    let seed = fixed_seed.0.unwrap_or_else(|| rand::random::<u32>().into());
    let mut food = SeededFood::new(seed);
    let round = rules::Round::new(map.clone(), rules, seats.len(), &mut food)
        .expect("an order is trimmed to fit its map");
    let names: Vec<String> = seats.iter().map(|occupant| occupant.name().into()).collect();
    let counts = choices.trial.is_none() && seats.contains(&Occupant::Human);
    let table = counts.then(|| ScoreKey::new(&map, rules, step_ms, &names));
    let recorder = Recorder::new(&round, seed, step_ms, names);
    let terms = Terms { seats, seed, step_ms, table, order: Some(order) };
    commands.run_system_cached(leave);
    commands
        .run_system_cached_with(put_on_board, Table { round, terms, play: Some((food, recorder)) });
}

/// Ends the round on the board as `quit`, if it is under way.
pub fn leave(round: Option<ResMut<Round>>, mut commands: Commands) {
    if let Some(mut round) = round.filter(|round| round.steps() > 0 && round.outcome().is_none()) {
        round.quit();
        commands.trigger(RoundEnded);
    }
}

/// A round, with all that it needs on the board.
pub struct Table {
    pub round: rules::Round,
    pub terms: Terms,
    /// Its food and its recorder. `None` for a replay, which is only looked at.
    pub play: Option<(SeededFood, Recorder)>,
}

/// Replaces the round and its snake entities.
pub fn put_on_board(
    In(Table { mut round, terms, play }): In<Table>,
    old: Query<Entity, With<Seated>>,
    settings: Res<Settings>,
    mut phase: Switch<Phase>,
    mut commands: Commands,
) {
    old.iter().for_each(|snake| commands.entity(snake).despawn());
    commands.remove_resource::<Recording>();
    if let Some((food, recorder)) = play {
        commands.insert_resource(FoodSupply(food));
        commands.insert_resource(Recording(Shared::new(recorder)));
        for (seat, occupant) in Seat::all().zip(&terms.seats) {
            let mut snake =
                commands.spawn((Seated(seat), NextDirection(round.snake(seat).heading())));
            round.set_human(seat, *occupant == Occupant::Human);
            if let Some(kind) = occupant.kind() {
                snake.insert(Computer::new(kind, terms.seed, seat));
            } else if let Some(human) = terms.owner(seat) {
                snake.insert((Human::default(), Owner(human)));
            }
        }
    }
    phase.set(if round.outcome().is_some() { Phase::Over } else { Phase::Ready });
    commands.insert_resource(if terms.has_human() {
        Pace(terms.step_ms)
    } else {
        settings.watch_step_ms
    });
    commands.insert_resource(Round(Arc::new(round)));
    commands.insert_resource(terms);
    commands.trigger(RoundReplaced);
}

/// Between rounds, a new choice or a saved map file shows on the board at once. One that was made
/// during the round waits until the player has seen its result.
fn follow_choices(
    choices: Choices,
    terms: Res<Terms>,
    phase: Switch<Phase>,
    mut last_order: Local<Option<Order>>,
    mut commands: Commands,
) {
    let order = Some(choices.order());
    let is_new = *last_order != order;
    *last_order = order;
    let may_show = phase.get() == Phase::Ready || (phase.get() == Phase::Over && is_new);
    if may_show && choices.differ_from(&terms) {
        commands.run_system_cached(deal);
    }
}
