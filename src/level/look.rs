//! The looks that a level can have. Each is that of one world of the campaign.

use serde::Deserialize;

/// A style of floor, walls and food. It changes no rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Look {
    Meadow,
    Desert,
    Reef,
    Glacier,
    Volcano,
}

impl Look {
    /// In the order of the campaign's worlds.
    pub const ALL: [Self; 5] =
        [Self::Meadow, Self::Desert, Self::Reef, Self::Glacier, Self::Volcano];

    /// What files call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Meadow => "meadow",
            Self::Desert => "desert",
            Self::Reef => "reef",
            Self::Glacier => "glacier",
            Self::Volcano => "volcano",
        }
    }

    /// A sentence about apples, with this look's food in their place.
    pub fn reword(self, sentence: &str) -> String {
        let (one, several) = match self {
            Self::Meadow => return sentence.into(),
            Self::Desert => ("melon", "melons"),
            Self::Reef => ("starfish", "starfish"),
            Self::Glacier => ("berry", "berries"),
            Self::Volcano => ("chilli", "chillies"),
        };
        let capital = several[..1].to_uppercase() + &several[1..];
        sentence.replace("Apples", &capital).replace("apples", several).replace("apple", one)
    }
}
