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
#[derive(Clone, Debug)]
pub struct Draft {
    /// As it is shown, with the edit in progress.
    sketch: Sketch,
    /// As it was before the edit in progress.
    settled: Sketch,
    saved: Option<Sketch>,
    edit: Option<Edit>,
    past: VecDeque<Sketch>,
    undone: Vec<Sketch>,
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
            settled: sketch.clone(),
            saved: Some(sketch.clone()),
            sketch,
            edit: None,
            past: VecDeque::new(),
            undone: Vec::new(),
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
            self.settled.clone()
        };
        brush.paint(&mut sketch.tiles, from, cell);
        self.show(sketch);
    }

    /// Ends the stroke, or the typing or resizing, in progress.
    pub fn end(&mut self) {
        self.edit = None;
        if self.is_unsettled() {
            if self.past.len() == UNDO_STEPS {
                self.past.pop_front();
            }
            self.past.push_back(mem::replace(&mut self.settled, self.sketch.clone()));
            self.undone.clear();
        }
    }

    /// Crops, or adds floor, at the right and the bottom. Resizes in a row all start from the
    /// same tiles, so passing through 4 on the way from 30 to 40 loses nothing.
    pub fn resize(&mut self, size: Size) {
        if size != self.sketch.tiles.size() {
            self.carry_on(Edit::Resize);
            let old = &self.settled.tiles;
            let tiles = Grid::from_fn(size, |cell| {
                let (x, y) = size.xy(cell);
                old.size().cell(x, y).map_or(Tile::Floor, |cell| old[cell])
            });
            self.show(Sketch { tiles, ..self.sketch.clone() });
        }
    }

    pub fn set_edges(&mut self, edges: Edges) {
        if edges != self.sketch.edges {
            self.end();
            self.show(Sketch { edges, ..self.sketch.clone() });
            self.end();
        }
    }

    /// The text is kept as typed. It is tidied when the sketch is written or made a map.
    pub fn set_name(&mut self, name: &str) {
        if name != self.sketch.name {
            self.carry_on(Edit::Name);
            self.show(Sketch { name: name.into(), ..self.sketch.clone() });
        }
    }

    pub fn set_author(&mut self, author: &str) {
        if author != self.sketch.author {
            self.carry_on(Edit::Author);
            self.show(Sketch { author: author.into(), ..self.sketch.clone() });
        }
    }

    pub fn undo(&mut self) {
        self.end();
        if let Some(earlier) = self.past.pop_back() {
            let later = self.go_to(earlier);
            self.undone.push(later);
        }
    }

    pub fn redo(&mut self) {
        self.end();
        if let Some(later) = self.undone.pop() {
            let earlier = self.go_to(later);
            self.past.push_back(earlier);
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty() || self.is_unsettled()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty() && !self.is_unsettled()
    }

    /// Whether the sketch is as it was when last saved, or when the draft was made.
    pub fn is_saved(&self) -> bool {
        self.saved.as_ref() == Some(&self.sketch)
    }

    pub fn mark_saved(&mut self) {
        self.end();
        self.saved = Some(self.sketch.clone());
    }

    /// A pointer may still hold a cell of the board as it was before a resize.
    fn contains(&self, cell: Cell) -> bool {
        cell.index() < self.sketch.tiles.size().area()
    }

    fn is_unsettled(&self) -> bool {
        self.sketch != self.settled
    }

    fn carry_on(&mut self, edit: Edit) {
        if self.edit != Some(edit) {
            self.end();
            self.edit = Some(edit);
        }
    }

    /// Moves to a point in the history, and gives back the one that was left.
    fn go_to(&mut self, sketch: Sketch) -> Sketch {
        self.show(sketch.clone());
        mem::replace(&mut self.settled, sketch)
    }

    fn show(&mut self, sketch: Sketch) {
        if sketch != self.sketch {
            self.sketch = sketch;
            self.revision += 1;
        }
    }
}
