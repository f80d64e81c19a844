//! Packs of levels: the campaign, and any folder of levels or of plain maps.

mod files;
mod locate;
mod pack;
mod saving;
#[cfg(test)]
mod tests;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub use files::is_level_file;
pub use locate::{Place, Wanted};
pub use pack::{LevelKey, Pack, PackEntry, Summary};
pub use saving::SavedLevel;

use super::Folders;
use super::catalogue::{Catalogue, Entry};
use crate::level::LevelError;
use crate::map::{printable, printable_path};

/// The most levels that a pack can have.
pub const MAX_LEVELS: usize = 1000;

/// Why a level or a pack could not be had. Its text is safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PackError {
    #[error("{}:{error}", printable_path(.file))]
    Broken { file: PathBuf, error: LevelError },
    #[error("{}: {reason}", printable_path(.file))]
    Unreadable { file: PathBuf, reason: String },
    #[error("{}: a pack has at most {MAX_LEVELS} levels", printable_path(.0))]
    TooMany(PathBuf),
    #[error("{}: this folder has no levels (.toml) and no maps", printable_path(.0))]
    Empty(PathBuf),
    #[error("there is no day {}: give a date such as 2027-03-14", printable(.0))]
    Date(String),
    #[error(
        "there is no level `{}`: give a path, `daily`, a date such as 2027-03-14, or one of {}",
        printable(.0),
        locate::campaign_ids()
    )]
    Unknown(String),
}

impl PackError {
    /// The same without the file's folder, for a list of that folder.
    pub fn without_folder(mut self) -> Self {
        if let Self::Broken { file, .. } | Self::Unreadable { file, .. } = &mut self {
            *file = file.file_name().unwrap_or_default().into();
        }
        self
    }
}

/// A pack that is on offer. Its files have not been read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListedPack {
    /// What its progress is stored under.
    pub id: String,
    pub name: String,
    pub folder: PathBuf,
    /// Whether it is outside the player's folder.
    pub is_elsewhere: bool,
}

/// Finds and reads levels and packs. One serves one job, since it lists the maps only once.
#[derive(Debug)]
pub struct LevelCatalogue {
    own: Option<PathBuf>,
    maps: Catalogue,
    map_entries: OnceLock<Vec<Entry>>,
}

impl LevelCatalogue {
    pub fn new(folders: Option<&Folders>) -> Self {
        let (own, maps) = (folders.map(Folders::levels), Catalogue::new(folders));
        Self { own, maps, map_entries: OnceLock::new() }
    }

    /// The player's packs: their levels folder, each folder in it, and those `elsewhere`.
    pub fn list(&self, elsewhere: &[PathBuf]) -> Vec<ListedPack> {
        let listing = self.own.iter().flat_map(fs::read_dir).flatten().flatten();
        let mut inner: Vec<_> = listing.map(|it| it.path()).filter(|it| it.is_dir()).collect();
        inner.sort_by_cached_key(|folder| files::natural_order(&files::name_of(folder)));
        let listed = self.own.iter().chain(&inner).chain(elsewhere).filter_map(|folder| {
            files::names_in(folder).ok().filter(|names| !names.is_empty())?;
            let ((id, name), is_elsewhere) = (self.id_and_name(folder), !self.is_own(folder));
            Some(ListedPack { id, name, folder: folder.clone(), is_elsewhere })
        });
        listed.collect()
    }

    /// Whether `folder` is the player's levels folder, or directly in it.
    pub fn is_own(&self, folder: &Path) -> bool {
        self.own_name(folder).is_some()
    }

    /// The name of a folder within the player's levels folder, which is empty for that one itself.
    fn own_name(&self, folder: &Path) -> Option<String> {
        let own = self.own.as_ref()?.canonicalize().ok()?;
        let is_own = |it: &Path| it.canonicalize().is_ok_and(|it| it == own);
        let folder = std::path::absolute(folder).ok()?;
        if is_own(&folder) {
            return Some(String::new());
        }
        // A link in the player's folder is theirs, wherever it leads.
        let inside = [folder.canonicalize().ok()?, folder];
        inside.iter().find(|it| it.parent().is_some_and(is_own)).map(|it| files::name_of(it))
    }

    /// The player's own packs are known by name, so their progress moves with the data folder.
    fn id_and_name(&self, path: &Path) -> (String, String) {
        match self.own_name(path) {
            Some(name) if name.is_empty() => ("levels".into(), "My levels".into()),
            Some(name) => (format!("levels/{name}"), printable(&name)),
            None => {
                let path = path.canonicalize().unwrap_or(path.into());
                (path.to_string_lossy().into(), printable(&files::name_of(&path)))
            }
        }
    }
}
