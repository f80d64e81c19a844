//! Twists: rules that can be added to any round.
//!
//! Each is a file here that implements [`Hooks`], and a line in [`LIST`]. The command line, the
//! panel, the help and the stored formats all take their twists from that list.

mod goal;
mod set;
#[cfg(test)]
mod test_twist;
mod text;

use std::ops::RangeInclusive;

use super::{FoodSource, Item, Outcome, Round, Seat};
pub use set::Twists;
pub use text::TwistError;

const LIST: &[&dyn Hooks] = &[
    &goal::Goal,
    #[cfg(test)]
    &test_twist::Rubble,
];

/// What a twist is, and what it does at each point of a step. A hook that it leaves out does
/// nothing. A twist has no state of its own: whatever changes during play is in the [`Round`].
pub(super) trait Hooks: Sync {
    /// What the command line and stored files call it.
    fn name(&self) -> &'static str;

    /// The rule in one line, for a player.
    fn describe(&self, twist: Twist) -> String;

    /// Its setting, if it has one.
    fn number(&self) -> Option<TwistNumber> {
        None
    }

    /// Between the phases Trim and Collide, for each snake that has taken an item.
    fn after_eating(&self, _round: &mut Round, _twist: Twist, _seat: Seat, _item: &Item) {}

    /// In the phase Feed, once the apples are topped up. That is before step 1 too.
    fn after_feeding(&self, _round: &mut Round, _twist: Twist, _source: &mut dyn FoodSource) {}

    /// After the phase Collide, ahead of the usual endings.
    fn outcome(&self, _round: &Round, _twist: Twist) -> Option<Outcome> {
        None
    }
}

/// The `N` in `--twist NAME=N`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TwistNumber {
    pub default: u16,
    pub range: RangeInclusive<u16>,
}

/// One of the twists that there are.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TwistKind(u8);

impl TwistKind {
    pub const COUNT: usize = LIST.len();
    pub const ALL: [Self; Self::COUNT] = {
        let (mut all, mut index) = ([Self(0); Self::COUNT], 0);
        while index < Self::COUNT {
            all[index] = Self(index as u8);
            index += 1;
        }
        all
    };

    pub fn name(self) -> &'static str {
        LIST[self.index()].name()
    }

    /// Its setting, if it has one.
    pub fn number(self) -> Option<TwistNumber> {
        LIST[self.index()].number()
    }

    /// The twist with its default setting.
    pub fn usual(self) -> Twist {
        Twist { kind: self, number: self.number().map_or(0, |number| number.default) }
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

/// A twist with its setting. It is written as on the command line.
///
/// ```
/// use coil::rules::Twist;
///
/// let twist: Twist = "goal=10".parse()?;
/// assert_eq!(twist.describe(), "The first to 10 points wins");
/// assert_eq!("goal".parse::<Twist>()?.to_string(), "goal=25");
/// assert!("goal=0".parse::<Twist>().is_err());
/// # Ok::<(), coil::rules::TwistError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Twist {
    kind: TwistKind,
    number: u16,
}

impl Twist {
    pub fn kind(self) -> TwistKind {
        self.kind
    }

    /// Its setting, or 0 for a kind that has none.
    pub fn number(self) -> u16 {
        self.number
    }

    /// The same twist with another setting. `None` if it does not take that number.
    pub fn with_number(self, number: u16) -> Option<Self> {
        self.kind.number()?.range.contains(&number).then_some(Self { number, ..self })
    }

    /// The rule in one line, for a player.
    pub fn describe(self) -> String {
        self.hooks().describe(self)
    }

    pub(super) fn hooks(self) -> &'static dyn Hooks {
        LIST[self.kind.index()]
    }
}
