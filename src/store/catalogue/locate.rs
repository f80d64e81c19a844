//! What a player means by a map's name, path or size.

use std::path::{Path, PathBuf, is_separator};

use super::file::{stem_for, unreadable};
use super::{Catalogue, Entry, MapError, read_file};
use crate::grid::Size;
use crate::map::{Format, Map};
use crate::store::check_is_regular;

/// Of an empty board that is asked for by size.
pub(super) const SMALLEST_SIDE: usize = 4;

/// Where a map is to come from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Located {
    /// An empty board.
    Size(Size),
    Listed(Entry),
    /// A path, which may yet turn out not to be a map.
    File(PathBuf),
}

impl Catalogue {
    /// Works out whether `wanted` is a size, a name or a path. No file is read.
    pub fn locate(&self, wanted: &str) -> Result<Located, MapError> {
        if let Some(size) = size(wanted) {
            return size.map(Located::Size);
        }
        let path = Path::new(wanted);
        let has_extension = Format::of(path).is_some();
        if wanted.contains(is_separator) || has_extension && path.is_file() {
            return Ok(Located::File(path.into()));
        }
        let entries = self.entries();
        match exactly(wanted, &entries)
            .or_else(|| alike(wanted, &entries).filter(|_| !path.is_file()))
        {
            Some(entry) => Ok(Located::Listed(entry.clone())),
            None if has_extension || path.exists() => Ok(Located::File(path.into())),
            None => Err(unknown(wanted, &entries)),
        }
    }

    /// The map for a size, or for the name of one of `entries`. It is never taken for a path.
    pub(in crate::store) fn load_listed(
        &self,
        wanted: &str,
        entries: &[Entry],
    ) -> Result<Map, MapError> {
        if let Some(size) = size(wanted) {
            return size.map(Map::empty);
        }
        let entry = exactly(wanted, entries).or_else(|| alike(wanted, entries));
        self.read(entry.ok_or_else(|| unknown(wanted, entries))?)
    }

    /// The map for a name, a path or a size.
    pub fn load(&self, wanted: &str) -> Result<Map, MapError> {
        self.read_located(&self.locate(wanted)?)
    }

    /// The map from a place that [`Self::locate`] gave.
    pub fn read_located(&self, place: &Located) -> Result<Map, MapError> {
        match place {
            &Located::Size(size) => Ok(Map::empty(size)),
            Located::Listed(entry) => self.read(entry),
            Located::File(file) => read_file(file),
        }
    }
}

impl Located {
    /// Refuses a pipe or a device, for a caller that cannot wait for one.
    pub fn check_is_regular(&self) -> Result<(), MapError> {
        match self {
            Self::File(file) => check_is_regular(file).map_err(|error| unreadable(file, &error)),
            Self::Size(_) | Self::Listed(_) => Ok(()),
        }
    }
}

fn exactly<'a>(wanted: &str, entries: &'a [Entry]) -> Option<&'a Entry> {
    entries.iter().find(|entry| entry.id == wanted || entry.file_name == wanted)
}

/// "Two Rooms" and "TWO_ROOMS" both find `two-rooms`.
fn alike<'a>(wanted: &str, entries: &'a [Entry]) -> Option<&'a Entry> {
    let stem = stem_for(wanted);
    entries.iter().find(|entry| !stem.is_empty() && stem_for(&entry.id) == stem)
}

fn unknown(wanted: &str, entries: &[Entry]) -> MapError {
    let choices = entries.iter().map(|entry| entry.id.clone()).collect();
    MapError::Unknown { name: wanted.into(), choices }
}

/// `None` unless the text has the form of a size.
fn size(wanted: &str) -> Option<Result<Size, MapError>> {
    let (width, height) = sides(wanted)?;
    let size = Size::new(width, height).ok().filter(|_| width.min(height) >= SMALLEST_SIDE);
    Some(size.ok_or_else(|| MapError::Size(wanted.into())))
}

/// The two numbers of `20x16`, in range or not.
pub(super) fn sides(text: &str) -> Option<(usize, usize)> {
    let side = |digits: &str| {
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| digits.parse().unwrap_or(usize::MAX))
    };
    let (width, height) = text.split_once(['x', 'X', '×'])?;
    side(width.trim()).zip(side(height.trim()))
}
