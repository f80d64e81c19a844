//! `poison`: each apple comes with a toadstool.

use std::collections::BTreeMap;

use super::{Hooks, Twist, TwistKind};
use crate::grid::{Cell, CellSet};
use crate::rules::sites::square_around;
use crate::rules::{Event, FoodSource, Item, Purpose, Role, Round};

/// A toadstool grows within this many columns and rows of its apple, where it is in the way.
const NEAR: i32 = 2;

/// For each apple that has a toadstool, where that is.
pub type Toadstools = BTreeMap<Cell, Cell>;

impl Item {
    pub const TOADSTOOL: &Self =
        &Self { name: "toadstool", points: 0, growth: 0, role: Role::Deadly };
}

pub struct Poison;

impl Hooks for Poison {
    fn name(&self) -> &'static str {
        "poison"
    }

    fn describe(&self, _: Twist) -> String {
        "Each apple has a deadly toadstool".into()
    }

    fn needs_apples(&self) -> bool {
        true
    }

    fn item_taken(&self, round: &mut Round, cell: Cell, item: &Item) {
        let toadstools = &mut round.twist_state.toadstools;
        if let Some(toadstool) = toadstools.remove(&cell) {
            // Taken directly, which spares the search below.
            round.board.take(toadstool);
            round.events.push(Event::Removed { cell: toadstool, item: Item::TOADSTOOL });
        } else if item == Item::TOADSTOOL {
            toadstools.retain(|_, &mut toadstool| toadstool != cell);
        }
    }

    fn apple_moved(&self, round: &mut Round, from: Cell, to: Cell) {
        let toadstools = &mut round.twist_state.toadstools;
        if let Some(toadstool) = toadstools.remove(&from) {
            toadstools.insert(to, toadstool);
        }
    }

    fn after_feeding(&self, round: &mut Round, source: &mut dyn FoodSource) {
        let (apples, size) = (round.new_apples(), round.map.size());
        if apples.is_empty() {
            return;
        }
        let mut sites = round.obstacle_sites();
        for apple in apples {
            let mut near = CellSet::new(size);
            near.extend(square_around(size, apple, NEAR).filter(|&cell| sites.contains(cell)));
            let among = if near.is_empty() { &sites } else { &near };
            let purpose = Purpose::Twist(TwistKind::POISON);
            let Some(cell) = round.pick_cell(purpose, Some(among), source) else { return };
            round.place(cell, Item::TOADSTOOL);
            round.twist_state.toadstools.insert(apple, cell);
            square_around(size, cell, 1).for_each(|beside| sites.remove(beside));
        }
    }
}
