//! A set of cells, one bit each.

use super::{Cell, Size};

/// A set of one board's cells.
///
/// ```
/// use coil::grid::{Cell, CellSet, Size};
///
/// let (first, last) = (Cell::from_index(0), Cell::from_index(11));
/// let mut set = CellSet::new(Size::new(4, 3)?);
/// assert!(set.insert(last) && set.insert(first));
/// assert!(!set.insert(first), "it is there already");
/// assert_eq!(Vec::from_iter(set.iter()), [first, last]);
/// # Ok::<(), coil::grid::SizeError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellSet {
    words: Vec<u64>,
}

impl CellSet {
    /// The empty set.
    pub fn new(size: Size) -> Self {
        Self { words: vec![0; size.area().div_ceil(64)] }
    }

    /// A cell beyond the board is in no set.
    pub fn contains(&self, cell: Cell) -> bool {
        let (word, bit) = word_and_bit(cell);
        self.words.get(word).is_some_and(|word| word & bit != 0)
    }

    /// Adds `cell`, and says whether it is new.
    pub fn insert(&mut self, cell: Cell) -> bool {
        let (word, bit) = word_and_bit(cell);
        let new = self.words[word] & bit == 0;
        self.words[word] |= bit;
        new
    }

    pub fn remove(&mut self, cell: Cell) {
        let (word, bit) = word_and_bit(cell);
        self.words[word] &= !bit;
    }

    /// Keeps only the cells that are in `other` too.
    pub fn retain_all(&mut self, other: &Self) {
        self.words.iter_mut().zip(&other.words).for_each(|(word, other)| *word &= other);
    }

    /// Its erosion: the cells whose eight neighbours are all on the board and in the set too.
    pub(crate) fn eroded(&self, size: Size) -> Self {
        let width = size.width() as isize;
        let mut eroded = self.clone();
        for stride in [1, width] {
            let whole = eroded.clone();
            for (index, word) in eroded.words.iter_mut().enumerate() {
                let first = index as isize * 64;
                *word &= whole.word_from(first - stride) & whole.word_from(first + stride);
            }
        }
        let sides = (0..size.height()).flat_map(|y| [0, size.width() - 1].map(|x| size.cell(x, y)));
        sides.flatten().for_each(|cell| eroded.remove(cell));
        eroded
    }

    /// The bits of the 64 cells from index `first` on, which may lie off the board.
    fn word_from(&self, first: isize) -> u64 {
        let word = |index: isize| usize::try_from(index).ok().and_then(|it| self.words.get(it));
        let [low, high] = [0, 1].map(|next| *word(first.div_euclid(64) + next).unwrap_or(&0));
        ((u128::from(high) << 64 | u128::from(low)) >> first.rem_euclid(64)) as u64
    }

    /// Counts the cells, 64 at a time.
    pub fn len(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// The cells in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        self.words.iter().enumerate().flat_map(|(index, &word)| cells_of(index, word))
    }

    /// The `n`th cell in reading order. It takes as long for a full set as for a sparse one.
    pub fn nth(&self, mut n: usize) -> Option<Cell> {
        for (index, &word) in self.words.iter().enumerate() {
            match n.checked_sub(word.count_ones() as usize) {
                Some(rest) => n = rest,
                None => return cells_of(index, word).nth(n),
            }
        }
        None
    }
}

impl Extend<Cell> for CellSet {
    fn extend<I: IntoIterator<Item = Cell>>(&mut self, cells: I) {
        cells.into_iter().for_each(|cell| _ = self.insert(cell));
    }
}

fn word_and_bit(cell: Cell) -> (usize, u64) {
    (cell.index() / 64, 1 << (cell.index() % 64))
}

fn cells_of(index: usize, mut word: u64) -> impl Iterator<Item = Cell> {
    std::iter::from_fn(move || {
        let cell = word.lowest_one().map(|bit| Cell::from_index(index * 64 + bit as usize));
        word &= word.wrapping_sub(1);
        cell
    })
}
