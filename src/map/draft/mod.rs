//! A map in the editor: strokes, settings, undo and redo, with no user interface.

mod brush;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::mem;

pub use brush::{Brush, Mirror, Shape};

use super::{Edges, Sketch, Tile};
use crate::grid::{Cell, Grid, Size};

/// Each step keeps a whole sketch, so the largest board's history takes 25 MiB.
const UNDO_STEPS: usize = 200;

/// A sketch that is being edited, with its history.
///
/// ```
/// use coil::grid::Size;
/// use coil::map::{Brush, Draft, Edges, Map, Mirror, Shape, Sketch, Tile};
///
/// let size = Size::new(6, 4)?;
/// let mut draft = Draft::new(Sketch::blank("Yard", size, Edges::Solid));
/// let brush = Brush { tile: Tile::Wall, shape: Shape::Line, mirror: Mirror::None };
/// draft.begin(brush, size.cell(1, 1).unwrap());
/// draft.drag(size.cell(4, 1).unwrap());
/// draft.end();
/// assert_eq!(Map::new(draft.sketch().clone())?.floor(), 20);
///
/// draft.undo();
/// assert_eq!(Map::new(draft.sketch().clone())?.floor(), 24);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Draft {
    /// As it is shown, with the edit in progress.
    sketch: Sketch,
    /// As it was before the edit in progress.
    committed: Sketch,
    saved: Option<Sketch>,
    edit: Option<Edit>,
    undo_stack: VecDeque<Sketch>,
    redo_stack: Vec<Sketch>,
    revision: u64,
}

/// An edit that takes many calls, and is one step to undo. Any other edit ends it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Edit {
    Stroke { brush: Brush, from: Cell },
    Resize,
    Name,
    Author,
}

impl Draft {
    /// A draft with nothing to undo and nothing to save.
    pub fn new(sketch: Sketch) -> Self {
        Self {
            committed: sketch.clone(),
            saved: Some(sketch.clone()),
            sketch,
            edit: None,
            undo_stack: VecDeque::new(),
            redo_stack: Vec::new(),
            revision: 0,
        }
    }

    /// A draft with nothing to undo, that has yet to be saved.
    pub fn unsaved(sketch: Sketch) -> Self {
        Self { saved: None, ..Self::new(sketch) }
    }

    /// The map as it stands, with any stroke in progress.
    pub fn sketch(&self) -> &Sketch {
        &self.sketch
    }

    /// A number that changes when, and only when, this draft's sketch does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_in_mid_stroke(&self) -> bool {
        matches!(self.edit, Some(Edit::Stroke { .. }))
    }

    /// Starts a stroke on `cell`.
    pub fn begin(&mut self, brush: Brush, cell: Cell) {
        self.end();
        if self.contains(cell) {
            self.edit = Some(Edit::Stroke { brush, from: cell });
            self.drag(cell);
        }
    }

    /// Takes the stroke in progress, if there is one, on to `cell`.
    pub fn drag(&mut self, cell: Cell) {
        let Some(Edit::Stroke { brush, from }) = self.edit.filter(|_| self.contains(cell)) else {
            return;
        };
        // A free stroke adds to itself. Any other is drawn afresh, in place of its last preview.
        let mut sketch = if brush.shape == Shape::Free {
            self.edit = Some(Edit::Stroke { brush, from: cell });
            self.sketch.clone()
        } else {
            self.committed.clone()
        };
        brush.paint(&mut sketch.tiles, from, cell);
        self.set_sketch(sketch);
    }

    /// Ends the stroke, or the typing or resizing, in progress.
    pub fn end(&mut self) {
        self.edit = None;
        if self.has_uncommitted_edit() {
            if self.undo_stack.len() == UNDO_STEPS {
                self.undo_stack.pop_front();
            }
            self.undo_stack.push_back(mem::replace(&mut self.committed, self.sketch.clone()));
            self.redo_stack.clear();
        }
    }

    /// Crops, or adds floor, at the right and the bottom. Resizes in a row all start from the
    /// same tiles, so passing through 4 on the way from 30 to 40 loses nothing.
    pub fn resize(&mut self, size: Size) {
        if size != self.sketch.tiles.size() {
            self.continue_edit(Edit::Resize);
            let old = &self.committed.tiles;
            let tiles = Grid::from_fn(size, |cell| {
                let (x, y) = size.xy(cell);
                old.size().cell(x, y).map_or(Tile::Floor, |cell| old[cell])
            });
            self.set_sketch(Sketch { tiles, ..self.sketch.clone() });
        }
    }

    pub fn set_edges(&mut self, edges: Edges) {
        if edges != self.sketch.edges {
            self.end();
            self.set_sketch(Sketch { edges, ..self.sketch.clone() });
            self.end();
        }
    }

    /// The text is kept as typed. It is tidied when the sketch is written or made a map.
    pub fn set_name(&mut self, name: &str) {
        if name != self.sketch.name {
            self.continue_edit(Edit::Name);
            self.set_sketch(Sketch { name: name.into(), ..self.sketch.clone() });
        }
    }

    pub fn set_author(&mut self, author: &str) {
        if author != self.sketch.author {
            self.continue_edit(Edit::Author);
            self.set_sketch(Sketch { author: author.into(), ..self.sketch.clone() });
        }
    }

    pub fn undo(&mut self) {
        self.end();
        if let Some(earlier) = self.undo_stack.pop_back() {
            let later = self.go_to(earlier);
            self.redo_stack.push(later);
        }
    }

    pub fn redo(&mut self) {
        self.end();
        if let Some(later) = self.redo_stack.pop() {
            let earlier = self.go_to(later);
            self.undo_stack.push_back(earlier);
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.undo_stack.is_empty() || self.has_uncommitted_edit()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo_stack.is_empty() && !self.has_uncommitted_edit()
    }

    /// Whether the sketch is as it was when last saved, or when the draft was made.
    pub fn is_saved(&self) -> bool {
        self.saved.as_ref() == Some(&self.sketch)
    }

    pub fn mark_saved(&mut self) {
        self.end();
        self.saved = Some(self.sketch.clone());
    }

    /// Whether `cell` is on the board. The pointer may still be on a cell from before a resize.
    fn contains(&self, cell: Cell) -> bool {
        cell.index() < self.sketch.tiles.size().area()
    }

    fn has_uncommitted_edit(&self) -> bool {
        self.sketch != self.committed
    }

    fn continue_edit(&mut self, edit: Edit) {
        if self.edit != Some(edit) {
            self.end();
            self.edit = Some(edit);
        }
    }

    /// Moves to a point in the history, and gives back the one that was left.
    fn go_to(&mut self, sketch: Sketch) -> Sketch {
        self.set_sketch(sketch.clone());
        mem::replace(&mut self.committed, sketch)
    }

    fn set_sketch(&mut self, sketch: Sketch) {
        if sketch != self.sketch {
            self.sketch = sketch;
            self.revision += 1;
        }
    }
}
