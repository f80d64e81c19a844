//! What every computer player can do.

use crate::grid::{Cell, Direction};
use crate::rules::{Round, Seat};

/// Up to this many cells, those of the largest built-in map, a search of the board fits in a frame.
const QUICK_AREA: usize = 64 * 48;

/// A computer player, which steers one seat of one round.
///
/// It may be made at any step, and is then asked once a step until the seat is taken from it.
/// It counts its effort in work and never in time, so that a round can be played again exactly.
///
/// ```
/// use coil::ai::Player;
/// use coil::grid::{Direction, Size};
/// use coil::map::Map;
/// use coil::rules::{Round, Rules, Seat, SeededFood};
///
/// /// Goes straight on for as long as it can.
/// struct Straight;
///
/// impl Player for Straight {
///     fn steer(&mut self, round: &Round, seat: Seat) -> Direction {
///         let snake = round.snake(seat);
///         snake.turns().find(|&turn| !round.is_fatal(seat, turn)).unwrap_or(snake.heading())
///     }
/// }
///
/// let map = Map::empty(Size::new(10, 10)?);
/// let (rules, mut food) = (Rules::usual(&map, 1), SeededFood::new(0));
/// let mut round = Round::new(map.into(), rules, 1, &mut food)?;
/// for _ in 0..50 {
///     let turn = Straight.steer(&round, Seat::FIRST);
///     round.step(&[turn], &mut food);
/// }
/// assert!(round.snake(Seat::FIRST).is_alive());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Player: Send + Sync {
    /// The direction for the next step of the living snake in `seat`.
    fn steer(&mut self, round: &Round, seat: Seat) -> Direction;

    /// Whether its next [`steer`](Self::steer) may take longer than a frame. The window then asks
    /// it on another thread. It has no effect on play.
    fn may_think_long(&self, _round: &Round, _seat: Seat) -> bool {
        false
    }

    /// What it intends, for the overlay. Asked only while that is on, after the step that it last
    /// steered has been played. It has no effect on play.
    fn plan(&self, _round: &Round, _seat: Seat) -> Plan {
        Plan::default()
    }

    /// A remark for the person watching, such as that it cannot use its method on this map.
    fn remark(&self) -> Option<&'static str> {
        None
    }
}

/// Whether one search of this round's board may take longer than a frame.
pub(super) fn is_large(round: &Round) -> bool {
    round.map().size().area() > QUICK_AREA
}

/// A player's intentions as data. Each line lists its cells in the order of travel.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    /// The way it means to go, beginning with its head.
    pub path: Vec<Cell>,
    /// Where it expects its body to lie afterward, from tail to head.
    pub ghost: Vec<Cell>,
    /// The closed route that keeps it safe.
    pub tour: Vec<Cell>,
    /// The cells that it can reach before its opponents: its Voronoi region.
    pub ground: Vec<Cell>,
}
