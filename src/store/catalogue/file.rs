//! One map file: reading it, and naming it.

use std::io::{self, ErrorKind};
use std::path::Path;

use super::MapError;
use crate::map::{Cause, Format, MAX_FILE_BYTES, Map, ReadError, Sketch, printable};
use crate::store::disk::{read_regular, read_up_to};

/// In bytes. File systems allow 255, and a temporary file's name needs some of them.
const LONGEST_STEM: usize = 120;

/// Reads a map file. One past the size limit is refused unread.
pub fn read_file(file: &Path) -> Result<Map, MapError> {
    decode(file, &read_up_to(file, MAX_FILE_BYTES).map_err(|error| unreadable(file, &error))?)
}

/// Reads a map file that may be unfinished, and gives its bytes too.
pub(in crate::store) fn read_sketch(file: &Path) -> Result<(Sketch, Vec<u8>), MapError> {
    let bytes = read_regular(file, MAX_FILE_BYTES).map_err(|error| unreadable(file, &error))?;
    Ok((decode_with(Sketch::read, file, &bytes)?, bytes))
}

pub(super) fn unreadable(file: &Path, error: &io::Error) -> MapError {
    let reason = match error.kind() {
        _ if file.is_dir() => "this is a folder, not a map file".into(),
        ErrorKind::NotFound => "there is no such file".into(),
        ErrorKind::FileTooLarge => {
            let error = ReadError::of_file(Cause::FileTooLarge);
            return MapError::Broken { file: file.into(), error };
        }
        _ => error.to_string(),
    };
    MapError::Unreadable { file: file.into(), reason }
}

/// Makes a map of the bytes of `file`, whose name gives the format and the default name.
/// A file with an unknown extension is taken to be in Coil's format.
pub fn decode(file: &Path, bytes: &[u8]) -> Result<Map, MapError> {
    decode_with(Map::read, file, bytes)
}

fn decode_with<T>(
    read: fn(&[u8], Format, &str) -> Result<T, ReadError>,
    file: &Path,
    bytes: &[u8],
) -> Result<T, MapError> {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let (stem, format) = Format::split(&name);
    read(bytes, format.unwrap_or(Format::Coil), stem)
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
pub(in crate::store) fn stem_for(name: &str) -> String {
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
