//! A twist as text: `NAME` or `NAME=N`, on the command line and in every file.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Conflict, Twist, TwistKind, TwistNumber};
use crate::map::one_line;

/// How much of an unknown name an error repeats.
const LONGEST_QUOTE: usize = 40;

/// Why a text is not a twist, or a list not a set of them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TwistError {
    #[error("unknown twist `{0}`, expected one of {names}", names = TwistKind::names())]
    Unknown(String),
    #[error("the twist `{}` takes {}", .0.name(), expected(.0.number()))]
    Number(TwistKind),
    #[error("`{0}` and `{1}` are the same twist, so give only one")]
    Twice(Twist, Twist),
    #[error(transparent)]
    Conflict(#[from] Conflict),
}

fn expected(number: Option<TwistNumber>) -> String {
    number.map_or("no number".into(), |TwistNumber { range, .. }| {
        format!("a number from {} to {}", range.start(), range.end())
    })
}

impl TwistKind {
    fn names() -> String {
        Self::ALL.map(Self::name).join(", ")
    }
}

impl fmt::Debug for TwistKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for TwistKind {
    type Err = TwistError;

    fn from_str(name: &str) -> Result<Self, TwistError> {
        let plain = name.trim().replace([' ', '_'], "-");
        let known = Self::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(&plain));
        known.ok_or_else(|| TwistError::Unknown(one_line(name, LONGEST_QUOTE)))
    }
}

impl FromStr for Twist {
    type Err = TwistError;

    fn from_str(text: &str) -> Result<Self, TwistError> {
        let Some((name, number)) = text.split_once('=') else {
            return text.parse().map(TwistKind::usual);
        };
        let kind: TwistKind = name.parse()?;
        let twist = number.trim().parse().ok().and_then(|number| kind.usual().with_number(number));
        twist.ok_or(TwistError::Number(kind))
    }
}

impl fmt::Display for Twist {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.kind.number() {
            Some(_) => write!(f, "{}={}", self.kind.name(), self.number),
            None => f.write_str(self.kind.name()),
        }
    }
}

impl Serialize for Twist {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Twist {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

impl Serialize for TwistKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for TwistKind {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
