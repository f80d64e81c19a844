//! What is wrong with the map in the editor.

use std::sync::Arc;

use crate::grid::Cell;
use crate::map::{Draft, Map, Problem, Trap};

/// With more cells, finding the barren floor takes much of a frame, so it waits for a stroke to end.
const SHADED_LIVE_UP_TO: usize = 100 * 100;

/// The faults of one revision of a draft.
#[derive(Default)]
pub struct Review {
    /// The revision, and whether a stroke was under way.
    of: Option<(u64, bool)>,
    problems: Vec<Problem>,
    /// Floor on which no food will grow.
    pub barren: Vec<Cell>,
    lacks_food: bool,
    trap: Option<Trap>,
    starts_without_food: Vec<Cell>,
    /// The map, if it is sound and has room for food.
    pub playable: Option<Arc<Map>>,
}

impl Review {
    pub fn update(&mut self, draft: &Draft) {
        let of = Some((draft.revision(), draft.is_in_mid_stroke()));
        if self.of == of {
            return;
        }
        (self.of, self.problems) = (of, draft.sketch().problems());
        if draft.is_in_mid_stroke() && draft.sketch().tiles.size().area() > SHADED_LIVE_UP_TO {
            return;
        }
        let map = Map::new(draft.sketch().clone()).ok();
        self.barren = map.as_ref().map_or_default(Map::barren);
        // The rest takes longer than a frame on a large map, so it waits for the stroke to end.
        if !draft.is_in_mid_stroke() {
            let playable = map.filter(Map::has_room_for_food);
            self.lacks_food = playable.is_none() && self.problems.is_empty();
            self.trap = playable.as_ref().and_then(Map::trap);
            self.starts_without_food = playable.as_ref().map_or_default(Map::starts_without_food);
            self.playable = playable.map(Arc::new);
        }
    }

    /// What keeps the map from being played.
    pub fn error(&self) -> Option<String> {
        match self.problems.first() {
            Some(&problem) => Some(format!("Not ready: {}", advice(problem))),
            None if self.lacks_food => Some(
                "Not ready: no food can grow. A snake needs a loop, since it cannot turn round in \
                 a dead end."
                    .into(),
            ),
            None => None,
        }
    }

    /// What can be played, but is probably not meant.
    pub fn warning(&self) -> Option<&'static str> {
        if self.trap.is_some() {
            Some(
                "A trap: a snake that gets to the red ring can never return to the rest of the food.",
            )
        } else if !self.starts_without_food.is_empty() {
            Some("No food can be reached from the Start in the red ring.")
        } else {
            None
        }
    }

    /// The cells that the error or the warning speaks of.
    pub fn marked(&self) -> Vec<Cell> {
        match &self.trap {
            _ if !self.problems.is_empty() => {
                self.problems.iter().filter_map(|it| it.cell()).collect()
            }
            Some(trap) => vec![trap.inside],
            None => self.starts_without_food.clone(),
        }
    }
}

/// A problem in the words of the editor's tools, and not of a file's letters.
fn advice(problem: Problem) -> String {
    match problem {
        Problem::NoFloor => "there is nowhere to move. Draw some Floor.".into(),
        Problem::NoExit(portal, _) => format!(
            "the Portal entrance in the red ring leads nowhere. Place a Portal exit for portal \
             {portal}, or give it exactly two entrances."
        ),
        Problem::NoEntrance(portal, _) => format!(
            "nothing leads to the Portal exit in the red ring. Place a Portal entrance for portal \
             {portal}."
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Size;
    use crate::map::{Brush, Edges, Mirror, Shape, Sketch, Tile};

    #[test]
    fn floor_that_is_walled_in_is_shaded_at_once_or_on_a_large_map_when_the_stroke_ends() {
        for (side, in_mid_stroke) in [(100, 1), (101, 0)] {
            let (size, mut review) = (Size::new(side, side).unwrap(), Review::default());
            let mut draft = Draft::new(Sketch::blank("New", size, Edges::Solid));
            let frame = Brush { tile: Tile::Wall, shape: Shape::Frame, mirror: Mirror::None };
            draft.begin(frame, size.cell(5, 5).unwrap());
            draft.drag(size.cell(7, 7).unwrap());
            review.update(&draft);
            assert_eq!(review.barren.len(), in_mid_stroke);
            draft.end();
            review.update(&draft);
            assert_eq!(review.barren, [size.cell(6, 6).unwrap()]);
        }
    }
}
