//! Breadth-first search over the cells of a board.

use super::{Cell, Grid, Size};

/// A breadth-first search, which visits each cell at most once, nearest first.
///
/// The caller decides which cells are neighbours: it pushes the starts, and then the neighbours
/// of each cell that it pops. Each cell carries a `T`, such as its distance. Cells come out in the
/// order in which they were first pushed, so ties are always broken the same way.
pub(crate) struct BreadthFirst<T = ()> {
    reached: Grid<bool>,
    /// Every cell pushed so far. Those before `popped` have been visited.
    queue: Vec<(Cell, T)>,
    popped: usize,
}

impl<T: Copy> BreadthFirst<T> {
    pub fn new(size: Size) -> Self {
        let (reached, queue) = (Grid::filled(size, false), Vec::with_capacity(size.area()));
        Self { reached, queue, popped: 0 }
    }

    /// Queues `cell`, unless the search has reached it before.
    #[inline]
    pub fn push(&mut self, cell: Cell, value: T) {
        if !self.reached[cell] {
            self.reached[cell] = true;
            self.queue.push((cell, value));
        }
    }

    /// The next cell to visit. After `None`, a push starts a search of the cells that are left.
    #[inline]
    pub fn pop(&mut self) -> Option<(Cell, T)> {
        let next = *self.queue.get(self.popped)?;
        self.popped += 1;
        Some(next)
    }

    pub fn has_reached(&self, cell: Cell) -> bool {
        self.reached[cell]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Direction;

    #[test]
    fn each_cell_is_visited_once_and_a_tie_goes_to_the_first_start() {
        let size = Size::new(5, 1).unwrap();
        let mut search = BreadthFirst::new(size);
        search.push(Cell::from_index(4), 'a');
        search.push(Cell::from_index(0), 'b');
        let mut visits = Vec::new();
        while let Some((cell, start)) = search.pop() {
            visits.push((cell.index(), start));
            for next in Direction::ALL.into_iter().filter_map(|way| size.beside(cell, way)) {
                search.push(next, start);
            }
        }
        assert_eq!(visits, [(4, 'a'), (0, 'b'), (3, 'a'), (1, 'b'), (2, 'a')]);
    }
}
