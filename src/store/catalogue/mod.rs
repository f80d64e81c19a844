//! The maps that a player can choose from: their own, a checkout's, and the built-in ones.

mod built_in;
mod error;
mod file;
mod locate;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

pub use built_in::BUILT_IN;
pub use error::MapError;
pub use file::{decode, file_name_for, read_file};
pub(super) use file::{read_sketch, stem_for};
pub use locate::Located;

use super::Folders;
use crate::map::{Format, Map};

/// Where a listed map is kept. Of maps with the same file name, the earliest origin is listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Origin {
    /// The player's maps folder.
    Player,
    /// `assets/maps` in a checkout of Coil's source.
    Checkout,
    BuiltIn,
}

/// A map that is on offer. Its file has not been read, and may be broken.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Entry {
    /// What `--map` calls it: the file name, without its extension unless that is ambiguous.
    pub id: String,
    pub file_name: String,
    pub origin: Origin,
}

/// The places that maps are kept in. It caches nothing, so it always sees them as they are.
#[derive(Clone, Debug)]
pub struct Catalogue {
    player: Option<PathBuf>,
    checkout: Option<PathBuf>,
}

impl Catalogue {
    pub fn new(folders: Option<&Folders>) -> Self {
        Self { player: folders.map(Folders::maps), checkout: checkout_maps() }
    }

    /// The folder for maps of that origin. The player's need not exist yet.
    pub fn folder(&self, origin: Origin) -> Option<&Path> {
        match origin {
            Origin::Player => self.player.as_deref(),
            Origin::Checkout => self.checkout.as_deref(),
            Origin::BuiltIn => None,
        }
    }

    /// Every map, without reading any: the built-in ones in their order, then the rest by name.
    pub fn entries(&self) -> Vec<Entry> {
        let mut files: Vec<(String, Origin)> = Vec::new();
        for origin in [Origin::Player, Origin::Checkout, Origin::BuiltIn] {
            let shadows: HashSet<_> = files.iter().map(|(name, _)| Format::split(name)).collect();
            let mut names = self.file_names(origin);
            names.retain(|name| !shadows.contains(&Format::split(name)));
            files.extend(names.into_iter().map(|name| (name, origin)));
        }
        let menu: Vec<_> = BUILT_IN.iter().map(|(name, _)| Format::split(name)).collect();
        files.sort_by_cached_key(|(name, _)| {
            let (stem, format) = Format::split(name);
            let place = menu.iter().position(|&item| item == (stem, format));
            (place.unwrap_or(menu.len()), stem.to_lowercase(), format, name.clone())
        });

        // File names are unique by now, so one is always free to serve as an id.
        let mut taken: HashSet<&str> = files.iter().map(|(name, _)| name.as_str()).collect();
        let entries = files.iter().map(|(file_name, origin)| {
            let (stem, _) = Format::split(file_name);
            let id =
                if locate::sides(stem).is_none() && taken.insert(stem) { stem } else { file_name };
            Entry { id: id.into(), file_name: file_name.clone(), origin: *origin }
        });
        entries.collect()
    }

    /// Reads the map of one of [`Self::entries`].
    pub fn read(&self, entry: &Entry) -> Result<Map, MapError> {
        let name = &entry.file_name;
        let embedded = BUILT_IN.iter().find(|(built_in, _)| built_in == name);
        match (self.folder(entry.origin), embedded) {
            (Some(folder), _) => read_file(&folder.join(name)),
            (None, Some((_, bytes))) => decode(Path::new(name), bytes),
            (None, None) => Err(MapError::Unreadable {
                file: name.into(),
                reason: "there is no such built-in map".into(),
            }),
        }
    }

    fn file_names(&self, origin: Origin) -> Vec<String> {
        if origin == Origin::BuiltIn {
            return BUILT_IN.iter().map(|&(name, _)| name.into()).collect();
        }
        let listing = self.folder(origin).and_then(|folder| fs::read_dir(folder).ok());
        let names = listing.into_iter().flatten().flatten().filter_map(|item| {
            let name = item.file_name().into_string().ok()?;
            // Editors and file managers leave hidden files with the same extension beside a map.
            let is_map = !name.starts_with('.') && Format::of(Path::new(&name)).is_some();
            // The listing already has the type. Only a link needs another look at the disk.
            let is_file = || item.file_type().is_ok_and(|it| it.is_file()) || item.path().is_file();
            (is_map && is_file()).then_some(name)
        });
        names.collect()
    }
}

/// `assets/maps` of the checkout that Cargo is running, or that is the current folder.
fn checkout_maps() -> Option<PathBuf> {
    let roots = [env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from), env::current_dir().ok()];
    roots.into_iter().flatten().find_map(|root| maps_of_checkout(&root))
}

fn maps_of_checkout(root: &Path) -> Option<PathBuf> {
    let maps = Some(root.join("assets").join("maps")).filter(|maps| maps.is_dir())?;
    let manifest = fs::read_to_string(root.join("Cargo.toml")).ok()?;
    let our_name = concat!("name = \"", env!("CARGO_PKG_NAME"), "\"");
    manifest.lines().any(|line| line == our_name).then_some(maps)
}
