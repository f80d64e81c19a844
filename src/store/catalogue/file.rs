//! One map file: reading it, and naming it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::MapError;
use crate::map::{Format, MAX_FILE_BYTES, Map};

/// In bytes. File systems allow 255, and a temporary file's name needs some of them.
const LONGEST_STEM: usize = 120;

/// Reads a map file. Of one that is too large, no more is read than it takes to know that.
pub fn read_file(file: &Path) -> Result<Map, MapError> {
    let mut bytes = Vec::new();
    File::open(file)
        .and_then(|opened| opened.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| {
            let reason = match error.kind() {
                io::ErrorKind::NotFound => "there is no such file".into(),
                _ if file.is_dir() => "this is a folder, not a map file".into(),
                _ => error.to_string(),
            };
            MapError::Unreadable { file: file.into(), reason }
        })?;
    decode(file, &bytes)
}

/// Makes a map of the bytes of `file`, whose name gives the format and the default name.
/// A file with an unknown extension is taken to be in Coil's format.
pub fn decode(file: &Path, bytes: &[u8]) -> Result<Map, MapError> {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    Map::read(bytes, Format::of(file).unwrap_or(Format::Coil), &stem)
        .map_err(|error| MapError::Broken { file: file.into(), error })
}

/// A `.map` file name for a map called `name` that is safe on every platform:
/// "Two Rooms" gives `two-rooms.map`. Letters of every script are kept.
pub fn file_name_for(name: &str) -> String {
    let stem = stem_for(name);
    match stem.as_str() {
        "" => "untitled.map".into(),
        stem if is_windows_device(stem) => format!("{stem}-map.map"),
        stem => format!("{stem}.map"),
    }
}

/// The words of `name` in small letters, joined by hyphens.
pub(super) fn stem_for(name: &str) -> String {
    // Beyond ASCII, the marks that many scripts spell with do not count as alphanumeric.
    let splits = |character: char| {
        character.is_whitespace() || character.is_ascii() && !character.is_ascii_alphanumeric()
    };
    let name = crate::map::printable(name).to_lowercase();
    let words: Vec<_> = name.split(splits).filter(|word| !word.is_empty()).collect();
    let stem = words.join("-");
    stem[..stem.floor_char_boundary(LONGEST_STEM)].trim_end_matches('-').into()
}

/// Windows opens a device for these names, whatever the extension.
fn is_windows_device(stem: &str) -> bool {
    let port = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
    matches!(stem, "con" | "prn" | "aux" | "nul")
        || port.and_then(|number| number.parse::<char>().ok()).is_some_and(char::is_numeric)
}
