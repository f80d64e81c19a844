//! Deleted maps. Each is moved whole into a numbered folder under `maps/deleted`, so it can be
//! brought back however the game ends.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::{OwnMapError, OwnMaps, PlacedMap};
use crate::map::{Format, printable};
use crate::store::catalogue::{file_name_for, read_sketch};
use crate::store::disk::rename;
use crate::store::free_name::{first_free_name, numbered};

/// A map that can be brought back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeletedMap {
    /// The map's name, or the file's if the map cannot be read.
    pub name: String,
    file_name: String,
    folder: PathBuf,
}

impl DeletedMap {
    fn new(folder: PathBuf, file_name: String) -> Self {
        Self { name: name_in(&folder.join(&file_name)), file_name, folder }
    }
}

impl OwnMaps {
    /// Takes a file out of the list, even a broken one. A link is moved, and not what it leads to.
    pub fn delete(&self, file_name: &str) -> Result<DeletedMap, OwnMapError> {
        let path = self.folders.map(file_name);
        let failure = |error| OwnMapError::Delete { path: path.clone(), error };
        let Some(file_name) = path.file_name().filter(|_| path.is_file()) else {
            return Err(failure(io::Error::new(ErrorKind::NotFound, "there is no such file")));
        };
        let folder = self.new_numbered_folder().map_err(failure)?;
        rename(&path, &folder.join(file_name))
            .inspect_err(|_| drop(fs::remove_dir(&folder)))
            .map_err(failure)?;
        Ok(DeletedMap::new(folder, file_name.to_string_lossy().into()))
    }

    /// The map that was deleted last, in this run or an earlier one.
    pub fn last_deleted(&self) -> Option<DeletedMap> {
        self.numbered_folders().into_iter().rev().find_map(|(_, folder)| {
            let files = fs::read_dir(&folder).ok()?.flatten();
            let mut names = files.filter_map(|file| file.file_name().into_string().ok());
            let name = names.find(|it| !it.starts_with('.') && Format::split(it).1.is_some())?;
            Some(DeletedMap::new(folder, name))
        })
    }

    /// Puts a deleted map back as it was, or with a number if its name has been taken since.
    pub fn restore(&self, deleted: &DeletedMap) -> Result<PlacedMap, OwnMapError> {
        let old_name = &deleted.file_name;
        let (stem, format) = Format::split(old_name);
        let is_numbered = self.folders.map(old_name).symlink_metadata().is_ok()
            || self.own_entries().any(|entry| Format::split(&entry.file_name) == (stem, format));
        let file_name = if is_numbered {
            let free = file_name_for(&first_free_name(&self.folders, numbered(stem)));
            format!("{}{}", Format::split(&free).0, &old_name[stem.len()..])
        } else {
            old_name.clone()
        };
        self.claim_and_fill(&file_name, |path| rename(&deleted.folder.join(old_name), path))?;
        // Each of these fails, as it should, if anything else is in the folder.
        let _ =
            fs::remove_dir(&deleted.folder).and_then(|()| fs::remove_dir(self.deleted_folder()));
        let name = name_in(&self.folders.map(&file_name));
        Ok(PlacedMap { entry: self.entry(&file_name), name, is_numbered })
    }

    /// Inside the maps folder, so that a move never has to cross to another disk.
    fn deleted_folder(&self) -> PathBuf {
        self.folders.maps().join("deleted")
    }

    /// The oldest first.
    fn numbered_folders(&self) -> Vec<(u32, PathBuf)> {
        let items = fs::read_dir(self.deleted_folder()).into_iter().flatten().flatten();
        let mut folders: Vec<_> = items
            .filter_map(|item| Some((item.file_name().to_str()?.parse().ok()?, item.path())))
            .collect();
        folders.sort();
        folders
    }

    fn new_numbered_folder(&self) -> io::Result<PathBuf> {
        fs::create_dir_all(self.deleted_folder())?;
        let mut number = self.numbered_folders().last().map_or(0, |&(last, _)| u64::from(last));
        loop {
            number += 1;
            let folder = self.deleted_folder().join(number.to_string());
            match fs::create_dir(&folder) {
                // Another copy of the game has just made it.
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                made => return made.map(|()| folder),
            }
        }
    }
}

fn name_in(file: &Path) -> String {
    let file_name = || printable(&file.file_name().unwrap_or_default().to_string_lossy());
    read_sketch(file).map_or_else(|_| file_name(), |(sketch, _)| sketch.name)
}
