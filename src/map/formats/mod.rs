//! The text formats of maps: Coil's own, and those of two other snake games.

mod coil;
mod error;
mod layout;
mod lines;
mod nibbles;
mod nsnake;
mod pasted;
mod prose;
mod rewrite;
mod rows;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::path::Path;

pub use error::{Cause, ReadError};
pub use pasted::{PasteError, PastedMap};

use super::{Map, Sketch};

/// The largest map file that is read: 1 MiB.
pub const MAX_FILE_BYTES: usize = 1 << 20;

/// A way of writing a map down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Format {
    /// `.map`, the only one that Coil writes.
    Coil,
    /// `.gnl`, a level of GNOME Nibbles.
    Nibbles,
    /// `.nsnake`, a level of nSnake.
    NSnake,
}

impl Format {
    const ALL: [Self; 3] = [Self::Coil, Self::Nibbles, Self::NSnake];

    /// The formats' extensions in order, with no dot. A file may have them in any letter case.
    pub const EXTENSIONS: &[&str] = &["map", "gnl", "nsnake"];

    /// The format that a file's extension stands for.
    pub fn of(file: &Path) -> Option<Self> {
        Self::split(&file.file_name()?.to_string_lossy()).1
    }

    /// A file's name without its extension, and the format that this stands for.
    /// Notepad adds `.txt` to the name that it is given, so `yard.map.txt` counts as `yard.map`.
    pub(crate) fn split(file_name: &str) -> (&str, Option<Self>) {
        let Some((stem, extension)) = file_name.rsplit_once('.').filter(|it| !it.0.is_empty())
        else {
            return (file_name, None);
        };
        let mut formats = Self::ALL.into_iter().zip(Self::EXTENSIONS);
        match formats.find(|(_, known)| extension.eq_ignore_ascii_case(known)) {
            Some((format, _)) => (stem, Some(format)),
            None if extension.eq_ignore_ascii_case("txt") => {
                let (inner_stem, format) = Self::split(stem);
                if format.is_some() { (inner_stem, format) } else { (stem, None) }
            }
            None => (stem, None),
        }
    }
}

/// The text of a file. Bytes that are not UTF-8 may stand in a comment, but not in a name.
fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(ReadError::of_file(Cause::FileTooLarge));
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed {
        let settings = lines::lines(&text).filter_map(|line| line.setting());
        for (_, value) in settings.filter(|(key, _)| coil::key_index(key).is_some()) {
            value.check_is_text()?;
        }
    }
    Ok(text)
}

impl Sketch {
    /// As [`Map::read`], but a `.map` file may be unfinished, with a portal that has no partner.
    pub fn read(bytes: &[u8], format: Format, default_name: &str) -> Result<Self, ReadError> {
        match Map::read(bytes, format, default_name) {
            Ok(map) => Ok(map.sketch().clone()),
            Err(error) if format == Format::Coil && error.cause.is_in_the_drawing() => {
                let text = decode(bytes)?;
                let sketch = coil::Parsed::new(&text, default_name)?.sketch;
                let [name, author, _] = coil::values(&sketch);
                Ok(Self { name, author, ..sketch })
            }
            Err(error) => Err(error),
        }
    }
}

impl Map {
    /// Reads the bytes of a file. A map that does not name itself gets `default_name`.
    pub fn read(bytes: &[u8], format: Format, default_name: &str) -> Result<Self, ReadError> {
        let text = decode(bytes)?;
        match format {
            Format::Coil => coil::read(&text, default_name),
            Format::Nibbles => nibbles::read(&text, default_name),
            Format::NSnake => nsnake::read(&text, default_name),
        }
    }

    /// Reads text in Coil's format, such as a map's own `to_string()`.
    ///
    /// ```
    /// # use coil::map::Map;
    /// let map = Map::parse("name = Pond\n\n>...\n.##.\n...<")?;
    /// assert_eq!((map.name(), map.floor(), map.starts().len()), ("Pond", 10, 2));
    /// # Ok::<(), coil::map::ReadError>(())
    /// ```
    pub fn parse(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes(), Format::Coil, "")
    }
}
