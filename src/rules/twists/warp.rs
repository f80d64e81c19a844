//! `warp`: apples come in pairs, and a head that eats one comes out at the other.

use std::collections::{BTreeMap, BTreeSet};

use super::{Hooks, Twist};
use crate::grid::Cell;
use crate::rules::{FoodSource, Item, Purpose, Round};

/// The other apple of a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Twin {
    pub cell: Cell,
    /// A small number that no other pair on the board has.
    pub mark: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Pairs {
    twins: BTreeMap<Cell, Twin>,
    /// The marks of pairs that have gone.
    spare_marks: BTreeSet<usize>,
}

impl Pairs {
    fn join(&mut self, [a, b]: [Cell; 2], mark: usize) {
        self.twins.extend([(a, Twin { cell: b, mark }), (b, Twin { cell: a, mark })]);
    }

    fn len(&self) -> usize {
        self.twins.len() / 2
    }
}

pub struct Warp;

impl Hooks for Warp {
    fn name(&self) -> &'static str {
        "warp"
    }

    fn describe(&self, _: Twist) -> String {
        "Eat one apple, come out at its twin".into()
    }

    fn needs_apples(&self) -> bool {
        true
    }

    fn item_taken(&self, round: &mut Round, cell: Cell, _: &Item) {
        let pairs = &mut round.twist_state.pairs;
        if let Some(twin) = pairs.twins.remove(&cell) {
            pairs.twins.remove(&twin.cell);
            pairs.spare_marks.insert(twin.mark);
            round.remove_item(twin.cell);
        }
    }

    fn apple_moved(&self, round: &mut Round, from: Cell, to: Cell) {
        let pairs = &mut round.twist_state.pairs;
        if let Some(twin) = pairs.twins.remove(&from) {
            pairs.join([to, twin.cell], twin.mark);
        }
    }

    /// A pair counts as one food. With room for only one apple, that has no twin.
    fn grow_apples(&self, round: &mut Round, source: &mut dyn FoodSource) -> bool {
        let is_short = |round: &Round| {
            round.board.apples() - round.twist_state.pairs.len() < round.rules.food
                && !round.free().is_empty()
        };
        if !is_short(round) {
            return true;
        }
        let mut sites = round.landing_sites();
        while is_short(round) {
            let picked = [(); 2].map(|()| round.pick_site(Purpose::Food, &mut sites, source));
            picked.into_iter().flatten().for_each(|cell| round.place(cell, Item::APPLE));
            let [Some(a), Some(b)] = picked else { break };
            let pairs = &mut round.twist_state.pairs;
            let mark = pairs.spare_marks.pop_first().unwrap_or(pairs.len());
            pairs.join([a, b], mark);
            round.has_own_links = true;
        }
        true
    }
}

impl Round {
    /// Where a head comes out that enters the apple on `cell`, if that is one of a pair.
    #[inline]
    pub fn twin(&self, cell: Cell) -> Option<Twin> {
        self.has_food(cell).then(|| self.twist_state.pairs.twins.get(&cell).copied())?
    }
}
