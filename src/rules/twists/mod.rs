//! Twists: rules that can be added to any round.
//!
//! Each is a file here that implements [`Hooks`], and a line in the list below. The command line,
//! the panel, the help and the stored formats all take their twists from that list.

mod bonus;
mod closing;
mod dark;
mod feast;
mod flip;
mod gaps;
mod goal;
mod lives;
mod poison;
mod runaway;
mod scissors;
mod set;
mod speed_up;
mod state;
mod text;
mod timer;
mod trails;
mod walls;
mod warp;

use std::ops::RangeInclusive;

use super::{FoodSource, Item, Outcome, Round, Seat};
use crate::grid::Cell;
pub use lives::Comeback;
pub use runaway::Drift;
pub use set::{Conflict, Twists};
pub(super) use state::TwistState;
pub use text::TwistError;
pub use timer::Timer;
pub use warp::Twin;

/// Makes `LIST`, and a constant of [`TwistKind`] for each line.
macro_rules! twists {
    ($($constant:ident: $hooks:path,)*) => {
        const LIST: &[&dyn Hooks] = &[$(&$hooks),*];

        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Index { $($constant),* }

        impl TwistKind {
            $(pub const $constant: Self = Self(Index::$constant as u8);)*
        }
    };
}

// At each point of a step, the twists act in this order.
twists! {
    BONUS: bonus::Bonus,
    SCISSORS: scissors::Scissors,
    POISON: poison::Poison,
    SPEED_UP: speed_up::SpeedUp,
    WALLS: walls::Walls,
    CLOSING: closing::Closing,
    TRAILS: trails::Trails,
    FLIP: flip::Flip,
    GAPS: gaps::Gaps,
    WARP: warp::Warp,
    RUNAWAY: runaway::Runaway,
    FEAST: feast::Feast,
    DARK: dark::Dark,
    LIVES: lives::Lives,
    GOAL: goal::Goal,
}

/// What a twist is, and what it does at each point of a step. A hook that it leaves out does
/// nothing. Whatever changes during play is in the round's [`TwistState`].
pub(super) trait Hooks: Sync {
    /// What the command line and stored files call it.
    fn name(&self) -> &'static str;

    /// The rule in one line, for a player.
    fn describe(&self, twist: Twist) -> String;

    /// Its setting, if it has one.
    fn number(&self) -> Option<TwistNumber> {
        None
    }

    /// Whether it would do nothing in a round with no apples.
    fn needs_apples(&self) -> bool {
        false
    }

    /// Whether it makes such a round.
    fn has_no_apples(&self) -> bool {
        false
    }

    /// Before the phase Steer.
    fn before_moving(&self, _round: &mut Round) {}

    /// After the phase Trim, for each snake that has taken an item.
    fn after_eating(&self, _round: &mut Round, _seat: Seat, _item: &Item) {}

    /// Before the phase Collide.
    fn before_colliding(&self, _round: &mut Round) {}

    /// Once the dead have left the board.
    fn after_colliding(&self, _round: &mut Round, _twist: Twist) {}

    /// Ahead of the usual endings.
    fn outcome(&self, _round: &Round, _twist: Twist) -> Option<Outcome> {
        None
    }

    /// In the phase Feed, before the apples are topped up. Feed runs before step 1 too.
    fn before_feeding(&self, _round: &mut Round, _source: &mut dyn FoodSource) {}

    /// Tops up the apples in its own way, and says whether that takes the place of the usual one.
    fn grow_apples(&self, _round: &mut Round, _source: &mut dyn FoodSource) -> bool {
        false
    }

    /// In the phase Feed, once the apples are topped up.
    fn after_feeding(&self, _round: &mut Round, _source: &mut dyn FoodSource) {}

    /// Whenever an item has left the board, eaten or not.
    fn item_taken(&self, _round: &mut Round, _cell: Cell, _item: &Item) {}

    fn apple_moved(&self, _round: &mut Round, _from: Cell, _to: Cell) {}
}

impl Round {
    /// Calls a hook of each of the round's twists.
    #[inline]
    pub(super) fn each_twist(&mut self, mut call: impl FnMut(&dyn Hooks, &mut Self, Twist)) {
        for kind in self.rules.twists.kinds() {
            call(kind.hooks(), self, self.rules.twists.twist_of(kind));
        }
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
        self.hooks().name()
    }

    /// Its setting, if it has one.
    pub fn number(self) -> Option<TwistNumber> {
        self.hooks().number()
    }

    /// The twist with its default setting.
    pub fn usual(self) -> Twist {
        Twist { kind: self, number: self.number().map_or(0, |number| number.default) }
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    fn hooks(self) -> &'static dyn Hooks {
        LIST[self.index()]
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
        self.kind.hooks()
    }
}
