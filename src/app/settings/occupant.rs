//! Who sits in a seat: a human, or one of the computer players.

use serde::{Deserialize, Serialize};

use crate::ai::PlayerKind;
use crate::app::text::capitalised;
use crate::replay::HUMAN;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "&str", try_from = "String")]
pub enum Occupant {
    Human,
    Computer(PlayerKind),
}

impl Occupant {
    /// Its name in replays and in the settings file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Human => HUMAN,
            Self::Computer(kind) => kind.name(),
        }
    }

    /// Its name in the window.
    pub fn title(self) -> String {
        capitalised(self.name())
    }

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        std::iter::once(Self::Human).chain(PlayerKind::ALL.map(Self::Computer))
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|occupant| occupant.name().eq_ignore_ascii_case(name))
    }

    pub fn kind(self) -> Option<PlayerKind> {
        match self {
            Self::Human => None,
            Self::Computer(kind) => Some(kind),
        }
    }
}

impl From<Occupant> for &str {
    fn from(occupant: Occupant) -> Self {
        occupant.name()
    }
}

impl TryFrom<String> for Occupant {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let names = || Self::all().map(Self::name).collect::<Vec<_>>().join(", ");
        Self::named(&name).ok_or_else(|| format!("expected one of {}", names()))
    }
}
