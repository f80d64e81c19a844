//! Files that stand for work in progress, so that the next start can pick up after a kill.
//!
//! The copy of the game that writes one holds a lock beside it. The system frees that lock when
//! the process ends, however it ends, which is how another copy knows that the file is abandoned.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::disk::read_up_to;
use super::{Folders, StoreError, write_atomically};
use crate::replay::document::Document;

/// Room for the largest replay, quoted, and its scores.
const MAX_BYTES: usize = 2 * crate::replay::MAX_BYTES;

/// The contents of a recovery file.
pub(super) trait Recoverable: Document + Serialize {
    /// What the file's name begins with.
    const PREFIX: &str;
}

/// The sole right to one recovery file. Dropping it leaves the file for the next start.
#[derive(Debug)]
pub(super) struct RecoveryFile {
    path: PathBuf,
    lock: File,
}

impl RecoveryFile {
    /// Writes `contents` to `file`, which is created first if it is `None`.
    pub fn write<T: Recoverable>(
        file: &mut Option<Self>,
        folders: &Folders,
        contents: &T,
    ) -> Result<(), StoreError> {
        let folder = folders.recovery();
        let mut write = || {
            let file = match file {
                Some(file) => file,
                None => {
                    fs::create_dir_all(&folder)?;
                    let name = format!("{}{:016x}.json", T::PREFIX, rand::random::<u64>());
                    file.insert(Self::claim(folder.join(name))?)
                }
            };
            write_atomically(&file.path, &serde_json::to_vec(contents)?)
        };
        write().map_err(StoreError::writing(&folder))
    }

    /// The files of this kind that no running copy holds, the latest first. One that cannot be
    /// read is left alone.
    pub fn abandoned<T: Recoverable>(folders: &Folders) -> impl Iterator<Item = (Self, T)> {
        let is_ours = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            name.starts_with(T::PREFIX) && name.ends_with(".json")
        };
        let entries = fs::read_dir(folders.recovery()).into_iter().flatten().flatten();
        let mut paths: Vec<_> = entries.map(|entry| entry.path()).filter(is_ours).collect();
        paths.sort_by_cached_key(|path| fs::metadata(path).and_then(|file| file.modified()).ok());
        paths.into_iter().rev().filter_map(|path| {
            let file = Self::claim(path).ok()?;
            // Its owner may have removed it since the listing.
            if !file.path.exists() {
                file.remove();
                return None;
            }
            let contents = T::from_bytes(&read_up_to(&file.path, MAX_BYTES).ok()?).ok()?;
            Some((file, contents))
        })
    }

    pub fn remove(self) {
        // A file that stays behind costs only an offer of work that is already safe.
        let _ = fs::remove_file(&self.path);
        drop(self.lock);
        let _ = fs::remove_file(lock_beside(&self.path));
    }

    fn claim(path: PathBuf) -> io::Result<Self> {
        let lock =
            OpenOptions::new().create(true).append(true).read(true).open(lock_beside(&path))?;
        lock.try_lock()?;
        Ok(Self { path, lock })
    }
}

fn lock_beside(path: &Path) -> PathBuf {
    path.with_extension("lock")
}
