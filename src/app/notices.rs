//! Things that the player should be told, each of them once.

use std::collections::HashSet;
use std::fmt::Display;

use bevy::prelude::*;

/// The most that are on screen at a time. Further ones wait their turn.
const SHOWN: usize = 3;

#[derive(Resource, Default)]
pub struct Notices {
    open: Vec<String>,
    told: HashSet<String>,
}

impl Notices {
    /// For what the player just asked for, and may ask for again.
    pub fn tell(&mut self, text: impl Display) {
        let text = text.to_string();
        self.dismiss(&text);
        self.open.insert(0, text);
    }

    /// For what would otherwise come up after every round, such as a full disk.
    pub fn tell_once(&mut self, text: impl Display) {
        if self.told.insert(text.to_string()) {
            self.tell(text);
        }
    }

    pub fn shown(&self) -> &[String] {
        &self.open[..self.open.len().min(SHOWN)]
    }

    pub fn dismiss(&mut self, text: &str) {
        self.open.retain(|open| open != text);
    }
}
