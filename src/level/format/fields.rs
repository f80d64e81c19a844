//! TOML's tables and values as people type them, each knowing its line for an error.

use std::fmt::Display;
use std::ops::RangeInclusive;

use toml_edit::{Document, TableLike, TomlError, Value};

use super::LevelError;
use crate::map::{Cause, one_line};

/// How much of a wrong word an error repeats.
const LONGEST_QUOTE: usize = 40;

/// The entries of one table, by their keys in small letters.
#[derive(Default)]
pub struct Fields<'a>(Vec<Field<'a>>);

/// A value, a table or an element of a list.
pub struct Field<'a> {
    key: &'static str,
    value: Option<&'a Value>,
    table: Option<&'a dyn TableLike>,
    source: &'a str,
    /// Where it begins in `source`.
    offset: usize,
}

fn line_at(source: &str, offset: usize) -> usize {
    1 + source.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

pub fn not_toml(source: &str, error: &TomlError) -> LevelError {
    let line = line_at(source, error.span().map_or(0, |span| span.start));
    let text = source.lines().nth(line - 1).unwrap_or_default();
    if text.contains([char::REPLACEMENT_CHARACTER, '\0']) {
        LevelError::new(line, Cause::NotText)
    } else if text.contains(['“', '”', '‘', '’']) {
        LevelError::new(line, "this is not TOML: write straight quotes (\"), not curly ones")
    } else {
        LevelError::new(line, format!("this is not TOML: {}", error.message()))
    }
}

/// A key or a word in any letter case, with spaces or hyphens for underscores.
fn is_spelling_of(typed: &str, word: &str) -> bool {
    typed.trim().replace([' ', '-'], "_").eq_ignore_ascii_case(word)
}

fn expected(words: impl Iterator<Item = impl AsRef<str>>, typed: &str) -> String {
    let words: Vec<_> = words.map(|word| word.as_ref().to_owned()).collect();
    format!("`{}`, expected one of {}", one_line(typed, LONGEST_QUOTE), words.join(", "))
}

impl<'a> Fields<'a> {
    pub fn of_document(
        source: &'a str,
        document: &'a Document<&str>,
        keys: &[&'static str],
    ) -> Result<Self, LevelError> {
        Self::new(source, document.as_table(), keys, "")
    }

    /// Refuses a key that is not among `keys`, since it is probably a misspelt one.
    fn new(
        source: &'a str,
        table: &'a dyn TableLike,
        keys: &[&'static str],
        place: &str,
    ) -> Result<Self, LevelError> {
        let mut fields = Self::default();
        for (typed, item) in table.iter() {
            let span = item.as_value().and_then(Value::span);
            let span = span.or_else(|| table.key(typed)?.span());
            let (value, table) = (item.as_value(), item.as_table_like());
            let field =
                Field { key: "", value, table, source, offset: span.map_or(0, |it| it.start) };
            let Some(&key) = keys.iter().find(|key| is_spelling_of(typed, key)) else {
                return Err(
                    field.error(format!("unknown key{place} {}", expected(keys.iter(), typed)))
                );
            };
            if fields.get(key).is_some() {
                return Err(field.error(format!("`{key}` is set twice")));
            }
            fields.0.push(Field { key, ..field });
        }
        Ok(fields)
    }

    pub fn get(&self, key: &str) -> Option<&Field<'a>> {
        self.0.iter().find(|field| field.key == key)
    }

    /// What `read` makes of the field with that key, if there is one.
    pub fn read<T>(
        &self,
        key: &str,
        read: impl FnOnce(&Field<'a>) -> Result<T, LevelError>,
    ) -> Result<Option<T>, LevelError> {
        self.get(key).map(read).transpose()
    }

    /// The table with that key, which may have these `keys`. A missing one is empty.
    pub fn table(&self, key: &str, keys: &[&'static str]) -> Result<Self, LevelError> {
        let Some(field) = self.get(key) else { return Ok(Self::default()) };
        let wrong = || field.error(format!("`{key}` is a table, as in {{ {} = … }}", keys[0]));
        Self::new(field.source, field.table.ok_or_else(wrong)?, keys, &format!(" in `{key}`:"))
    }
}

impl<'a> Field<'a> {
    pub fn error(&self, cause: impl ToString) -> LevelError {
        LevelError::new(line_at(self.source, self.offset), cause)
    }

    pub fn text(&self) -> Result<&'a str, LevelError> {
        match self.value.and_then(Value::as_str) {
            None => Err(self.error(format!("`{}` takes text, in quotes", self.key))),
            Some(text) if text.contains(char::REPLACEMENT_CHARACTER) => {
                Err(self.error(Cause::NotText))
            }
            Some(text) => Ok(text),
        }
    }

    /// TOML drops a line break that follows the opening quotes.
    pub fn first_line_of_text(&self) -> usize {
        let rest = self.source[self.offset..].trim_start_matches(['"', '\'']);
        line_at(self.source, self.offset) + usize::from(rest.starts_with('\n'))
    }

    /// A whole number, which may be in quotes or end in `.0`.
    pub fn number<T>(&self, range: RangeInclusive<T>) -> Result<T, LevelError>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        let number = match self.value {
            Some(Value::Integer(number)) => Some(*number.value()),
            Some(Value::Float(number)) => number.value().to_string().parse().ok(),
            Some(Value::String(text)) => text.value().trim().parse().ok(),
            _ => None,
        };
        let number = number.and_then(|it| T::try_from(it).ok()).filter(|it| range.contains(it));
        let (key, low, high) = (self.key, range.start(), range.end());
        number.ok_or_else(|| self.error(format!("`{key}` is a whole number from {low} to {high}")))
    }

    pub fn choice<T: Copy, Name: AsRef<str>, const N: usize>(
        &self,
        choices: [T; N],
        name: impl Fn(T) -> Name,
    ) -> Result<T, LevelError> {
        let typed = self.text()?;
        let found = choices.into_iter().find(|&it| is_spelling_of(typed, name(it).as_ref()));
        let names = choices.into_iter().map(name);
        found.ok_or_else(|| self.error(format!("`{}` has {}", self.key, expected(names, typed))))
    }

    /// What `read` makes of each element. A single one needs no brackets.
    pub fn list<T>(
        &self,
        read: impl Fn(&Self) -> Result<T, LevelError>,
    ) -> Result<Vec<T>, LevelError> {
        let Some(array) = self.value.and_then(Value::as_array) else {
            return Ok(vec![read(self)?]);
        };
        let element = |value: &'a Value| {
            let offset = value.span().map_or(self.offset, |span| span.start);
            read(&Field { value: Some(value), table: None, offset, ..*self })
        };
        array.iter().map(element).collect()
    }
}
