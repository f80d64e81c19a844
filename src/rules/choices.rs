//! Rules as a person states them, on the command line or in the settings file.

use serde::{Deserialize, Serialize};

use super::{Contact, Rules, Twist, TwistError, TwistKind, Twists};
use crate::map::Map;

// The comments on the fields are the command line's help.
/// [`Rules`] with gaps, which are filled in once the map and the number of snakes are known.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::Args)]
#[serde(default)]
#[group(skip)]
#[command(about = None, long_about = None)]
pub struct RuleChoices {
    /// The start length, at most half the floor [default: 6]
    #[arg(long, value_name = "N")]
    pub length: Option<usize>,
    /// How much food is on the board [default: 1 for every two snakes]
    #[arg(long, value_name = "N")]
    #[serde(with = "zero_is_none")]
    pub food: Option<usize>,
    /// What happens when snakes touch [default: pass for two, solid for more]
    #[arg(long, ignore_case = true)]
    #[serde(with = "auto_is_none")]
    pub contact: Option<Contact>,
    /// The clock, or 0 for none [default: 300; none when watching, or alone in the arena]
    #[arg(long = "time", value_name = "SECONDS")]
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(Self::MAX_SECONDS)))]
    pub seconds: Option<u32>,
    /// The clock in steps instead, or 0 for none
    #[arg(long, value_name = "N", conflicts_with = "seconds")]
    #[serde(skip)]
    pub steps: Option<u64>,
    #[arg(long = "twist", value_name = "NAME[=N]", help = twist_help())]
    pub twists: Vec<Twist>,
}

fn twist_help() -> String {
    let lines =
        TwistKind::ALL.map(|kind| format!("\n{}: {}", kind.usual(), kind.usual().describe()));
    format!("A rule to add; give it once for each{}", lines.concat())
}

impl RuleChoices {
    /// The usual clock.
    pub const SECONDS: u32 = 300;
    /// The longest clock: a day.
    pub const MAX_SECONDS: u32 = 86_400;

    /// These choices, with those of `base` in their gaps.
    pub fn or(&self, base: &Self) -> Self {
        let clock = if self.seconds.is_some() || self.steps.is_some() { self } else { base };
        let is_open = |twist: &&Twist| self.twists.iter().all(|it| it.kind() != twist.kind());
        Self {
            length: self.length.or(base.length),
            food: self.food.or(base.food),
            contact: self.contact.or(base.contact),
            seconds: self.seconds.or(base.seconds),
            steps: clock.steps,
            twists: base.twists.iter().filter(is_open).chain(&self.twists).copied().collect(),
        }
    }

    /// The rules for that many snakes on `map`, when a step takes `step_ms`. Gaps are filled from
    /// [`Rules::usual`].
    pub fn resolve(&self, map: &Map, seats: usize, step_ms: u32) -> Rules {
        let usual = Rules::usual(map, seats);
        let timed = self.seconds.map(|it| (u64::from(it) * 1000).div_ceil(step_ms.max(1).into()));
        Rules {
            length: self.length.unwrap_or(usual.length),
            food: self.food.unwrap_or(usual.food),
            contact: self.contact.unwrap_or(usual.contact),
            clock: self.steps.or(timed).filter(|&steps| steps > 0),
            twists: self.twist_set(),
            comeback: None,
        }
        .at_speed(step_ms)
    }

    /// The twists as a set. Of two of one kind, it has the later.
    pub fn twist_set(&self) -> Twists {
        self.twists.iter().copied().fold(Twists::default(), Twists::with)
    }

    /// Refuses twists that contradict each other.
    pub fn check(&self) -> Result<(), TwistError> {
        Twists::try_from(self.twists.clone()).map(drop)
    }
}

/// A file has `food = 0` for a gap.
mod zero_is_none {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(food: &Option<usize>, to: S) -> Result<S::Ok, S::Error> {
        food.unwrap_or(0).serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<usize>, D::Error> {
        Ok(Some(usize::deserialize(from)?).filter(|&food| food > 0))
    }
}

/// A file has `contact = "auto"` for a gap.
mod auto_is_none {
    use serde::de::{Error, IntoDeserializer};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Contact;

    const AUTO: &str = "auto";

    pub fn serialize<S: Serializer>(contact: &Option<Contact>, to: S) -> Result<S::Ok, S::Error> {
        match contact {
            Some(contact) => contact.serialize(to),
            None => AUTO.serialize(to),
        }
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Contact>, D::Error> {
        match String::deserialize(from)? {
            word if word == AUTO => Ok(None),
            word => Contact::deserialize(word.into_deserializer())
                .map(Some)
                .map_err(|error: D::Error| Error::custom(format!("{error} or `{AUTO}`"))),
        }
    }
}
