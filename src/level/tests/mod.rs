//! Stars, the file format, and what the campaign and the daily challenge promise.

mod campaign;
mod daily;
mod format;
mod stars;
