//! Names and numbers as the window shows them.

/// An ASCII name, such as a player's or a twist's, with a capital letter.
pub fn capitalised(name: &str) -> String {
    let (first, rest) = name.split_at(1);
    first.to_uppercase() + rest
}

/// A number with its thousands set apart, as in `46,415`.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
