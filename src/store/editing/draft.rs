//! The draft of a map with unsaved changes.
//!
//! It is a map of its own in the player's folder, `Unsaved 1: …`, so it outlives any ending of the
//! game. A recovery file says what it is a draft of, so that the next start can carry on with it.

use std::fs;

use serde::{Deserialize, Serialize};

use super::known_file::{Contents, KnownFile};
use super::{EditedMap, Source, first_free_name};
use crate::map::Sketch;
use crate::replay::document::Document;
use crate::store::catalogue::{file_name_for, read_sketch};
use crate::store::recovery::{Recoverable, RecoveryFile};
use crate::store::{Folders, StoreError};

#[derive(Debug, Default)]
pub(super) struct DraftFiles {
    /// The draft's file, and the name that it is listed under.
    map: Option<(KnownFile, String)>,
    recovery: Option<RecoveryFile>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct DraftNote {
    format: u64,
    draft: String,
    /// As it stands in the editor.
    map_name: String,
    source: Option<Source>,
}

impl Document for DraftNote {
    const FORMAT: u64 = 1;

    fn format(&self) -> u64 {
        self.format
    }
}

impl Recoverable for DraftNote {
    const PREFIX: &str = "drawing-";
}

impl EditedMap {
    /// Writes `sketch` as the draft, in place of the last one.
    pub fn save_draft(&mut self, sketch: &Sketch) -> Result<(), StoreError> {
        if self.saved.as_ref() == Some(sketch) {
            self.discard_draft();
            return Ok(());
        }
        let (file_name, name) = match self.untouched_draft() {
            Some((file, name)) => (file.name.clone(), name.clone()),
            None => {
                let names = (1..).map(|number| format!("Unsaved {number}: {}", sketch.name));
                let name = first_free_name(&self.folders, names);
                (file_name_for(&name), name)
            }
        };
        let text = Sketch { name: name.clone(), ..sketch.clone() }.to_string();
        self.draft.map = Some((KnownFile::write(&self.folders, &file_name, &text)?, name));
        let note = DraftNote {
            format: DraftNote::FORMAT,
            draft: file_name,
            map_name: sketch.name.clone(),
            source: self.source.clone(),
        };
        RecoveryFile::write(&mut self.draft.recovery, &self.folders, &note)
    }

    /// Deletes the draft, unless somebody else has changed it.
    pub fn discard_draft(&mut self) {
        if let Some((file, _)) = self.untouched_draft() {
            // A draft that stays behind is one more map in the list.
            let _ = fs::remove_file(self.folders.map(&file.name));
        }
        self.release_draft();
    }

    /// Leaves the draft in the folder as an ordinary map, which no later start offers.
    pub fn release_draft(&mut self) {
        if let Some(recovery) = std::mem::take(&mut self.draft).recovery {
            recovery.remove();
        }
    }

    /// The latest map that was left with unsaved changes by a copy of the game that has ended.
    pub fn recover(folders: &Folders) -> Option<(Self, Sketch)> {
        RecoveryFile::abandoned::<DraftNote>(folders).find_map(|(recovery, note)| {
            let Ok((sketch, bytes)) = read_sketch(&folders.map(&note.draft)) else {
                recovery.remove();
                return None;
            };
            let map = Some((KnownFile::new(&note.draft, &bytes), sketch.name.clone()));
            let draft = DraftFiles { map, recovery: Some(recovery) };
            let edited = Self { source: note.source, draft, ..Self::new(folders) };
            Some((edited, Sketch { name: note.map_name, ..sketch }))
        })
    }

    fn untouched_draft(&self) -> Option<&(KnownFile, String)> {
        self.draft.map.as_ref().filter(|(file, _)| {
            Contents::read(&self.folders.map(&file.name)).is_ok_and(|now| file.is_unchanged(&now))
        })
    }
}
