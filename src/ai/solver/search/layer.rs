//! The paths of one length that the beam is growing.

use super::tolls::{Cost, Past};
use crate::ai::solver::network::{Face, Network};
use crate::grid::Cell;

/// A bit for each cell that a path covers, and then one for each face that it touches.
#[derive(Clone, Copy)]
pub struct Marks<'a> {
    words: &'a [u64],
    area: usize,
}

impl Marks<'_> {
    #[inline]
    fn has(&self, bit: usize) -> bool {
        self.words[bit / 64] >> (bit % 64) & 1 != 0
    }
}

impl Past for Marks<'_> {
    #[inline]
    fn covers(&self, cell: Cell) -> bool {
        self.has(cell.index())
    }

    #[inline]
    fn touches(&self, face: Face) -> bool {
        self.has(self.area + face as usize)
    }
}

#[derive(Clone)]
pub struct Layer {
    costs: Vec<Cost>,
    marks: Vec<u64>,
    /// How many words of `marks` one path takes.
    words: usize,
    area: usize,
}

impl Layer {
    pub fn new(network: &Network) -> Self {
        let area = network.size().area();
        let words = (area + network.faces().count()).div_ceil(64);
        Self { costs: Vec::new(), marks: Vec::new(), words, area }
    }

    pub fn len(&self) -> usize {
        self.costs.len()
    }

    pub fn words(&self) -> usize {
        self.words
    }

    /// Each path's cost and marks.
    #[inline]
    pub fn paths(&self) -> impl Iterator<Item = (Cost, Marks<'_>)> {
        let marks = self.marks.chunks_exact(self.words);
        self.costs.iter().copied().zip(marks.map(|words| Marks { words, area: self.area }))
    }

    pub fn clear(&mut self) {
        self.costs.clear();
        self.marks.clear();
    }

    /// Leaves one path, with no moves.
    pub fn begin(&mut self) {
        self.clear();
        self.costs.push(0);
        self.marks.resize(self.words, 0);
    }

    /// Adds the path that goes on from `old`'s path `parent` to `cell`.
    #[inline]
    pub fn push(&mut self, network: &Network, old: &Self, parent: usize, cell: Cell, cost: Cost) {
        let start = self.marks.len();
        self.marks.extend_from_slice(&old.marks[parent * self.words..][..self.words]);
        let [left, right] = network.faces().beside(cell).map(|face| self.area + face as usize);
        for bit in [cell.index(), left, right] {
            self.marks[start + bit / 64] |= 1 << (bit % 64);
        }
        self.costs.push(cost);
    }
}
