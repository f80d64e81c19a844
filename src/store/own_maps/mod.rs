//! Adds, renames and deletes the files of the player's maps folder. None is ever replaced.

mod deleted;
mod error;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io;
use std::path::Path;

use super::catalogue::{Catalogue, Entry, Located, Origin, file_name_for, read_sketch, stem_for};
use super::disk::{read_regular, rename};
use super::free_name::{first_free_name, numbered};
use super::{Folders, StoreError, write_atomically};
use crate::map::{Format, MAX_FILE_BYTES, Map, Sketch, map_name, printable};
pub use deleted::DeletedMap;
pub use error::OwnMapError;

/// The player's maps folder.
#[derive(Clone, Debug)]
pub struct OwnMaps {
    folders: Folders,
    catalogue: Catalogue,
}

/// Where a map now is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlacedMap {
    pub entry: Entry,
    /// The map's name, or the file's if the map cannot be read.
    pub name: String,
    /// Whether it has gained a number, because another map had its name.
    pub is_numbered: bool,
}

impl OwnMaps {
    pub fn new(folders: &Folders) -> Self {
        Self { folders: folders.clone(), catalogue: Catalogue::new(Some(folders)) }
    }

    /// Adds `map` with the comments and line ends of `original`, the text that it was read from.
    pub fn add(&self, map: &Map, original: &str) -> Result<PlacedMap, OwnMapError> {
        self.create(map.sketch(), original, self.free_name(map.name()))
    }

    /// Adds the map that was read from `place`, with a number if `place` is listed already.
    pub fn add_copy(&self, map: &Map, place: &Located) -> Result<PlacedMap, OwnMapError> {
        let original = self.text_at(place).unwrap_or_default();
        let name = match place {
            Located::Listed(_) => first_free_name(&self.folders, names_of_copies(map.name())),
            Located::File(_) | Located::Size(_) => self.free_name(map.name()),
        };
        self.create(map.sketch(), &original, name)
    }

    /// Gives a map another name, and its file the same. The map may be unfinished.
    pub fn rename(&self, file_name: &str, wanted: &str) -> Result<PlacedMap, OwnMapError> {
        if printable(wanted).trim().is_empty() {
            return Err(OwnMapError::NoName);
        }
        let (wanted, old_path) = (map_name(wanted), self.folders.map(file_name));
        let (sketch, original) = read_for_rewriting(&old_path)?;
        let stem = |file_name: &str| stem_for(Format::split(file_name).0);
        let keeps_file = stem(file_name) == stem(&file_name_for(&wanted));
        let name = if keeps_file { wanted.clone() } else { self.free_name(&wanted) };
        let new_file = if keeps_file { file_name.into() } else { file_name_for(&name) };

        // The old file is written first and then renamed, so that a link stays a link.
        let text = text_of(&sketch, &name, &original)?;
        write_atomically(&old_path, text.as_bytes()).map_err(StoreError::writing(&old_path))?;
        if !keeps_file {
            self.claim_and_fill(&new_file, |path| rename(&old_path, path))?;
        }
        Ok(PlacedMap { entry: self.entry(&new_file), is_numbered: name != wanted, name })
    }

    /// The file of this folder that a name or a path in the settings stands for, if any.
    pub fn find(&self, wanted: &str) -> Option<Entry> {
        match self.catalogue.locate(wanted).ok()? {
            Located::Listed(entry) => (entry.origin == Origin::Player).then_some(entry),
            Located::File(file) => {
                let file = std::path::absolute(file).ok()?;
                let folder = file.parent()?.canonicalize().ok()?;
                let is_here = folder == self.folders.maps().canonicalize().ok()?;
                self.own_entries().find(|entry| is_here && file.ends_with(&entry.file_name))
            }
            Located::Size(_) => None,
        }
    }

    fn own_entries(&self) -> impl Iterator<Item = Entry> {
        self.catalogue.entries().into_iter().filter(|entry| entry.origin == Origin::Player)
    }

    fn entry(&self, file_name: &str) -> Entry {
        self.own_entries().find(|entry| entry.file_name == file_name).unwrap_or_else(|| Entry {
            id: file_name.into(),
            file_name: file_name.into(),
            origin: Origin::Player,
        })
    }

    fn free_name(&self, wanted: &str) -> String {
        first_free_name(&self.folders, std::iter::once(wanted.into()).chain(numbered(wanted)))
    }

    /// The text of a file in Coil's format. A built-in map has no notes of the player's to keep.
    fn text_at(&self, place: &Located) -> Option<String> {
        let path = match place {
            Located::Listed(entry) if entry.origin == Origin::Player => {
                self.folders.map(&entry.file_name)
            }
            Located::File(file) => file.clone(),
            Located::Listed(_) | Located::Size(_) => return None,
        };
        let bytes = read_regular(&path, MAX_FILE_BYTES).ok().filter(|_| is_coil_format(&path))?;
        Some(encoding_rs::UTF_8.decode(&bytes).0.into())
    }

    fn create(
        &self,
        sketch: &Sketch,
        original: &str,
        name: String,
    ) -> Result<PlacedMap, OwnMapError> {
        let file_name = file_name_for(&name);
        let text = text_of(sketch, &name, original)?;
        self.claim_and_fill(&file_name, |path| write_atomically(path, text.as_bytes()))?;
        Ok(PlacedMap { entry: self.entry(&file_name), is_numbered: name != sketch.name, name })
    }

    /// Takes the name with an empty file first, which fails if another program has just taken it.
    fn claim_and_fill(
        &self,
        file_name: &str,
        fill: impl FnOnce(&Path) -> io::Result<()>,
    ) -> Result<(), StoreError> {
        let path = self.folders.map(file_name);
        let claim = fs::create_dir_all(self.folders.maps()).and_then(|()| File::create_new(&path));
        claim.map_err(StoreError::writing(&path))?;
        fill(&path)
            .inspect_err(|_| drop(fs::remove_file(&path)))
            .map_err(StoreError::writing(&path))
    }
}

/// A copy of "Yard 2" is "Yard 3", and not "Yard 2 2".
fn names_of_copies(name: &str) -> impl Iterator<Item = String> {
    let split = name.rsplit_once(' ');
    let counted = split.and_then(|(stem, number)| Some((stem, number.parse::<u16>().ok()?)));
    let (stem, number) = counted.unwrap_or((name, 1));
    numbered(stem).skip(usize::from(number).saturating_sub(1))
}

fn is_coil_format(path: &Path) -> bool {
    Format::of(path).is_none_or(|format| format == Format::Coil)
}

/// A map and its text, if writing them back would lose nothing.
fn read_for_rewriting(path: &Path) -> Result<(Sketch, String), OwnMapError> {
    if !is_coil_format(path) {
        return Err(OwnMapError::OtherGame(path.into()));
    }
    let (sketch, bytes) = read_sketch(path)?;
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok((sketch, text.into())),
        (_, _, true) => Err(OwnMapError::NotUtf8(path.into())),
    }
}

/// `original` with that name in it, whatever its file is called.
fn text_of(sketch: &Sketch, name: &str, original: &str) -> Result<String, OwnMapError> {
    // A name that equals the default one would be left out.
    let other_name = if name == "Untitled" { "Other" } else { "Untitled" };
    let text = Sketch { name: name.into(), ..sketch.clone() }.rewrite(original, other_name);
    if text.len() > MAX_FILE_BYTES { Err(OwnMapError::TooLarge) } else { Ok(text) }
}
