//! Saves a level that the editor has made into the player's folder.

use std::fs;
use std::path::{Path, PathBuf};

use crate::level::{Level, MAX_FILE_BYTES};
use crate::store::catalogue::file_name_for;
use crate::store::{Folders, StoreError, write_atomically};

/// A level's file as it was written.
#[derive(Clone, Debug)]
pub struct SavedLevel {
    pub file: PathBuf,
    /// Each file that was written, with its text.
    written: Vec<(PathBuf, String)>,
}

impl SavedLevel {
    /// Writes `level` to a file that is named after it. Only the `earlier` save of the same drawing
    /// is ever replaced, and only if nobody has changed it since.
    pub fn save(
        folders: &Folders,
        level: &Level,
        earlier: Option<&Self>,
    ) -> Result<Self, StoreError> {
        let is_ours = |file: &Path| {
            let mut written = earlier.iter().flat_map(|earlier| &earlier.written);
            written.any(|(ours, text)| {
                ours == file && fs::read(file).is_ok_and(|it| it == text.as_bytes())
            })
        };
        let is_free = |file: &PathBuf| file.symlink_metadata().is_err() || is_ours(file);
        let files = (1..).map(|number| {
            let name =
                if number == 1 { level.name.clone() } else { format!("{} {number}", level.name) };
            let map = folders.levels().join(file_name_for(&name));
            [map.with_extension("toml"), map]
        });
        let [file, map_file] = files
            .into_iter()
            .find(|pair| pair.iter().all(is_free))
            .expect("the numbers have no end");
        let mut written = vec![(file.clone(), level.to_string())];
        // The largest maps do not fit in a level's file.
        if written[0].1.len() > MAX_FILE_BYTES || map_file.exists() {
            let text = level.text_with_map(&super::files::name_of(&map_file));
            written = vec![(map_file, level.map.to_string()), (file.clone(), text)];
        }
        for (file, text) in &written {
            write_atomically(file, text.as_bytes()).map_err(StoreError::writing(file))?;
        }
        Ok(Self { file, written })
    }
}
