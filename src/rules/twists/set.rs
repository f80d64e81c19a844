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

/// Two twists that make no sense together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{}` needs apples, and `{}` has none", needing.name(), without.name())]
pub struct Conflict {
    without: TwistKind,
    needing: TwistKind,
}

impl Twists {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.kinds == 0
    }

    #[inline]
    pub fn has(&self, kind: TwistKind) -> bool {
        self.kinds & bit(kind) != 0
    }

    pub fn get(&self, kind: TwistKind) -> Option<Twist> {
        self.has(kind).then(|| self.twist_of(kind))
    }

    pub(super) fn twist_of(&self, kind: TwistKind) -> Twist {
        Twist { kind, number: self.numbers[kind.index()] }
    }

    #[inline]
    pub(super) fn kinds(&self) -> impl Iterator<Item = TwistKind> + use<> {
        let mut bits = self.kinds;
        std::iter::from_fn(move || {
            let kind = bits.lowest_one().map(|bit| TwistKind(bit as u8));
            bits &= bits.wrapping_sub(1);
            kind
        })
    }

    /// Why a twist of that kind would make no sense beside these, if it would not.
    pub fn conflict_with(&self, kind: TwistKind) -> Option<Conflict> {
        let conflict = |without: TwistKind, needing: TwistKind| {
            (without.hooks().has_no_apples() && needing.hooks().needs_apples())
                .then_some(Conflict { without, needing })
        };
        self.kinds().find_map(|other| conflict(other, kind).or(conflict(kind, other)))
    }

    /// Refuses a set that makes no sense.
    pub fn check(&self) -> Result<(), Conflict> {
        self.kinds().find_map(|kind| self.conflict_with(kind)).map_or(Ok(()), Err)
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
        let kind = self.kinds().next()?;
        let twist = self.get(kind);
        *self = self.without(kind);
        twist
    }
}

impl TryFrom<Vec<Twist>> for Twists {
    type Error = TwistError;

    fn try_from(list: Vec<Twist>) -> Result<Self, TwistError> {
        let add = |set: Self, twist: Twist| match set.get(twist.kind) {
            Some(other) if other != twist => Err(TwistError::Twice(other, twist)),
            _ => Ok(set.with(twist)),
        };
        let set = list.into_iter().try_fold(Self::default(), add)?;
        Ok(set.check().map(|()| set)?)
    }
}

impl From<Twists> for Vec<Twist> {
    fn from(twists: Twists) -> Self {
        twists.collect()
    }
}
