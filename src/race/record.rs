//! The best results that others have published.

use crate::map::{Edges, Map};

/// The fewest steps in which a published player fills an empty square board with solid edges,
/// under a race's rules.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PublishedRecord {
    /// The board's width and height.
    pub side: usize,
    /// A mean over many games, so one race may fall on either side of it by chance.
    pub mean_steps: f64,
    /// The repository on GitHub that reports it.
    pub holder: &'static str,
}

impl PublishedRecord {
    pub const ALL: [Self; 3] = [
        Self { side: 8, mean_steps: 468.5, holder: "moe-new/snake-ai" },
        Self { side: 10, mean_steps: 967.4, holder: "muhandalsaiari/handwritten-snake-net" },
        Self { side: 30, mean_steps: 46_415.0, holder: "moe-new/snake-ai" },
    ];

    /// The record for a race on `map`, if there is one.
    pub fn on(map: &Map) -> Option<Self> {
        let size = map.size();
        let is_empty = map.floor() == size.area() && map.portals().is_empty();
        let is_like_theirs =
            is_empty && map.edges() == Edges::Solid && size.width() == size.height();
        Self::ALL.into_iter().find(|record| is_like_theirs && record.side == size.width() as usize)
    }
}
