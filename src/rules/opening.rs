//! When a cell that a body covers opens: the first step in which a head may enter it.
//!
//! Steps are counted from now, so 1 is the next step. They assume that the snake eats nothing
//! more, since each meal keeps the tail in place for a step.

use super::{Contact, Round, Seat, Seats, TwistKind};
use crate::grid::Cell;

impl Round {
    /// The opening step of a cell that stays covered. No walk is as long.
    pub const NEVER: usize = 1 << 20;

    /// The step in which a snake of full length `length` leaves the cell that is `index` cells
    /// behind its head, or 0 if it has left already. The snake may be one that a player imagines.
    #[inline]
    pub fn opening_step(&self, length: usize, index: usize) -> usize {
        match self.rules.twists.has(TwistKind::TRAILS) {
            true => Self::NEVER,
            false => length.saturating_sub(index),
        }
    }

    /// Each cell of the snake in `seat`, from head to tail, with its [`Round::opening_step`].
    /// Gaps are left out.
    pub fn opening_steps(&self, seat: Seat) -> impl DoubleEndedIterator<Item = (Cell, usize)> {
        let snake = self.snake(seat);
        let opening = move |(index, cell)| (cell, self.opening_step(snake.length(), index));
        snake.body().enumerate().filter(|&(index, _)| !snake.is_gap(index)).map(opening)
    }

    /// The other living snakes whose bodies are in the way of the snake in `seat` in the next step.
    #[inline]
    pub fn solid_opponents(&self, seat: Seat) -> Seats {
        match self.rules.contact {
            Contact::Solid if !self.shielded.contains(seat) => {
                self.living.without(seat).except(self.shielded)
            }
            _ => Seats::NONE,
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::tests::random::RandomRound;

    #[test]
    fn a_snake_that_does_not_eat_leaves_each_cell_in_its_opening_step() {
        let mut cells_left = 0;
        for seed in 0..200 {
            let mut game = RandomRound::new(seed);
            while game.round.outcome().is_none() && game.round.steps() < 30 {
                let before = game.round.clone();
                game.step();
                for seat in game.round.living() {
                    let snake = game.round.snake(seat);
                    if snake.score() > before.snake(seat).score() {
                        continue;
                    }
                    let (left, kept): (Vec<_>, Vec<_>) =
                        before.opening_steps(seat).partition(|&(_, step)| step == 1);
                    let vacated = snake.vacated().map(|tail| (tail.cell, 1));
                    assert_eq!(left, Vec::from_iter(vacated), "seed {seed}");
                    let later = game.round.opening_steps(seat).skip(1);
                    assert!(later.map(|(cell, step)| (cell, step + 1)).eq(kept), "seed {seed}");
                    cells_left += left.len();
                }
            }
        }
        assert!(cells_left > 500, "only {cells_left} cells were left");
    }
}
