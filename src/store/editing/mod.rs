//! The files of a map that is being edited: the one that it is saved to, and its draft.

mod draft;
mod known_file;
#[cfg(test)]
mod tests;

use std::io::{self, ErrorKind};

use serde::{Deserialize, Serialize};

use super::catalogue::{Catalogue, MapError, file_name_for, read_sketch};
use super::disk::rename;
use super::free_name::{first_free_name, numbered};
use super::{Folders, StoreError};
use crate::map::{Format, MAX_FILE_BYTES, Sketch, map_name};
use draft::DraftFiles;
use known_file::{Contents, KnownFile};

/// Saves one map into the player's folder. It replaces only what it read or wrote itself, or what
/// the player has agreed to.
#[derive(Debug)]
pub struct EditedMap {
    folders: Folders,
    source: Option<Source>,
    /// As it was last saved. A draft of just that would be a second copy.
    saved: Option<Sketch>,
    draft: DraftFiles,
}

/// The file that the map was opened from, or last saved to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Source {
    file: KnownFile,
    map_name: String,
}

/// A file that a save would replace, and that the player has to be asked about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Clash {
    /// Another map has the file that this one's name asks for.
    NameTaken(String),
    /// The map's own file has been changed by something else.
    Changed(String),
}

/// What the player wants of a save.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SaveChoice {
    /// The map's own file, with a [`Clash`] if anything would be lost.
    Save,
    /// A new file, which is the map's own from then on.
    Copy,
    Replace(Clash),
    KeepBoth(Clash),
}

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("the player has to be asked first")]
    Clash(Clash),
    #[error(transparent)]
    Store(#[from] StoreError),
}

/// Where a map went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedMap {
    pub file_name: String,
    /// What the list of maps and the settings call it.
    pub id: String,
    /// It has gained a number if another map had its name.
    pub map_name: String,
    /// The file's earlier name, if it has followed a change of the map's.
    pub renamed_from: Option<String>,
    /// The map's earlier file, if that was left alone because it is not UTF-8.
    pub undecodable: Option<String>,
}

impl EditedMap {
    /// For a map that has no file yet.
    pub fn new(folders: &Folders) -> Self {
        Self { folders: folders.clone(), source: None, saved: None, draft: DraftFiles::default() }
    }

    /// Opens a file of the player's maps folder, even an unfinished one.
    pub fn open(folders: &Folders, file_name: &str) -> Result<(Self, Sketch), MapError> {
        let path = folders.map(file_name);
        let (sketch, bytes) = read_sketch(&path)?;
        let source =
            Source { file: KnownFile::new(file_name, &bytes), map_name: sketch.name.clone() };
        // Coil writes only its own format, so another game's level is saved as a new map.
        let source = (Format::of(&path) == Some(Format::Coil)).then_some(source);
        Ok((Self { source, ..Self::new(folders) }, sketch))
    }

    /// Saves `sketch`, which may be unfinished, and removes the draft.
    pub fn save(&mut self, sketch: &Sketch, choice: &SaveChoice) -> Result<SavedMap, SaveError> {
        let name = map_name(&sketch.name);
        let (old_text, own) = self.own_file(choice)?;
        let (file_name, map_name) = match own {
            Some(source) if !source.follows_name(&name) => (source.file.name.clone(), name),
            _ => self.new_file(name, own, choice)?,
        };
        let named = Sketch { name: map_name.clone(), ..sketch.clone() };
        let text = named.rewrite(old_text.text().unwrap_or(""), Format::split(&file_name).0);

        let renamed_from = own.map(|it| it.file.name.clone()).filter(|old| *old != file_name);
        let undecodable = self.source.as_ref().filter(|_| old_text.is_undecodable());
        let undecodable = undecodable.map(|source| source.file.name.clone());
        self.write(&text, renamed_from.as_deref(), &file_name, &map_name)?;
        self.saved = Some(sketch.clone());
        self.discard_draft();
        let mut entries = Catalogue::new(Some(&self.folders)).entries().into_iter();
        let id = entries.find(|it| it.file_name == file_name).map_or(file_name.clone(), |it| it.id);
        Ok(SavedMap { file_name, id, map_name, renamed_from, undecodable })
    }

    /// What the map's file holds now, and that file if this save may write to it.
    fn own_file(&self, choice: &SaveChoice) -> Result<(Contents, Option<&Source>), SaveError> {
        let Some(source) = &self.source else { return Ok((Contents::Missing, None)) };
        let contents = Contents::read(&self.folders.map(&source.file.name))?;
        let is_usable = match choice {
            SaveChoice::Copy | SaveChoice::KeepBoth(Clash::Changed(_)) => false,
            _ if contents.is_undecodable() => false,
            // The question of the name comes second, so its answer follows one about any change.
            SaveChoice::Replace(_) | SaveChoice::KeepBoth(_) => true,
            SaveChoice::Save if source.file.is_unchanged(&contents) => true,
            SaveChoice::Save => {
                return Err(SaveError::Clash(Clash::Changed(source.file.name.clone())));
            }
        };
        Ok((contents, is_usable.then_some(source)))
    }

    /// The file for a map that is new, copied or renamed, and the name that the map gets in it.
    fn new_file(
        &self,
        name: String,
        own: Option<&Source>,
        choice: &SaveChoice,
    ) -> Result<(String, String), SaveError> {
        let is_copy = own.is_none() && (self.source.is_some() || *choice == SaveChoice::Copy);
        let wanted = file_name_for(&name);
        let clash = Clash::NameTaken(wanted.clone());
        if !is_copy
            && Contents::read(&self.folders.map(&wanted)).is_ok_and(|it| it.text().is_some())
        {
            match choice {
                SaveChoice::Replace(agreed) if *agreed == clash => return Ok((wanted, name)),
                SaveChoice::KeepBoth(agreed) if *agreed == clash => {}
                _ => return Err(SaveError::Clash(clash)),
            }
        }
        let is_twin = is_copy && self.source.as_ref().is_some_and(|it| it.map_name == name);
        let names = (!is_twin).then(|| name.clone()).into_iter().chain(numbered(&name));
        let name = first_free_name(&self.folders, names);
        Ok((file_name_for(&name), name))
    }

    /// The old file is written first and then renamed, so that a link stays a link.
    fn write(
        &mut self,
        text: &str,
        old_name: Option<&str>,
        file_name: &str,
        map_name: &str,
    ) -> Result<(), StoreError> {
        let path = self.folders.map(file_name);
        if text.len() > MAX_FILE_BYTES {
            let error =
                io::Error::new(ErrorKind::FileTooLarge, "with its comments it is over 1 MiB");
            return Err(StoreError::Write { path, error });
        }
        let file = KnownFile::write(&self.folders, old_name.unwrap_or(file_name), text)?;
        let source = self.source.insert(Source { file, map_name: map_name.into() });
        if let Some(old_name) = old_name {
            rename(&self.folders.map(old_name), &path).map_err(StoreError::writing(&path))?;
            source.file.name = file_name.into();
        }
        Ok(())
    }
}

impl Source {
    /// Whether the file was named after the map, and `name` asks for another.
    fn follows_name(&self, name: &str) -> bool {
        let is_named_after =
            |name| file_name_for(Format::split(&self.file.name).0) == file_name_for(name);
        is_named_after(&self.map_name) && !is_named_after(name)
    }
}
