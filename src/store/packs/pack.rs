//! One pack. It keeps only a summary of each level, so a thousand large ones take little memory.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::files::{self, is_level_file};
use super::{LevelCatalogue, MAX_LEVELS, PackError};
use crate::grid::{Grid, Size};
use crate::level::{Level, Look, campaign};
use crate::map::{Sketch, Tile, printable};
use crate::rules::Twist;

/// The longest side of a [`Summary::preview`].
const PREVIEW_SIDE: i32 = 96;

static CAMPAIGN: LazyLock<Arc<Pack>> = LazyLock::new(|| {
    let entry = |&(id, text): &(&str, &'static str)| {
        PackEntry::new(id, xxh3_64(text.as_bytes()), Source::BuiltIn(text), Ok(built_in(text)))
    };
    let entries = campaign::files().iter().map(entry).collect();
    Arc::new(Pack { id: "campaign".into(), name: "Campaign".into(), path: None, entries, stamp: 0 })
});

/// Levels in their order of play.
#[derive(Debug)]
pub struct Pack {
    /// What its progress is stored under.
    pub id: String,
    pub name: String,
    /// Its folder, or the file of a level that stands alone. `None` for the campaign.
    pub path: Option<PathBuf>,
    /// Never empty.
    pub entries: Vec<PackEntry>,
    /// Tells whether its files have changed since they were read.
    stamp: u64,
}

/// One level of a pack, which may be broken.
#[derive(Debug)]
pub struct PackEntry {
    pub key: LevelKey,
    pub summary: Result<Summary, PackError>,
    source: Source,
}

#[derive(Debug)]
enum Source {
    BuiltIn(&'static str),
    File(PathBuf),
}

/// Three ways to know a level again. An edit or a new file name leaves at least one as it was.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelKey {
    /// The file's name without its extension.
    pub id: String,
    pub name: String,
    /// A hash of the file.
    pub fingerprint: String,
}

/// What a list shows of a level.
#[derive(Debug)]
pub struct Summary {
    pub goal: String,
    pub look: Option<Look>,
    pub twists: Vec<Twist>,
    pub ranks_by_score: bool,
    /// Its map, or a smaller copy of it.
    pub preview: Sketch,
}

impl Pack {
    pub fn campaign() -> Arc<Self> {
        CAMPAIGN.clone()
    }

    pub fn is_campaign(&self) -> bool {
        self.path.is_none()
    }

    /// The first level after that one that is not broken.
    pub fn playable_after(&self, index: usize) -> Option<usize> {
        (index + 1..self.entries.len()).find(|&later| self.entries[later].summary.is_ok())
    }
}

impl PackEntry {
    fn new(id: &str, fingerprint: u64, source: Source, level: Result<Level, PackError>) -> Self {
        let name = level.as_ref().map_or(printable(id), |level| level.name.clone());
        let summary = level.map(|level| Summary {
            goal: level.goal(),
            look: level.look,
            twists: level.own_twists().collect(),
            ranks_by_score: level.ranks_by_score(),
            preview: preview(level.map.sketch()),
        });
        let key = LevelKey { id: id.into(), name, fingerprint: format!("{fingerprint:016x}") };
        Self { key, summary, source }
    }

    pub(super) fn is_from(&self, file: &Path) -> bool {
        matches!(&self.source, Source::File(own) if own.file_name() == file.file_name())
    }
}

fn built_in(text: &str) -> Level {
    Level::parse(text).expect("a test reads every built-in level")
}

fn preview(sketch: &Sketch) -> Sketch {
    let full = sketch.tiles.size();
    let scale = (full.width().max(full.height()) + PREVIEW_SIDE - 1) / PREVIEW_SIDE;
    let side = |cells: i32| ((cells + scale - 1) / scale) as usize;
    let size = Size::new(side(full.width()), side(full.height())).unwrap_or(full);
    let tiles = Grid::from_fn(size, |cell| {
        let (x, y) = size.xy(cell);
        let block = (0..scale * scale).map(|n| (x * scale + n % scale, y * scale + n / scale));
        let mut tiles = block.filter_map(|(x, y)| Some(sketch.tiles[full.cell(x, y)?]));
        tiles.find(|&tile| tile != Tile::Floor).unwrap_or(Tile::Floor)
    });
    Sketch { name: String::new(), author: String::new(), edges: sketch.edges, tiles }
}

impl LevelCatalogue {
    /// Reads a folder as a pack, or a file as a pack of one. A broken level spoils no other.
    pub fn open(&self, path: &Path) -> Result<Pack, PackError> {
        let absolute = std::path::absolute(path).unwrap_or(path.into());
        let stamp = stamp(&absolute);
        let entries = if path.is_dir() { self.entries_in(path)? } else { vec![self.entry(path).0] };
        if entries.is_empty() {
            return Err(PackError::Empty(path.into()));
        }
        let (id, name) = self.id_and_name(path);
        Ok(Pack { id, name, path: Some(absolute), entries, stamp })
    }

    /// The pack as its files now are, unless they are gone or cannot have changed since it was read.
    pub fn reopen(&self, pack: &Pack) -> Option<Pack> {
        let path = pack.path.as_ref().filter(|path| stamp(path) != pack.stamp)?;
        self.open(path).ok()
    }

    /// Reads a level in full, as its file now is.
    pub fn read(&self, entry: &PackEntry) -> Result<Level, PackError> {
        match &entry.source {
            Source::BuiltIn(text) => Ok(built_in(text)),
            Source::File(file) => self.read_file(file).level,
        }
    }

    /// With the map file that the level names, if it does.
    fn entry(&self, file: &Path) -> (PackEntry, Option<PathBuf>) {
        let (name, read) = (files::name_of(file), self.read_file(file));
        let source = Source::File(file.into());
        (PackEntry::new(files::stem_of(&name), read.fingerprint, source, read.level), read.map_file)
    }

    /// A map is a level of its own, unless a level names it.
    fn entries_in(&self, folder: &Path) -> Result<Vec<PackEntry>, PackError> {
        let names = files::names_in(folder).map_err(|error| files::unreadable(folder, &error))?;
        let (levels, mut maps): (Vec<_>, Vec<_>) = (names.iter().map(|name| folder.join(name)))
            .enumerate()
            .partition(|(_, file)| is_level_file(file));
        let too_many = || PackError::TooMany(folder.into());
        (levels.len().max(maps.len()) <= MAX_LEVELS).ok_or_else(too_many)?;
        let read = |files: &[(usize, PathBuf)]| -> Vec<_> {
            files.par_iter().map(|(place, file)| (*place, self.entry(file))).collect()
        };
        let mut entries = read(&levels);
        let named: HashSet<_> = entries.iter().filter_map(|(_, (_, map))| map.as_ref()).collect();
        maps.retain(|(_, file)| !named.contains(file));
        (levels.len() + maps.len() <= MAX_LEVELS).ok_or_else(too_many)?;
        entries.extend(read(&maps));
        entries.sort_by_key(|&(place, _)| place);
        Ok(entries.into_iter().map(|(_, (entry, _))| entry).collect())
    }
}

/// A hash of the names, sizes and times of a pack's files.
fn stamp(path: &Path) -> u64 {
    let inside = files::names_in(path).into_iter().flatten().map(|name| path.join(name));
    let mut hasher = DefaultHasher::new();
    for file in inside.chain([path.into()]) {
        let details = file.metadata().ok().map(|it| (it.len(), it.modified().ok()));
        (file, details).hash(&mut hasher);
    }
    hasher.finish()
}
