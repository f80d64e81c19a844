//! What is remembered of each person at the machine: name, colour and way of steering.

use serde::{Deserialize, Serialize};

use super::Settings;
use crate::app::actions::HumanId;
use crate::app::theme::SnakeColour;
use crate::grid::Direction;
use crate::map::printable;

/// Of a player's name, in characters.
pub const LONGEST_NAME: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    pub name: String,
    pub colour: SnakeColour,
    pub steering: Steering,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Steering {
    /// A key for each way on the screen.
    FourKeys,
    /// The left key turns the snake to its own left, and the right key to its right.
    TwoKeys,
}

impl Steering {
    /// Where a snake that is heading that way goes when the key for `pressed` is pressed.
    pub fn direction(self, heading: Direction, pressed: Direction) -> Direction {
        match (self, pressed) {
            (Self::FourKeys, _) => pressed,
            (Self::TwoKeys, Direction::Left) => heading.anticlockwise(),
            (Self::TwoKeys, Direction::Right) => heading.clockwise(),
            (Self::TwoKeys, Direction::Up | Direction::Down) => heading,
        }
    }

    pub fn uses(self, key: Direction) -> bool {
        self == Self::FourKeys || matches!(key, Direction::Left | Direction::Right)
    }
}

impl Person {
    pub(super) fn unnamed(human: HumanId) -> Self {
        let colour = SnakeColour::ALL[human.0];
        Self { name: human.to_string(), colour, steering: Steering::FourKeys }
    }

    pub(super) fn check(&self) -> Result<(), String> {
        let fits = self.name.chars().count() <= LONGEST_NAME && printable(&self.name) == self.name;
        fits.ok_or_else(|| format!("expected one line of at most {LONGEST_NAME} characters"))
    }
}

impl Settings {
    pub fn person(&self, human: HumanId) -> &Person {
        [&self.player_1, &self.player_2, &self.player_3, &self.player_4][human.0]
    }

    pub fn person_mut(&mut self, human: HumanId) -> &mut Person {
        match human.0 {
            0 => &mut self.player_1,
            1 => &mut self.player_2,
            2 => &mut self.player_3,
            _ => &mut self.player_4,
        }
    }

    /// What to call a person. It is never blank.
    pub fn name_of(&self, human: HumanId) -> String {
        match self.person(human).name.trim() {
            "" => human.to_string(),
            name => name.into(),
        }
    }

    pub fn has_own_name(&self, human: HumanId) -> bool {
        self.name_of(human) != human.to_string()
    }

    /// Gives a person the next colour that nobody else in the game has.
    pub fn cycle_colour(&mut self, human: HumanId) {
        let others = self.setup().people().into_iter().filter(|&other| other != human);
        let taken: Vec<_> = others.map(|other| self.person(other).colour).collect();
        let own = self.person(human).colour;
        let mut later = SnakeColour::ALL.into_iter().cycle().skip(own.index() + 1);
        self.person_mut(human).colour = later.find(|it| !taken.contains(it)).unwrap_or(own);
    }
}
