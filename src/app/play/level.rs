//! The level from which rounds are made, in place of the player's own choices.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Round, RoundInfo, Source};
use crate::level::{Finish, Level};
use crate::store::packs::Place;

/// While this exists, new rounds are of this level.
#[derive(Resource, Clone, Deref)]
pub struct ChosenLevel {
    #[deref]
    level: Arc<Level>,
    pub place: Place,
}

impl ChosenLevel {
    pub fn new(level: Level, place: Place) -> Self {
        Self { level: level.into(), place }
    }
}

impl RoundInfo {
    /// The level that the round is of, if any.
    pub fn level(&self) -> Option<&ChosenLevel> {
        match &self.source {
            Source::Level(level) => Some(level),
            _ => None,
        }
    }

    /// Whether the computer is showing how a level is done.
    pub fn is_demonstration(&self) -> bool {
        self.level().is_some() && !self.has_human()
    }

    /// The stars that the player has earned with `round`.
    pub fn earned(&self, round: &Round) -> Option<Finish> {
        self.level().filter(|_| self.earns_stars)?.finish(round)
    }
}
