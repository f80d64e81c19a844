//! What there is to know about the round on the board, beyond its rules.

use std::time::Duration;

use bevy::prelude::*;

use super::new_round::RoundConfig;
use super::{ChosenLevel, Round};
use crate::app::actions::HumanId;
use crate::app::settings::{FirstTo, Occupant, Pace, Settings};
use crate::app::theme::SeatColours;
use crate::rules::{Rules, Seat};
use crate::store::ScoreKey;

#[derive(Resource)]
pub struct RoundInfo {
    pub source: Source,
    /// Whose seat each is. A human's stays theirs while the autopilot steers it.
    pub seats: Vec<Occupant>,
    /// Who has each human seat, in order.
    pub people: Vec<HumanId>,
    /// What they were called when a replay was recorded. If empty, the settings say.
    recorded_names: Vec<String>,
    pub seed: u64,
    /// The round's own speed, by which its clock counts.
    pub step_ms: u32,
    /// Another speed that the player has asked for while nobody steers.
    pub pace_override: Option<Pace>,
    /// The high-score table that it is played for. `None` for practice and for computers.
    pub score_key: Option<ScoreKey>,
    /// Whether it is a level that the player is playing unaided.
    pub earns_stars: bool,
    /// The choices that it was made from. `None` for a replay.
    pub(super) config: Option<RoundConfig>,
}

/// Where a round came from.
#[derive(Clone)]
pub enum Source {
    Settings,
    Level(ChosenLevel),
    Editor,
    /// A replay that is being watched, or that the player has taken over.
    Replay,
}

impl RoundInfo {
    /// For a round at its own speed that sets no record.
    pub fn new(source: Source, seats: Vec<Occupant>, seed: u64, step_ms: u32) -> Self {
        Self {
            source,
            seats,
            people: HumanId::all().collect(),
            recorded_names: Vec::new(),
            seed,
            step_ms,
            pace_override: None,
            score_key: None,
            earns_stars: false,
            config: None,
        }
    }

    /// Gives the human seats, in order, the names of a replay. A person who is still known by one
    /// of them has that seat, and so their colour and keys.
    pub fn with_names(mut self, names: Vec<String>, settings: &Settings) -> Self {
        for (index, name) in names.iter().enumerate().take(HumanId::MAX) {
            if let Some(known) = self.people.iter().position(|&it| settings.name_of(it) == *name) {
                self.people.swap(index, known);
            }
        }
        Self { recorded_names: names, ..self }
    }

    /// The name of each human seat, in order.
    pub fn human_names(&self, settings: &Settings) -> Vec<String> {
        self.humans().map(|(seat, _)| self.name(seat, settings)).collect()
    }

    /// How many round wins take the match that this round is part of.
    pub fn first_to(&self) -> FirstTo {
        self.config.as_ref().map_or_default(|config| config.first_to)
    }

    pub fn colours(&self, settings: &Settings) -> SeatColours {
        SeatColours::new(self.humans().map(|(seat, human)| (seat, settings.person(human).colour)))
    }

    pub fn humans(&self) -> impl Iterator<Item = (Seat, HumanId)> {
        let seats =
            Seat::all().zip(&self.seats).filter(|(_, occupant)| **occupant == Occupant::Human);
        seats.zip(&self.people).map(|((seat, _), &human)| (seat, human))
    }

    pub fn owner(&self, seat: Seat) -> Option<HumanId> {
        self.humans().find_map(|(held, human)| (held == seat).then_some(human))
    }

    /// The seat that a person's keys steer, and its owner. A lone human may use anyone's.
    pub fn steered_by(&self, who: HumanId) -> Option<(Seat, HumanId)> {
        let is_alone = self.humans().count() == 1;
        self.humans().find(|&(_, human)| is_alone || human == who)
    }

    pub fn has_human(&self) -> bool {
        self.seats.contains(&Occupant::Human)
    }

    /// Whether any human's snake is playing, whoever steers it.
    pub fn has_playing_owner(&self, round: &Round) -> bool {
        self.humans().any(|(seat, _)| round.playing().contains(seat))
    }

    /// Whether the first direction key starts it, with no countdown: for a lone human, or in a level.
    pub fn starts_on_steering(&self) -> bool {
        self.seats == [Occupant::Human] || (self.level().is_some() && self.has_human())
    }

    /// How long that many steps take at the round's own speed.
    pub fn duration(&self, steps: u64) -> Duration {
        Rules::duration(steps, self.step_ms)
    }

    pub fn seconds(&self, steps: u64) -> u64 {
        self.duration(steps).as_secs()
    }

    /// What the clock shows, if there is one. It reaches 0 only as the round ends.
    pub fn seconds_left(&self, round: &Round) -> Option<u64> {
        let clock = round.rules().clock?;
        let left = self.seconds(clock) - self.seconds(round.elapsed());
        Some(left.max(u64::from(round.elapsed() < clock)))
    }

    /// What to call the player in a seat. Computers of one kind are numbered.
    pub fn name(&self, seat: Seat, settings: &Settings) -> String {
        let occupant = self.seats[seat.index()];
        let alike = |seats: &[Occupant]| seats.iter().filter(|&&other| other == occupant).count();
        let number = alike(&self.seats[..=seat.index()]);

        match occupant {
            Occupant::Human => match (self.recorded_names.get(number - 1), self.owner(seat)) {
                (Some(name), _) => name.clone(),
                (None, Some(human)) => settings.name_of(human),
                (None, None) => format!("Player {number}"),
            },
            Occupant::Computer(_) if alike(&self.seats) > 1 => {
                format!("{} {number}", occupant.title())
            }
            Occupant::Computer(_) => occupant.title(),
        }
    }
}
