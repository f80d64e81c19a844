//! A JSON file that several copies of the game keep up together.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::Path;

use serde::Serialize;

use super::disk::read_up_to;
use super::{Folders, StoreError, set_aside, write_atomically};
use crate::map::printable_path;
use crate::replay::document::Document;

/// Far more than a lifetime of play needs.
pub(super) const MAX_BYTES: usize = 64 << 20;

/// The sole right to change the scores, the progress and the replays. It ends when dropped, or
/// with the process.
pub(super) struct Lock {
    _file: File,
}

impl Lock {
    /// Waits for its turn. A failure is reported as one to save `purpose`.
    pub fn take(folders: &Folders, purpose: &Path) -> Result<Self, StoreError> {
        let path = folders.lock();
        let take = || {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            let file = OpenOptions::new().create(true).truncate(false).write(true).open(&path)?;
            file.lock()?;
            Ok(Self { _file: file })
        };
        take().map_err(StoreError::writing(purpose))
    }

    /// As [`read`], but a damaged file is set aside and counts as empty, with a notice.
    pub fn read_or_set_aside<T: Document + Default>(
        &self,
        path: &Path,
    ) -> Result<(T, Option<String>), StoreError> {
        match read(path) {
            Err(StoreError::Unusable { path, error }) if !error.may_suit_another_version() => {
                let Ok(aside) = set_aside(&path) else {
                    return Err(StoreError::Unusable { path, error });
                };
                let (path, aside) = (printable_path(&path), printable_path(&aside));
                let notice =
                    format!("{path} {error}. It is kept as {aside}, and a new one begins.");
                Ok((T::default(), Some(notice)))
            }
            read => Ok((read?, None)),
        }
    }

    pub fn write(&self, path: &Path, document: &impl Serialize) -> Result<(), StoreError> {
        let write = || {
            let mut json = serde_json::to_vec_pretty(document)?;
            json.push(b'\n');
            if json.len() > MAX_BYTES {
                return Err(io::Error::from(ErrorKind::FileTooLarge));
            }
            write_atomically(path, &json)
        };
        write().map_err(StoreError::writing(path))
    }
}

/// As [`Lock::read_or_set_aside`], but any failure is a notice, and the document is then empty.
pub(super) fn load<T: Document + Default>(folders: &Folders, path: &Path) -> (T, Vec<String>) {
    let read = read(path).map(|document| (document, None)).or_else(|error| {
        // Another copy of the game may have dealt with it by the time the lock is ours.
        Lock::take(folders, path).map_err(|_| error)?.read_or_set_aside(path)
    });
    let (document, notice) = read.unwrap_or_else(|error| (T::default(), Some(error.to_string())));
    (document, Vec::from_iter(notice))
}

/// A missing file counts as empty. Reading needs no [`Lock`], since writes are atomic.
pub(super) fn read<T: Document + Default>(path: &Path) -> Result<T, StoreError> {
    match read_up_to(path, MAX_BYTES) {
        Ok(bytes) => {
            T::from_bytes(&bytes).map_err(|error| StoreError::Unusable { path: path.into(), error })
        }
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(T::default()),
        Err(error) => Err(StoreError::Read { path: path.into(), error }),
    }
}
