//! Who steers for the solver under a twist that breaks its tours.

use crate::ai::rival::Rival;
use crate::ai::zigzag::Zigzag;
use crate::ai::{Plan, Player};
use crate::grid::Direction;
use crate::rules::{Round, Seat, TwistKind};

/// The twists under which a tour does not keep a snake safe, or does not bring it to food.
const BREAKS_TOURS: [TwistKind; 8] = [
    TwistKind::POISON,
    TwistKind::WALLS,
    TwistKind::CLOSING,
    TwistKind::TRAILS,
    TwistKind::FLIP,
    TwistKind::GAPS,
    TwistKind::WARP,
    TwistKind::RUNAWAY,
];
/// Under `gaps`, a lone snake looks for a fixed tour once it covers one part in this many of the
/// floor. Growing by two spoils a tour of part of the floor, but not one of every cell.
const ZIGZAG_SHARE: usize = 5;

const AS_RIVAL: &str = "solver's guarantee does not hold under these twists, so it plays as rival";
const AS_ZIGZAG: &str =
    "solver's guarantee does not hold under these twists, so it plays as zigzag";

pub(super) struct StandIn {
    player: Box<dyn Player>,
    remark: &'static str,
    /// The player that may yet take over.
    zigzag: Option<Box<Zigzag>>,
}

impl StandIn {
    /// `None` if the solver's own method holds in this round.
    pub fn for_round(round: &Round, seed: u64) -> Option<Self> {
        let twists = round.rules().twists;
        let suits_zigzag = twists.has(TwistKind::GAPS)
            && !twists.has(TwistKind::TRAILS)
            && round.snakes().len() == 1;
        BREAKS_TOURS.iter().any(|&kind| twists.has(kind)).then(|| Self {
            player: Box::new(Rival::patient(seed)),
            remark: AS_RIVAL,
            zigzag: suits_zigzag.then(|| Box::new(Zigzag::new(seed))),
        })
    }
}

impl Player for StandIn {
    fn steer(&mut self, round: &Round, seat: Seat) -> Direction {
        let is_long = ZIGZAG_SHARE * round.snake(seat).length() > round.fertile().len();
        if let Some(mut zigzag) = self.zigzag.take_if(|_| is_long) {
            let turn = zigzag.steer(round, seat);
            // It makes a remark if it has no tour.
            if zigzag.remark().is_none() {
                (self.player, self.remark) = (zigzag, AS_ZIGZAG);
                return turn;
            }
        }
        self.player.steer(round, seat)
    }

    fn plan(&self, round: &Round, seat: Seat) -> Plan {
        self.player.plan(round, seat)
    }

    fn remark(&self) -> Option<&'static str> {
        Some(self.remark)
    }
}
