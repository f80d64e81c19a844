//! The paths of one length that the beam is growing.

use super::move_cost::{Cost, PathSoFar};
use crate::ai::solver::graph::{Face, Graph};
use crate::grid::Cell;

/// A bit for each cell that a path covers, and then one for each face that it touches.
#[derive(Clone, Copy)]
pub struct PathBits<'a> {
    words: &'a [u64],
    area: usize,
}

impl PathBits<'_> {
    #[inline]
    fn has(&self, bit: usize) -> bool {
        self.words[bit / 64] >> (bit % 64) & 1 != 0
    }
}

impl PathSoFar for PathBits<'_> {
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
    bits: Vec<u64>,
    /// How many words of `bits` one path takes.
    words: usize,
    area: usize,
}

impl Layer {
    pub fn new(graph: &Graph) -> Self {
        let area = graph.size().area();
        let words = (area + graph.faces().count()).div_ceil(64);
        Self { costs: Vec::new(), bits: Vec::new(), words, area }
    }

    pub fn len(&self) -> usize {
        self.costs.len()
    }

    pub fn words(&self) -> usize {
        self.words
    }

    /// Each path's cost and bits.
    #[inline]
    pub fn paths(&self) -> impl Iterator<Item = (Cost, PathBits<'_>)> {
        let bits = self.bits.chunks_exact(self.words);
        self.costs.iter().copied().zip(bits.map(|words| PathBits { words, area: self.area }))
    }

    pub fn clear(&mut self) {
        self.costs.clear();
        self.bits.clear();
    }

    /// Leaves one path, with no moves.
    pub fn begin(&mut self) {
        self.clear();
        self.costs.push(0);
        self.bits.resize(self.words, 0);
    }

    /// Adds the path that goes on from `old`'s path `parent` to `cell`.
    #[inline]
    pub fn push(&mut self, graph: &Graph, old: &Self, parent: usize, cell: Cell, cost: Cost) {
        let start = self.bits.len();
        self.bits.extend_from_slice(&old.bits[parent * self.words..][..self.words]);
        let [left, right] = graph.faces().beside(cell).map(|face| self.area + face as usize);
        for bit in [cell.index(), left, right] {
            self.bits[start + bit / 64] |= 1 << (bit % 64);
        }
        self.costs.push(cost);
    }
}
