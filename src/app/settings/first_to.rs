//! The length of a match.

use serde::{Deserialize, Serialize};

/// How many round wins take a match.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    clap::ValueEnum,
)]
#[serde(into = "u8", try_from = "u8")]
pub enum FirstTo {
    #[default]
    #[value(name = "1")]
    One = 1,
    #[value(name = "3")]
    Three = 3,
    #[value(name = "5")]
    Five = 5,
    #[value(name = "10")]
    Ten = 10,
}

impl From<FirstTo> for u8 {
    fn from(first_to: FirstTo) -> Self {
        first_to as Self
    }
}

impl TryFrom<u8> for FirstTo {
    type Error = &'static str;

    fn try_from(wins: u8) -> Result<Self, Self::Error> {
        let mut all = <Self as clap::ValueEnum>::value_variants().iter().copied();
        all.find(|&it| u8::from(it) == wins).ok_or("expected 1, 3, 5 or 10")
    }
}
