//! Names as the window shows them.

/// An ASCII name, such as a player's or a twist's, with a capital letter.
pub fn capitalised(name: &str) -> String {
    let (first, rest) = name.split_at(1);
    first.to_uppercase() + rest
}
