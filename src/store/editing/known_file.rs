//! A file of the maps folder, with what it held when it was last read or written.

use std::io::ErrorKind;
use std::path::Path;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::map::MAX_FILE_BYTES;
use crate::store::disk::read_regular;
use crate::store::{Folders, StoreError, write_atomically};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct KnownFile {
    pub name: String,
    hash: u64,
}

impl KnownFile {
    pub fn new(name: &str, bytes: &[u8]) -> Self {
        Self { name: name.into(), hash: xxh3_64(bytes) }
    }

    pub fn write(folders: &Folders, name: &str, text: &str) -> Result<Self, StoreError> {
        let path = folders.map(name);
        write_atomically(&path, text.as_bytes()).map_err(StoreError::writing(&path))?;
        Ok(Self::new(name, text.as_bytes()))
    }

    /// Whether replacing the file would lose nothing that somebody else has put there.
    pub fn is_unchanged(&self, contents: &Contents) -> bool {
        match *contents {
            Contents::Missing => true,
            Contents::Text { hash, .. } => hash == self.hash,
            Contents::Undecodable => false,
        }
    }
}

/// What a file holds now.
pub(super) enum Contents {
    Missing,
    Text { text: String, hash: u64 },
    Undecodable,
}

impl Contents {
    pub fn read(path: &Path) -> Result<Self, StoreError> {
        match read_regular(path, MAX_FILE_BYTES) {
            Ok(bytes) => Ok(match encoding_rs::UTF_8.decode(&bytes) {
                (text, _, false) => Self::Text { text: text.into(), hash: xxh3_64(&bytes) },
                (_, _, true) => Self::Undecodable,
            }),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Self::Missing),
            Err(error) => Err(StoreError::Read { path: path.into(), error }),
        }
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text { text, .. } => Some(text),
            Self::Missing | Self::Undecodable => None,
        }
    }

    pub fn is_undecodable(&self) -> bool {
        matches!(self, Self::Undecodable)
    }
}
