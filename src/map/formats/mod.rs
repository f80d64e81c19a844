//! The text formats of maps: Coil's own, and those of two other snake games.

mod coil;
mod error;
mod lines;
mod nibbles;
mod nsnake;
mod rows;
#[cfg(test)]
mod tests;

use std::path::Path;

pub use error::{Cause, ReadError};

use super::Map;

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
        let extension = file.extension()?;
        let mut formats = Self::ALL.into_iter().zip(Self::EXTENSIONS);
        formats.find(|(_, known)| extension.eq_ignore_ascii_case(known)).map(|(format, _)| format)
    }
}

impl Map {
    /// Reads the bytes of a file. A map that does not name itself gets `default_name`.
    pub fn read(bytes: &[u8], format: Format, default_name: &str) -> Result<Self, ReadError> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(ReadError::of_file(Cause::FileTooLarge));
        }
        let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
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
