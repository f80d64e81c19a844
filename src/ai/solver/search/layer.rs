//! The paths of one length that the beam is growing.

use super::extensions::Extension;
use super::move_cost::{Cost, PathSoFar};
use crate::ai::solver::graph::{Face, Graph};
use crate::grid::Cell;
use crate::rules::Segment;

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

/// The end of a path that is still growing.
#[derive(Clone, Copy)]
pub struct Tip {
    pub at: Segment,
    pub cost: Cost,
    /// Where its bits start.
    start: u32,
    /// How many paths of the next layer go on from it.
    children: u32,
}

#[derive(Clone)]
pub struct Layer {
    tips: Vec<Tip>,
    next_tips: Vec<Tip>,
    bits: Vec<u64>,
    /// The starts of bits that no path uses.
    unused: Vec<u32>,
    /// How many words of `bits` one path takes.
    words: usize,
    area: usize,
}

impl Layer {
    pub fn new(graph: &Graph) -> Self {
        let area = graph.size().area();
        let words = (area + graph.faces().count()).div_ceil(64);
        Self {
            tips: Vec::new(),
            next_tips: Vec::new(),
            bits: Vec::new(),
            unused: Vec::new(),
            words,
            area,
        }
    }

    pub fn tips(&self) -> &[Tip] {
        &self.tips
    }

    pub fn words(&self) -> usize {
        self.words
    }

    #[inline]
    pub fn bits(&self, tip: &Tip) -> PathBits<'_> {
        PathBits { words: &self.bits[tip.start as usize..][..self.words], area: self.area }
    }

    /// Leaves one path, with no moves.
    pub fn begin(&mut self, head: Segment) {
        self.tips.clear();
        self.tips.push(Tip { at: head, cost: 0, start: 0, children: 0 });
        self.unused.clear();
        self.bits.clear();
        self.bits.resize(self.words, 0);
    }

    /// Replaces the paths by these extensions of them. A path's last child takes over its bits, so
    /// only a fork needs a copy.
    pub fn advance(&mut self, graph: &Graph, extensions: impl Iterator<Item = Extension> + Clone) {
        extensions.clone().for_each(|extension| self.tips[extension.parent()].children += 1);
        self.unused.extend(self.tips.iter().filter(|tip| tip.children == 0).map(|tip| tip.start));
        self.next_tips.clear();
        for extension in extensions {
            let parent = &mut self.tips[extension.parent()];
            parent.children -= 1;
            let Tip { start, children, .. } = *parent;
            let start = if children == 0 { start } else { self.copy(start) };
            let at = extension.segment();
            let [left, right] = graph.faces().beside(at.cell).map(|face| self.area + face as usize);
            for bit in [at.cell.index(), left, right] {
                self.bits[start as usize + bit / 64] |= 1 << (bit % 64);
            }
            self.next_tips.push(Tip { at, cost: extension.cost(), start, children: 0 });
        }
        std::mem::swap(&mut self.tips, &mut self.next_tips);
    }

    #[inline]
    fn copy(&mut self, start: u32) -> u32 {
        let source = start as usize..start as usize + self.words;
        if let Some(copy) = self.unused.pop() {
            self.bits.copy_within(source, copy as usize);
            return copy;
        }
        self.bits.extend_from_within(source);
        (self.bits.len() - self.words) as u32
    }
}
