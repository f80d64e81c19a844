//! JSON files that carry their format's version.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::map::one_line;

/// A parser's message may quote the file, which can be huge.
const LONGEST_MESSAGE: usize = 200;

/// Why a file is not what it should be. Reads on from "the file".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DocumentError {
    #[error("is empty")]
    Empty,
    #[error("is cut short")]
    CutShort,
    #[error("is not UTF-8 text")]
    Encoding,
    #[error("comes from a newer version of Coil (format {0})")]
    Newer(u64),
    #[error("has a rule that this Coil does not know ({0})")]
    Unknown(String),
    #[error("is damaged or of another kind ({0})")]
    Damaged(String),
}

impl DocumentError {
    /// Whether another version of Coil may be able to read the file, so that it must stay in place.
    pub fn may_suit_another_version(&self) -> bool {
        matches!(self, Self::Newer(_) | Self::Unknown(_))
    }
}

/// Format 2 adds twists to format 1. A file with none stays in format 1, which 0.1.0 can read.
pub(crate) fn format_for(has_twists: bool) -> u64 {
    if has_twists { 2 } else { 1 }
}

/// The contents of a JSON file with a `format` field.
pub(crate) trait Document: DeserializeOwned {
    /// The latest version. A file is written in the earliest one that can hold it.
    const FORMAT: u64;

    fn format(&self) -> u64;

    fn from_bytes(bytes: &[u8]) -> Result<Self, DocumentError> {
        #[derive(Deserialize)]
        struct Version {
            format: u64,
        }

        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        let parsed = serde_json::from_str::<Self>(&text);
        // A newer format may have any shape, so its version is looked for on its own.
        let format = match &parsed {
            Ok(document) => Some(document.format()),
            Err(_) => serde_json::from_str(&text).ok().map(|Version { format }| format),
        };
        match (format, parsed) {
            (Some(format), _) if format > Self::FORMAT => Err(DocumentError::Newer(format)),
            (Some(0), _) => Err(DocumentError::Damaged("there is no format 0".into())),
            _ if text.trim().is_empty() => Err(DocumentError::Empty),
            (_, Err(error)) if error.is_eof() => Err(DocumentError::CutShort),
            _ if malformed => Err(DocumentError::Encoding),
            (Some(_), Err(error)) if is_unknown(&error) => {
                Err(DocumentError::Unknown(short_message(&error)))
            }
            (_, parsed) => parsed.map_err(|error| DocumentError::Damaged(short_message(&error))),
        }
    }
}

/// serde tells of a field, a variant or a twist that it does not know only in its message.
fn is_unknown(error: &serde_json::Error) -> bool {
    let message = error.to_string();
    ["unknown field", "unknown variant", "unknown twist"]
        .iter()
        .any(|start| message.starts_with(start))
}

fn short_message(error: &serde_json::Error) -> String {
    let whole = error.to_string();
    let short = one_line(&whole, LONGEST_MESSAGE);
    if whole.chars().nth(LONGEST_MESSAGE).is_none() {
        return short;
    }
    format!("{short}... at line {} column {}", error.line(), error.column())
}
