//! `settings.toml`. It is read one setting at a time, so that a bad one spoils no other, and
//! edited in place, so that a person's comments and another copy's changes stay.

use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use toml_edit::{DocumentMut, Item, Table, TableLike};

use super::Settings;
use crate::app::notices::Notices;
use crate::store::{Folders, read_up_to, write_atomically};

const FORMAT: i64 = 1;
const MAX_BYTES: usize = 64 * 1024;

/// The keys that lead to one setting, such as `["window", "width"]`, and its value.
type Setting = (Vec<String>, Value);

#[derive(Debug, thiserror::Error)]
#[error("Settings are not being saved, and {} is left as it is: {cause}", path.display())]
pub struct FileError {
    path: PathBuf,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("{}.", .0.kind())]
    Io(#[from] io::Error),
    #[error("it is over {} KiB.", MAX_BYTES / 1024)]
    TooLarge,
    #[error("line {line} is not TOML ({message}). Mend the file or delete it.")]
    Damaged { line: usize, message: String },
    #[error("line {line} is not UTF-8 text. Save the file in UTF-8.")]
    NotText { line: usize },
    #[error("it is from a newer version of Coil.")]
    Newer,
    #[error("a value is too large to store.")]
    Unwritable(#[from] toml_edit::ser::Error),
}

/// The stored settings, with defaults for what is missing or wrong.
pub fn load(folders: Option<&Folders>, notices: &mut Notices) -> Settings {
    let Some(path) = folders.map(Folders::settings) else {
        return Settings::default();
    };
    match read(&path) {
        Ok(None) => Settings::default(),
        Ok(Some(Contents { document, undecodable_line, .. })) => {
            let (settings, problems) = interpret(&document, undecodable_line.is_some());
            if !problems.is_empty() {
                let first = &problems[..problems.len().min(4)];
                notices.tell_once(format!("In {}:\n{}", path.display(), first.join("\n")));
            }
            if let Some(line) = undecodable_line {
                notices.tell_once(FileError { path, cause: Cause::NotText { line } });
            }
            settings
        }
        Err(cause) => {
            notices.tell_once(FileError { path, cause });
            Settings::default()
        }
    }
}

/// Writes the settings that differ between `before` and `after`. A new file gets `stored` first.
pub fn save(
    path: &Path,
    stored: &Settings,
    before: &Settings,
    after: &Settings,
) -> Result<(), FileError> {
    let edit = || {
        let (mut document, line_end, mut changes) = match read(path)? {
            Some(Contents { undecodable_line: Some(line), .. }) => {
                return Err(Cause::NotText { line });
            }
            Some(Contents { document, line_end, .. }) => (document, line_end, Vec::new()),
            None => (DocumentMut::new(), "\n", settings_in(&tree(stored))),
        };
        let before = settings_in(&tree(before));
        changes.extend(
            settings_in(&tree(after)).into_iter().filter(|setting| !before.contains(setting)),
        );
        put(document.as_table_mut(), &["format".into()], FORMAT.into());
        for (keys, value) in changes {
            put(
                document.as_table_mut(),
                &keys,
                value.serialize(toml_edit::ser::ValueSerializer::new())?,
            );
        }
        let text = document.to_string().replace("\r\n", "\n").replace('\n', line_end);
        Ok(write_atomically(path, text.as_bytes())?)
    };
    edit().map_err(|cause| FileError { path: path.into(), cause })
}

struct Contents {
    document: DocumentMut,
    line_end: &'static str,
    /// The first line with bytes that are not text, which writing the file again would destroy.
    undecodable_line: Option<usize>,
}

fn read(path: &Path) -> Result<Option<Contents>, Cause> {
    let bytes = match read_up_to(path, MAX_BYTES) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        Err(error) if error.kind() == io::ErrorKind::FileTooLarge => return Err(Cause::TooLarge),
        bytes => bytes?,
    };
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    let line_at = |offset| 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    let undecodable_line =
        text.find(char::REPLACEMENT_CHARACTER).filter(|_| malformed).map(line_at);
    let document: DocumentMut = text.parse().map_err(|error: toml_edit::TomlError| {
        let line = line_at(error.span().map_or(0, |span| span.start));
        let damaged = Cause::Damaged { line, message: error.message().trim().into() };
        undecodable_line.map_or(damaged, |line| Cause::NotText { line })
    })?;
    let format = document.iter().find(|(key, _)| normalised_key(key) == "format");
    let number = |item: &Item| item.as_integer().or_else(|| item.as_str()?.trim().parse().ok());
    if format.and_then(|(_, item)| number(item)).is_some_and(|format| format > FORMAT) {
        return Err(Cause::Newer);
    }
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    Ok(Some(Contents { document, line_end, undecodable_line }))
}

/// The settings in a document, and a message about each that is wrong. Of a document that
/// `is_garbled`, those that have lost letters keep their defaults.
fn interpret(document: &DocumentMut, is_garbled: bool) -> (Settings, Vec<String>) {
    let written = toml_edit::de::from_document(document.clone()).unwrap_or(Value::Null);
    let mut settings = Settings::unstated();
    let mut problems = Vec::new();
    for (keys, value) in settings_in(&written).into_iter().filter(|(keys, _)| keys != &["format"]) {
        if is_garbled && value.to_string().contains(char::REPLACEMENT_CHARACTER) {
            continue;
        }
        let normalised = normalised_value(&value);
        match with(&settings, &keys, value).or_else(|_| with(&settings, &keys, normalised)) {
            Ok(changed) => settings = changed,
            Err(cause) => problems.push(format!("`{}` is ignored: {cause}.", keys.join("."))),
        }
    }
    problems.extend(settings.keys.reset_clashes());
    (settings, problems)
}

/// A second reading of a value: `"High Contrast"` as a theme, `"95"` as a number, `1` as a key.
fn normalised_value(value: &Value) -> Value {
    match value {
        Value::String(text) => {
            let text = text.trim().to_lowercase().replace([' ', '_'], "-");
            serde_json::from_str(&text)
                .ok()
                .filter(|meant: &Value| meant.is_number() || meant.is_boolean())
                .unwrap_or(text.into())
        }
        Value::Number(number) => number.to_string().into(),
        other => other.clone(),
    }
}

fn with(settings: &Settings, keys: &[String], value: Value) -> Result<Settings, String> {
    let mut tree = tree(settings);
    let place = keys.iter().try_fold(&mut tree, |table, key| table.get_mut(key));
    *place.ok_or("there is no such setting")? = value;
    let settings = Settings::deserialize(tree).map_err(|error| error.to_string())?;
    settings.check().map(|()| settings)
}

fn tree(settings: &Settings) -> Value {
    serde_json::to_value(settings).expect("every key in the settings is a string")
}

fn settings_in(tree: &Value) -> Vec<Setting> {
    let Value::Object(table) = tree else {
        return vec![(Vec::new(), tree.clone())];
    };
    let under =
        |key: &str, (keys, value): Setting| ([vec![normalised_key(key)], keys].concat(), value);
    table
        .iter()
        .flat_map(|(key, inner)| {
            settings_in(inner).into_iter().map(move |setting| under(key, setting))
        })
        .collect()
}

/// Sets a value under the spelling that the file already has for it, keeping its comment.
fn put(table: &mut dyn TableLike, keys: &[String], mut value: toml_edit::Value) {
    let Some((key, rest)) = keys.split_first() else { return };
    let spelt = table
        .iter()
        .map(|(spelt, _)| spelt)
        .find(|spelt| normalised_key(spelt) == *key)
        .unwrap_or(key)
        .to_owned();
    let item = table.entry(&spelt).or_insert(Item::None);
    if rest.is_empty() {
        if let Some(old) = item.as_value() {
            *value.decor_mut() = old.decor().clone();
        }
        *item = Item::Value(value);
    } else {
        if !item.is_table_like() {
            *item = Item::Table(Table::new());
        }
        if let Some(inner) = item.as_table_like_mut() {
            put(inner, rest, value);
        }
    }
}

fn normalised_key(key: &str) -> String {
    key.to_lowercase().replace('-', "_")
}
