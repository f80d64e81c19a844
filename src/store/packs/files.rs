//! Which files of a folder are levels, and reading one.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use super::{LevelCatalogue, PackError};
use crate::level::{self, Level, LevelError};
use crate::map::{self, Format, Map};
use crate::store::catalogue::{self, MapError};
use crate::store::disk::read_regular;

/// What came of reading a level's file, or a plain map's.
pub(super) struct Reading {
    pub level: Result<Level, PackError>,
    /// A hash of the file's bytes.
    pub fingerprint: u64,
    /// The map file beside it that it names.
    pub map_file: Option<PathBuf>,
}

/// The name without `.toml`, if it has that. Notepad adds `.txt` to the name that it is given.
fn level_stem(name: &str) -> Option<&str> {
    let without = |ending: &str| {
        let (stem, end) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
        end.eq_ignore_ascii_case(ending).then_some(stem)
    };
    without(".toml").or_else(|| without(".toml.txt"))
}

pub fn is_level_file(path: &Path) -> bool {
    level_stem(&name_of(path)).is_some()
}

pub(super) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into()
}

pub(super) fn stem_of(name: &str) -> &str {
    level_stem(name).unwrap_or(Format::split(name).0)
}

/// The level files and map files of a folder, in the order of play.
pub(super) fn names_in(folder: &Path) -> io::Result<Vec<String>> {
    let names = fs::read_dir(folder)?.flatten().filter_map(|item| {
        let (name, path) = (item.file_name().into_string().ok()?, item.path());
        let is_known = is_level_file(&path) || Format::of(&path).is_some();
        (is_known && !name.starts_with('.') && !path.is_dir()).then_some(name)
    });
    let mut names: Vec<_> = names.collect();
    names.sort_by_cached_key(|name| (natural_order(stem_of(name)), name.clone()));
    Ok(names)
}

/// A sort key that puts `level2` before `level10`, in any letter case.
pub(super) fn natural_order(name: &str) -> impl Ord + use<> {
    let name = name.to_lowercase();
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let key = |run: &[u8]| {
        let number = str::from_utf8(run).ok().and_then(|digits| digits.parse::<u128>().ok());
        if number.is_some() { (Vec::new(), number) } else { (run.to_vec(), None) }
    };
    runs.map(key).collect::<Vec<_>>()
}

pub(super) fn unreadable(file: &Path, error: &io::Error) -> PackError {
    let reason = match error.kind() {
        ErrorKind::NotFound => "there is no such file".into(),
        _ => error.to_string(),
    };
    PackError::Unreadable { file: file.into(), reason }
}

impl LevelCatalogue {
    /// A file that has no map's extension is taken to be a level.
    pub(super) fn read_file(&self, file: &Path) -> Reading {
        let is_map = Format::of(file).is_some();
        let limit = if is_map { map::MAX_FILE_BYTES } else { level::MAX_FILE_BYTES };
        let broken = |error| PackError::Broken { file: file.into(), error };
        let bytes = read_regular(file, limit).map_err(|error| match error.kind() {
            ErrorKind::FileTooLarge if is_map => {
                broken(LevelError::new(1, map::Cause::FileTooLarge))
            }
            ErrorKind::FileTooLarge => broken(LevelError::too_large()),
            _ => unreadable(file, &error),
        });
        let (fingerprint, mut map_file) = (bytes.as_deref().map_or(0, xxh3_64), None);
        let level = bytes.and_then(|bytes| {
            if is_map {
                return plain_map(file, &bytes).map_err(broken);
            }
            let folder = file.parent().unwrap_or(Path::new(""));
            let find_map = |name: &str| {
                map_file = map_beside(folder, name)?;
                match &map_file {
                    Some(file) => catalogue::read_file(file),
                    None => self.maps.load_listed(name, self.map_entries()),
                }
                .map_err(|error| error.to_string())
            };
            Level::read(&bytes, stem_of(&name_of(file)), find_map).map_err(broken)
        });
        Reading { level, fingerprint, map_file }
    }

    fn map_entries(&self) -> &[catalogue::Entry] {
        self.map_entries.get_or_init(|| self.maps.entries())
    }
}

fn plain_map(file: &Path, bytes: &[u8]) -> Result<Level, LevelError> {
    let map: Map = catalogue::decode(file, bytes).map_err(|error| match error {
        MapError::Broken { error, .. } => LevelError::new(error.line, error.cause),
        other => LevelError::new(1, other),
    })?;
    Level::from_map(map).map_err(|error| LevelError::new(1, error))
}

/// The file in `folder` that `name` means, with or without its extension. A level may come from
/// anyone, so it cannot name a file outside its own folder.
fn map_beside(folder: &Path, name: &str) -> Result<Option<PathBuf>, String> {
    let is_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    if !Path::new(name).components().all(is_inside) {
        return Err("a level's map file must be in the level's own folder".into());
    }
    let whole = Format::of(Path::new(name)).map(|_| name.to_owned());
    let extended = Format::EXTENSIONS.iter().map(|extension| format!("{name}.{extension}"));
    let mut files = whole.into_iter().chain(extended).map(|name| folder.join(name));
    Ok(files.find(|file| file.is_file()))
}
