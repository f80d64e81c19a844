//! One map file: reading it, and naming it.

use std::io::ErrorKind;
use std::path::Path;

use super::MapError;
use crate::map::{Cause, Format, MAX_FILE_BYTES, Map, ReadError, printable};
use crate::store::disk::read_up_to;

/// In bytes. File systems allow 255, and a temporary file's name needs some of them.
const LONGEST_STEM: usize = 120;

/// Reads a map file. One past the size limit is refused unread.
pub fn read_file(file: &Path) -> Result<Map, MapError> {
    let unreadable =
        |reason: &str| MapError::Unreadable { file: file.into(), reason: reason.into() };
    let bytes = read_up_to(file, MAX_FILE_BYTES).map_err(|error| match error.kind() {
        _ if file.is_dir() => unreadable("this is a folder, not a map file"),
        ErrorKind::NotFound => unreadable("there is no such file"),
        ErrorKind::FileTooLarge => {
            MapError::Broken { file: file.into(), error: ReadError::of_file(Cause::FileTooLarge) }
        }
        _ => unreadable(&error.to_string()),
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
    let name = printable(name).to_lowercase();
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
