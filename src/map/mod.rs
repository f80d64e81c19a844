//! Boards. A [`Sketch`] may have problems. It is validated once into a [`Map`], which has none.

mod draft;
mod fertile;
mod formats;
mod generator;
mod label;
mod portal;
#[cfg(test)]
pub(crate) mod samples;
mod sketch;
mod starts;
mod validated;

pub use draft::{Brush, Draft, Mirror, Shape};
pub use fertile::Trap;
pub use formats::{Cause, Format, MAX_FILE_BYTES, PasteError, PastedMap, ReadError};
pub use generator::DoorWidth;
pub(crate) use label::{name as map_name, one_line, printable, printable_path};
pub use portal::{Portal, PortalId};
pub use sketch::{Edges, Problem, Sketch, Tile};
pub use starts::Start;
pub use validated::{Link, Map};
