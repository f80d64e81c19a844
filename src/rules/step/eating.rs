//! The phase Eat, and the placing of items that Feed does.

use crate::grid::Cell;
use crate::rules::{Event, FoodSource, Item, Purpose, Round, Seat};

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
        let snake = &mut self.snakes[seat.index()];
        snake.score += item.points;
        snake.length += item.growth;
        if item.is_food() {
            self.last_meal = self.steps;
        }
        self.events.push(Event::Ate { seat, cell, item });
    }

    /// Takes the eaten items off the board, and tells the twists. It waits until all have eaten,
    /// since two heads on one item both get it.
    #[inline(always)]
    pub(super) fn finish_eating(&mut self) {
        for index in 0..self.events.len() {
            std::hint::cold_path();
            if let Event::Ate { seat, cell, item } = self.events[index] {
                self.board.take(cell);
                self.live_exits.forget();
                for twist in self.rules.twists {
                    twist.hooks().after_eating(self, twist, seat, item);
                }
            }
        }
    }

    /// Tops up the apples, and then lets each twist place what it has.
    #[inline(always)]
    pub(super) fn place_items(&mut self, source: &mut impl FoodSource) {
        if self.board.apples() < self.rules.food {
            self.top_up_apples(source);
        }
        for twist in self.rules.twists {
            std::hint::cold_path();
            twist.hooks().after_feeding(self, twist, source);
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
