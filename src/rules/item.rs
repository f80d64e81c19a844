//! The kinds of thing that lie on the board, and putting them down and taking them up.

use super::{Event, Round};
use crate::grid::Cell;

/// A kind of thing that a head can take, and what that does to the snake.
///
/// A twist declares its own kinds in its file, and puts them down with [`Round::place`].
#[derive(Debug, PartialEq, Eq)]
pub struct Item {
    pub name: &'static str,
    /// The most that it scores. [`Round::points_at`] says what it does.
    pub points: usize,
    /// How many segments it adds.
    pub growth: usize,
    pub role: Role,
}

/// How the rules treat a kind of [`Item`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It counts for the twists that do something at every so many apples.
    Apple,
    /// It is good to take, and does not count as an apple.
    Prize,
    /// It kills the snake that takes it.
    Deadly,
}

impl Item {
    /// The ordinary food, which is topped up to [`Rules::food`](super::Rules::food).
    pub const APPLE: &Self = &Self { name: "apple", points: 1, growth: 1, role: Role::Apple };

    /// Whether it scores, and so is among [`Round::food`].
    pub fn is_food(&self) -> bool {
        self.points > 0
    }
}

impl Round {
    /// Where the items that score lie, in no special order.
    pub fn food(&self) -> &[Cell] {
        self.board.food()
    }

    #[inline]
    pub fn has_food(&self, cell: Cell) -> bool {
        self.board.has_food(cell)
    }

    /// Everything that lies on the board, food or not.
    pub fn items(&self) -> impl Iterator<Item = (Cell, &'static Item)> {
        self.board.items()
    }

    pub fn item_at(&self, cell: Cell) -> Option<&'static Item> {
        self.board.item_at(cell)
    }

    pub fn has_deadly_item(&self, cell: Cell) -> bool {
        self.item_at(cell).is_some_and(|item| item.role == Role::Deadly)
    }

    /// Puts an item on `cell`, if that is [free](Round::free).
    pub fn place(&mut self, cell: Cell, item: &'static Item) {
        if self.free().contains(cell) {
            self.board.put(cell, item);
            self.has_own_links |= item.role == Role::Deadly;
            self.live_exits.forget();
            self.events.push(Event::Placed { cell, item });
        }
    }

    /// Takes away the item on `cell`, if there is one, uneaten.
    pub(super) fn remove_item(&mut self, cell: Cell) {
        if let Some(item) = self.item_at(cell) {
            self.events.push(Event::Removed { cell, item });
            self.take_item(cell, item);
        }
    }

    pub(super) fn take_item(&mut self, cell: Cell, item: &Item) {
        self.board.take(cell);
        self.live_exits.forget();
        self.each_twist(|hooks, round, _| hooks.item_taken(round, cell, item));
    }

    /// Moves an apple to a free cell.
    pub(super) fn move_apple(&mut self, from: Cell, to: Cell, bounced: bool) {
        self.board.take(from);
        self.board.put(to, Item::APPLE);
        self.live_exits.forget();
        self.events.push(Event::AppleMoved { from, to, bounced });
        self.each_twist(|hooks, round, _| hooks.apple_moved(round, from, to));
    }

    /// Where ordinary apples have grown in this step, in order.
    pub(super) fn new_apples(&self) -> Vec<Cell> {
        let apple = |event: &Event| match *event {
            Event::Placed { cell, item } if item == Item::APPLE => Some(cell),
            _ => None,
        };
        self.events.iter().filter_map(apple).collect()
    }
}
