//! Who takes a seat in the arena.

use crate::ai::{Player, PlayerKind};
use crate::rules::Seat;

type Create = dyn Fn(u64, Seat) -> Box<dyn Player> + Send + Sync;

/// A name, and a way to make a fresh player for each game.
pub struct Entrant {
    pub(super) name: String,
    pub(super) create: Box<Create>,
}

impl Entrant {
    /// `create` gets the game's seed and the player's seat.
    pub fn new<P: Player + 'static>(
        name: impl Into<String>,
        create: impl Fn(u64, Seat) -> P + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), create: Box::new(move |seed, seat| Box::new(create(seed, seat))) }
    }
}

impl From<PlayerKind> for Entrant {
    fn from(kind: PlayerKind) -> Self {
        Self { name: kind.to_string(), create: Box::new(move |seed, seat| kind.create(seed, seat)) }
    }
}
