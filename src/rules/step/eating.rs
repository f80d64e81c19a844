//! The phase Eat, and the placing of items that Feed does.

use crate::grid::Cell;
use crate::rules::{Event, FoodSource, Item, Purpose, Role, Round, Seat, Seats};

impl Round {
    /// Eat: the head takes the item that it has landed on.
    #[inline(always)]
    pub(super) fn eat(&mut self, seat: Seat) {
        // A blocked head stands on its old cell, where there is no item.
        let cell = self.snake(seat).head;
        if let Some(item) = self.board.item_at(cell) {
            self.eat_item(seat, cell, item);
        }
    }

    #[cold]
    fn eat_item(&mut self, seat: Seat, cell: Cell, item: &'static Item) {
        let points = self.points_at(cell, 0);
        let snake = &mut self.snakes[seat.index()];
        snake.score += points;
        snake.length += item.growth;
        if item.is_food() {
            self.last_meal = self.steps;
        }
        self.events.push(Event::Ate { seat, cell, item, points });
    }

    /// Takes the eaten items off the board, and tells the twists. It waits until all have eaten,
    /// since two heads on one item both get it.
    #[inline(always)]
    pub(super) fn finish_eating(&mut self) {
        if !self.events.is_empty() {
            self.take_eaten_items();
        }
    }

    #[cold]
    fn take_eaten_items(&mut self) {
        for index in 0..self.events.len() {
            let Event::Ate { seat, cell, item, .. } = self.events[index] else { continue };
            if self.item_at(cell).is_some() {
                self.apples_eaten.end += usize::from(item.role == Role::Apple);
                self.take_item(cell, item);
            }
            self.each_twist(|hooks, round, _| hooks.after_eating(round, seat, item));
        }
    }

    /// The seats that have taken such an item in this step.
    pub(in crate::rules) fn eaters(&self, of: impl Fn(&Item) -> bool) -> Seats {
        let eater = |event: &Event| match *event {
            Event::Ate { seat, item, .. } if of(item) => Some(seat),
            _ => None,
        };
        self.events.iter().filter_map(eater).collect()
    }

    /// How often the round's count of apples has passed a multiple of `every` in this step.
    pub(in crate::rules) fn times_due(&self, every: usize) -> usize {
        self.apples_eaten.end / every - self.apples_eaten.start / every
    }

    /// Tops up the apples, and lets each twist move and place what it has.
    #[inline(always)]
    pub(super) fn place_items<const TWISTED: bool>(&mut self, source: &mut impl FoodSource) {
        let mut are_grown = false;
        if TWISTED {
            self.each_twist(|hooks, round, _| hooks.before_feeding(round, source));
            self.each_twist(|hooks, round, _| are_grown |= hooks.grow_apples(round, source));
        }
        if !are_grown && self.board.apples() < self.rules.food {
            self.top_up_apples(source);
        }
        if TWISTED {
            self.each_twist(|hooks, round, _| hooks.after_feeding(round, source));
        }
    }

    #[cold]
    fn top_up_apples(&mut self, source: &mut dyn FoodSource) {
        while self.board.apples() < self.rules.food
            && let Some(cell) = self.pick_cell(Purpose::Food, None, source)
        {
            self.place(cell, Item::APPLE);
        }
    }
}
