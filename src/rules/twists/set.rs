//! The twists of one round.

use serde::{Deserialize, Serialize};

use super::{Twist, TwistError, TwistKind};

/// At most one twist of each kind. As an iterator, it gives them in a fixed order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Vec<Twist>", try_from = "Vec<Twist>")]
pub struct Twists {
    /// A bit for each kind, so that a step with no twists tests one number.
    kinds: u32,
    numbers: [u16; TwistKind::COUNT],
}

impl Twists {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.kinds == 0
    }

    pub fn get(&self, kind: TwistKind) -> Option<Twist> {
        (self.kinds & bit(kind) != 0).then(|| Twist { kind, number: self.numbers[kind.index()] })
    }

    /// The set with `twist` in it, in place of any other of its kind.
    pub fn with(mut self, twist: Twist) -> Self {
        self.kinds |= bit(twist.kind);
        self.numbers[twist.kind.index()] = twist.number;
        self
    }

    pub fn without(mut self, kind: TwistKind) -> Self {
        self.kinds &= !bit(kind);
        self.numbers[kind.index()] = 0;
        self
    }
}

fn bit(kind: TwistKind) -> u32 {
    1 << kind.index()
}

impl Iterator for Twists {
    type Item = Twist;

    #[inline]
    fn next(&mut self) -> Option<Twist> {
        if self.is_empty() {
            return None;
        }
        let kind = TwistKind(self.kinds.trailing_zeros() as u8);
        let twist = self.get(kind);
        *self = self.without(kind);
        twist
    }
}

impl TryFrom<Vec<Twist>> for Twists {
    type Error = TwistError;

    fn try_from(list: Vec<Twist>) -> Result<Self, TwistError> {
        list.into_iter().try_fold(Self::default(), |set, twist| match set.get(twist.kind) {
            Some(other) if other != twist => Err(TwistError::Twice(other, twist)),
            _ => Ok(set.with(twist)),
        })
    }
}

impl From<Twists> for Vec<Twist> {
    fn from(twists: Twists) -> Self {
        twists.collect()
    }
}
