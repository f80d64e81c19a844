//! Stored rounds in a player's words: which game it was, who played, and who won.

mod game;
mod players;
mod result;
#[cfg(test)]
mod tests;

pub use game::Played;
pub use players::{human_name, line_up, unusual_seating};
pub use result::describe_result;

/// "a", "a and b", or "a, b and c".
fn listed(parts: &[String]) -> String {
    match parts {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => parts.concat(),
    }
}

/// "1 point", or "2 points".
fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
