//! Names for a map under which it neither replaces nor hides another.

use std::collections::HashSet;

use super::Folders;
use super::catalogue::{Catalogue, file_name_for, stem_for};
use crate::map::Format;

/// In bytes. A name is cut to this before it is numbered, so that the file's name has the number.
const LONGEST_NUMBERED_NAME: usize = 70;

/// "Yard 2", "Yard 3" and so on, without end.
pub(super) fn numbered(name: &str) -> impl Iterator<Item = String> + use<> {
    let stem = name[..name.floor_char_boundary(LONGEST_NUMBERED_NAME)].trim_end().to_owned();
    (2..).map(move |number| format!("{stem} {number}"))
}

/// The first of endless `names` whose file would neither replace nor hide another map.
pub(super) fn first_free_name(
    folders: &Folders,
    mut names: impl Iterator<Item = String>,
) -> String {
    let id = |file_name: &str| stem_for(Format::split(file_name).0);
    let entries = Catalogue::new(Some(folders)).entries();
    let taken: HashSet<_> = entries.iter().map(|entry| id(&entry.file_name)).collect();
    let is_free = |name: &String| {
        let file_name = file_name_for(name);
        !taken.contains(&id(&file_name)) && folders.map(&file_name).symlink_metadata().is_err()
    };
    names.find(is_free).expect("the names are endless")
}
