//! The modes, and what each of them remembers: map, seats and rules.

use serde::{Deserialize, Serialize};

use super::{FirstTo, Occupant, within};
use crate::ai::PlayerKind;
use crate::app::actions::HumanId;
use crate::games::Game;
use crate::map::Map;
use crate::rules::{RuleChoices, Rules, Seat};

/// A preset of seats, with a map and rules of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    /// One human
    Single,
    /// Two humans, on the arrows and WASD
    TwoPlayer,
    /// One human against the computer
    Versus,
    /// Computers only
    Watch,
}

impl Mode {
    pub(in crate::app) fn humans(self) -> usize {
        match self {
            Self::Single | Self::Versus => 1,
            Self::TwoPlayer => 2,
            Self::Watch => 0,
        }
    }

    /// Whether choosing it leads to the screen where people get ready.
    pub(in crate::app) fn has_lobby(self) -> bool {
        matches!(self, Self::TwoPlayer | Self::Versus)
    }

    /// What a new player gets.
    pub(super) fn first_setup(self) -> Setup {
        let mut setup = self.classic();
        if self.has_lobby() {
            setup.choose_game(Game::named("duel").expect("it is built in"), self);
        }
        setup
    }

    /// The mode's choices in the Classic game.
    pub(in crate::app) fn classic(self) -> Setup {
        let (map, computer, seconds) = match self {
            Self::Single => ("garden", None, RuleChoices::SECONDS),
            Self::TwoPlayer => ("classic", None, RuleChoices::SECONDS),
            Self::Versus => ("classic", Some(PlayerKind::Regular), RuleChoices::SECONDS),
            Self::Watch => ("10x10", Some(PlayerKind::Solver), 0),
        };
        let humans = std::iter::repeat_n(Occupant::Human, self.humans());
        Setup {
            map: map.into(),
            seats: humans.chain(computer.map(Occupant::Computer)).collect(),
            benched: Vec::new(),
            players: Vec::new(),
            first_to: FirstTo::One,
            rotate_maps: false,
            rules: RuleChoices {
                seconds: Some(seconds),
                length: Some(Rules::LENGTH),
                ..Default::default()
            },
        }
    }
}

/// The choices of one mode.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    /// A name, a path or a size.
    pub map: String,
    pub seats: Vec<Occupant>,
    /// The opponents that come back when "AI opponents" is ticked again.
    benched: Vec<PlayerKind>,
    /// Who has the human seats. See [`Setup::people`].
    players: Vec<HumanId>,
    pub first_to: FirstTo,
    /// Whether each round of a match is on another map.
    pub rotate_maps: bool,
    #[serde(flatten)]
    pub rules: RuleChoices,
}

impl Setup {
    pub fn humans(&self) -> usize {
        self.seats.iter().filter(|&&seat| seat == Occupant::Human).count()
    }

    /// Who has each human seat, in order. Seats that nobody has joined go to the first who are free.
    pub fn people(&self) -> Vec<HumanId> {
        let mut people: Vec<_> = HumanId::all().collect();
        people.sort_by_key(|human| !self.players.contains(human));
        people.truncate(self.humans());
        people.sort();
        people
    }

    /// Seats a person beside the others. At a full table, the last computer makes way.
    pub fn join(&mut self, human: HumanId) {
        let people = self.people();
        if !people.contains(&human) {
            self.seat_people([people, vec![human]].concat());
        }
    }

    /// The last person stays.
    pub fn leave(&mut self, human: HumanId) {
        let others: Vec<_> = self.people().into_iter().filter(|&other| other != human).collect();
        if !others.is_empty() {
            self.seat_people(others);
        }
    }

    fn seat_people(&mut self, people: Vec<HumanId>) {
        let computers: Vec<_> = self.seats.iter().filter_map(|seat| seat.kind()).collect();
        self.seats = vec![Occupant::Human; people.len()];
        self.players = people;
        self.set_opponents(computers);
    }

    /// The computers that play against the humans or, with no human, against the first seat.
    pub fn opponents(&self) -> Vec<PlayerKind> {
        self.seats
            .iter()
            .skip(usize::from(self.humans() == 0))
            .filter_map(|seat| seat.kind())
            .collect()
    }

    /// Seats as many of `opponents` as there is room for, in place of the present ones.
    pub fn set_opponents(&mut self, opponents: impl IntoIterator<Item = PlayerKind>) {
        match self.humans() {
            0 => self.seats.truncate(1),
            _ => self.seats.retain(|&seat| seat == Occupant::Human),
        }
        self.seats.extend(opponents.into_iter().map(Occupant::Computer));
        self.seats.truncate(Seat::MAX);
    }

    pub fn toggle_opponents(&mut self) {
        let playing = self.opponents();
        let mut returning = std::mem::replace(&mut self.benched, playing.clone());
        if !playing.is_empty() {
            returning.clear();
        } else if returning.is_empty() {
            returning.push(PlayerKind::Regular);
        }
        self.set_opponents(returning);
    }

    /// Takes a game's map, rules and number of snakes. The humans and the opponents' level stay.
    pub fn choose_game(&mut self, game: &Game, mode: Mode) {
        let classic = mode.classic();
        let is_watched = self.humans() == 0;
        let usual = if is_watched { PlayerKind::Rival } else { PlayerKind::Regular };
        let level = self.opponents().last().copied().unwrap_or(usual);
        if is_watched {
            let first = if game.snakes.is_some() { level } else { PlayerKind::Solver };
            self.seats[0] = Occupant::Computer(first);
        }
        let spare_seats = game.snakes.unwrap_or(0).saturating_sub(self.humans().max(1));
        self.set_opponents(vec![level; spare_seats.max(classic.opponents().len())]);
        self.rules = game.rules.or(&classic.rules);
        self.map = game.map.clone().unwrap_or(classic.map);
    }

    /// The game whose rules these are, if there is one. Map and seats may be any.
    pub fn game(&self, mode: Mode) -> Option<&'static Game> {
        let (usual, twists) = (mode.classic().rules, self.rules.twist_set());
        let apart_from_twists =
            |rules: &RuleChoices| RuleChoices { twists: Vec::new(), ..rules.clone() };
        Game::all().iter().find(|game| {
            let rules = game.rules.or(&usual);
            let own = rules.twist_set();
            (own == twists || game.variants.iter().any(|&variant| own.with(variant) == twists))
                && apart_from_twists(&rules) == apart_from_twists(&self.rules)
        })
    }

    /// The rules for that many snakes, with the start length trimmed to fit the map.
    pub fn rules(&self, map: &Map, seats: usize, step_ms: u32) -> Rules {
        let rules = self.rules.resolve(map, seats, step_ms);
        Rules { length: rules.length.min(Rules::longest_start(map)), ..rules }
    }

    pub(super) fn check(&self) -> Result<(), String> {
        if !(1..=Seat::MAX).contains(&self.seats.len()) || self.humans() > HumanId::MAX {
            return Err(format!(
                "expected 1 to {} seats, at most {} of them human",
                Seat::MAX,
                HumanId::MAX
            ));
        }
        if self.rules.length == Some(0) {
            return Err("expected a number from 1".into());
        }
        self.rules.check().map_err(|error| error.to_string())?;
        within(self.rules.seconds.unwrap_or(0), 0..=RuleChoices::MAX_SECONDS)
    }
}
