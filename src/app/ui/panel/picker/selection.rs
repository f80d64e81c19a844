//! Which map the toolbar acts on: the chosen one, or a broken file, which cannot be chosen.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::previews::Previews;
use crate::app::maps::{ChosenMap, MapLibrary};
use crate::map::{Map, printable};
use crate::store::catalogue::{Entry, Located, Origin};

/// The broken file that was clicked, and where the chosen map was from at the time.
#[derive(Resource, Default)]
pub struct Picked(Option<(Entry, Option<Located>)>);

#[derive(SystemParam)]
pub struct Selection<'w> {
    picked: ResMut<'w, Picked>,
    pub chosen: Res<'w, ChosenMap>,
    pub library: Res<'w, MapLibrary>,
}

/// The selected map, and what can be done with it.
pub struct Selected {
    pub title: String,
    /// `None` if it was not found.
    pub place: Option<Located>,
    /// `None` if its file is broken.
    pub map: Option<Arc<Map>>,
    pub can_be_edited: bool,
}

impl Selected {
    /// Its file, if that is in the player's folder.
    pub fn own_file(&self) -> Option<&Entry> {
        match &self.place {
            Some(Located::Listed(entry)) if entry.origin == Origin::Player => Some(entry),
            _ => None,
        }
    }
}

impl Selection<'_> {
    pub fn pick_broken(&mut self, entry: &Entry) {
        self.picked.0 = Some((entry.clone(), self.chosen.place().cloned()));
    }

    pub fn follow_chosen(&mut self) {
        self.picked.0 = None;
    }

    /// Lets go of a broken file once it has left the list, or another map has been chosen.
    pub fn update(&mut self) {
        let (entries, place) = (&self.library.entries, self.chosen.place());
        self.picked.0.take_if(|(entry, then)| then.as_ref() != place || !entries.contains(entry));
    }

    /// The selected row. An empty board or a file from elsewhere has none.
    pub fn entry(&self) -> Option<&Entry> {
        match (&self.picked.0, self.chosen.place()) {
            (Some((entry, _)), _) | (None, Some(Located::Listed(entry))) => Some(entry),
            _ => None,
        }
    }

    pub fn selected(&self, previews: &Previews) -> Selected {
        let entry = self.entry();
        let place = entry.cloned().map(Located::Listed).or_else(|| self.chosen.place().cloned());
        let file_name = || entry.map_or_default(|entry| printable(&entry.file_name));
        let (map, can_be_edited) = match entry.and_then(|entry| previews.get(entry)) {
            Some(Ok(map)) => (Some(map), true),
            Some(Err(fault)) => (None, fault.can_be_edited),
            None if self.picked.0.is_some() => (None, false),
            None => (Some(self.chosen.map().clone()), true),
        };
        let title = map.as_ref().map_or_else(file_name, |map| map.name().into());
        Selected { title, place, map, can_be_edited }
    }
}
