//! Matches: rounds that follow one another until a snake has won enough of them.

mod map_order;

use bevy::prelude::*;

use super::actions::HumanId;
use super::play::{NewRound, Rotation, Round, RoundEnded, RoundInfo, RoundReplaced, Source};
use super::settings::{FirstTo, Occupant};
use super::state::{PendingState, Phase};
use crate::rules::{Ending, Seat};
use map_order::MapOrder;

pub fn plugin(app: &mut App) {
    app.init_resource::<Match>()
        .add_plugins(map_order::plugin)
        .add_systems(Update, follow_map_order.run_if(resource_changed::<MapOrder>))
        .add_observer(count_round)
        .add_observer(continue_or_begin)
        .add_observer(begin_match);
}

/// The latest match. It waits through replays and menus, for as long as the same players stay.
#[derive(Resource, Default)]
pub struct Match {
    line_up: LineUp,
    wins: [u8; Seat::MAX],
    /// How many rounds have been played to their end, draws among them.
    rounds: usize,
}

#[derive(Default, PartialEq)]
struct LineUp {
    seats: Vec<Occupant>,
    people: Vec<HumanId>,
    first_to: FirstTo,
}

/// Wipes the tally, and puts the first round on the board.
#[derive(Event)]
pub struct NewMatch;

impl Match {
    /// The match that a round is part of. A single round is none.
    pub fn of(&self, info: &RoundInfo) -> Option<&Self> {
        (info.first_to() != FirstTo::One).then_some(self)
    }

    pub fn first_to(&self) -> u8 {
        self.line_up.first_to.into()
    }

    pub fn wins(&self, seat: Seat) -> u8 {
        self.wins[seat.index()]
    }

    pub fn rounds_played(&self) -> usize {
        self.rounds
    }

    pub fn champion(&self) -> Option<Seat> {
        Seat::all().find(|&seat| self.wins(seat) == self.first_to())
    }

    /// Whether that seat takes the match with one more round.
    pub fn has_match_point(&self, seat: Seat) -> bool {
        self.champion().is_none() && self.wins(seat) + 1 == self.first_to()
    }
}

fn count_round(
    _: On<RoundEnded>,
    (round, info, maps): (Res<Round>, Res<RoundInfo>, Res<MapOrder>),
    (mut tally, mut rotation): (ResMut<Match>, ResMut<Rotation>),
) {
    // A round that is restarted is played again.
    let outcome = round.outcome().filter(|outcome| outcome.ending != Ending::Quit);
    let Some(outcome) = outcome.filter(|_| tally.of(&info).is_some()) else { return };
    tally.rounds += 1;
    if let Some(winner) = outcome.winner {
        tally.wins[winner.index()] += 1;
    }
    *rotation = next_rotation(&tally, &maps);
}

fn next_rotation(tally: &Match, maps: &MapOrder) -> Rotation {
    let rounds = if tally.champion().is_some() { 0 } else { tally.rounds };
    Rotation { starts: rounds, map: maps.for_round(rounds) }
}

/// A map that is chosen between rounds is played next, even if maps are rotating.
fn follow_map_order(
    (tally, maps): (Res<Match>, Res<MapOrder>),
    (info, phase): (Res<RoundInfo>, PendingState<Phase>),
    mut rotation: ResMut<Rotation>,
    mut commands: Commands,
) {
    let before = std::mem::replace(&mut *rotation, next_rotation(&tally, &maps));
    let is_waiting = phase.get() == Phase::Ready && tally.of(&info).is_some();
    if is_waiting && before.map != rotation.map {
        commands.trigger(NewRound);
    }
}

fn continue_or_begin(
    _: On<RoundReplaced>,
    info: Res<RoundInfo>,
    mut tally: ResMut<Match>,
    mut commands: Commands,
) {
    let (seats, people) = (info.seats.clone(), info.people.clone());
    let line_up = LineUp { seats, people, first_to: info.first_to() };
    let goes_on = tally.line_up == line_up && tally.champion().is_none();
    if goes_on || !matches!(info.source, Source::Settings) {
        return;
    }
    // This round was made as the next one of the old match.
    if tally.rounds > 0 && tally.champion().is_none() {
        commands.trigger(NewMatch);
    }
    *tally = Match { line_up, ..default() };
}

fn begin_match(
    _: On<NewMatch>,
    (mut tally, mut rotation): (ResMut<Match>, ResMut<Rotation>),
    mut commands: Commands,
) {
    (tally.wins, tally.rounds, *rotation) = default();
    commands.trigger(NewRound);
}
