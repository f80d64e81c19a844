//! The listed maps that are loaded: only those near the view, however many the folder holds.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::app::maps::MapFile;
use crate::map::Map;
use crate::store::catalogue::{Entry, MapError, Origin};

#[derive(Resource, Default)]
pub struct Loaded(HashMap<Entry, Handle<MapFile>>);

#[derive(SystemParam)]
pub struct Previews<'w> {
    loaded: ResMut<'w, Loaded>,
    server: Res<'w, AssetServer>,
    files: Res<'w, Assets<MapFile>>,
}

/// What is wrong with a listed file.
pub struct Fault {
    pub message: String,
    pub can_be_edited: bool,
}

impl Previews<'_> {
    pub fn keep_only(&mut self, wanted: &[&Entry]) {
        self.loaded.0.retain(|entry, _| wanted.contains(&entry));
        for &entry in wanted {
            self.loaded
                .0
                .entry(entry.clone())
                .or_insert_with(|| MapFile::load(entry, &self.server));
        }
    }

    /// `None` while it is being read.
    pub fn get(&self, entry: &Entry) -> Option<Result<Arc<Map>, Fault>> {
        let handle = self.loaded.0.get(entry)?;
        let fault = |message, can_be_edited| Some(Err(Fault { message, can_be_edited }));
        match self.files.get(handle).map(|file| &file.0) {
            Some(Ok(map)) => Some(Ok(map.clone())),
            Some(Err(MapError::Broken { error, .. })) => fault(
                format!("Line {}, column {}: {}", error.line, error.column, error.cause),
                error.cause.is_in_the_drawing() && entry.origin == Origin::Player,
            ),
            Some(Err(error)) => fault(error.to_string(), false),
            None if self.server.load_state(handle).is_failed() => {
                fault("The file cannot be read".into(), false)
            }
            None => None,
        }
    }
}
