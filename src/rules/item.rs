//! The kinds of thing that lie on the board.

/// A kind of thing that a head can take, and what that does to the snake.
///
/// A twist declares its own kinds in its file, and puts them down with
/// [`Round::place`](super::Round::place).
#[derive(Debug, PartialEq, Eq)]
pub struct Item {
    pub name: &'static str,
    pub points: usize,
    /// How many segments it adds.
    pub growth: usize,
}

impl Item {
    /// The ordinary food, which is topped up to [`Rules::food`](super::Rules::food).
    pub const APPLE: &Self = &Self { name: "apple", points: 1, growth: 1 };

    /// Whether it is worth eating, and so among [`Round::food`](super::Round::food).
    pub fn is_food(&self) -> bool {
        self.points > 0
    }
}
