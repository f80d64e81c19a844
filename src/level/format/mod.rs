//! A level's file, which is TOML.

mod fields;
mod write;

use std::sync::Arc;

use toml_edit::Document;

use super::{Level, Look, Requirement, Stars, Unplayable};
use crate::ai::PlayerKind;
use crate::grid::Size;
use crate::map::{Format, Map, one_line};
use crate::rules::{Contact, RuleChoices, Rules, Seat, SetupError, Twist};
use fields::{Field, Fields};

/// The largest level file that is read: 64 KiB.
pub const MAX_FILE_BYTES: usize = 64 << 10;
const LONGEST_NAME: usize = 60;
const LONGEST_HINT: usize = 200;
/// A parser's message may quote the file.
const LONGEST_CAUSE: usize = 400;
const KEYS: [&str; 10] =
    ["name", "hint", "look", "opponents", "step_ms", "seed", "show_seed", "map", "rules", "stars"];

/// A mistake in a level's file. One that has no single place is put at line 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}: {cause}")]
pub struct LevelError {
    /// From 1.
    pub line: usize,
    /// It is safe to print.
    pub cause: String,
}

impl LevelError {
    pub(crate) fn new(line: usize, cause: impl ToString) -> Self {
        Self { line, cause: one_line(&cause.to_string(), LONGEST_CAUSE) }
    }

    pub(crate) fn too_large() -> Self {
        let cause =
            format!("the file is too large: a level is at most {} KiB", MAX_FILE_BYTES >> 10);
        Self::new(1, cause)
    }
}

impl Level {
    /// Reads the bytes of a file. A level that does not name itself gets `default_name`. If it
    /// names a map instead of drawing one, `find_map` gives that map or says why it cannot.
    pub fn read(
        bytes: &[u8],
        default_name: &str,
        find_map: impl FnOnce(&str) -> Result<Map, String>,
    ) -> Result<Self, LevelError> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(LevelError::too_large());
        }
        let text = without_title(&encoding_rs::UTF_8.decode(bytes).0);
        let document = Document::parse(&*text).map_err(|error| fields::not_toml(&text, &error))?;
        let top = Fields::of_document(&text, &document, &KEYS)?;
        let name = top.read("name", Field::text)?.filter(|name| !name.trim().is_empty());
        let name = one_line(name.unwrap_or(default_name), LONGEST_NAME);
        let map = top.get("map").ok_or_else(|| LevelError::new(1, "a level needs a `map`"))?;
        let opponents = top.read("opponents", opponents)?.unwrap_or_default();
        let step_ms = top.read("step_ms", |it| it.number(1..=Rules::MAX_STEP_MS))?;
        let rules = top.table("rules", &["length", "food", "contact", "seconds", "twists"])?;
        let choices = rule_choices(&rules)?;
        let drawn = Arc::new(read_map(map, &name, find_map)?);
        let level = Self::new(drawn, &choices, opponents, step_ms.unwrap_or(Rules::STEP_MS));
        let level = level.map_err(|error| {
            let culprit = match error {
                Unplayable::Setup(SetupError::Length { .. }) => rules.get("length"),
                Unplayable::Setup(SetupError::NoRoom(_)) => top.get("opponents"),
                _ => None,
            };
            culprit.unwrap_or(map).error(error)
        })?;
        let seed = |key| top.read(key, |it| it.number(0..=i64::MAX.cast_unsigned()));
        Ok(Self {
            name,
            hint: one_line(top.read("hint", Field::text)?.unwrap_or_default(), LONGEST_HINT),
            look: top.read("look", |it| it.choice(Look::ALL, Look::name))?,
            seed: seed("seed")?,
            show_seed: seed("show_seed")?,
            stars: stars(&top.table("stars", &["one", "two", "three"])?, level.stars)?,
            ..level
        })
    }

    /// Reads a level whose map is drawn in it or given as a size, as in its own `to_string()`.
    pub fn parse(text: &str) -> Result<Self, LevelError> {
        Self::read(text.as_bytes(), "Untitled", |name| {
            let sides = name.split_once('x').and_then(|(width, height)| {
                Size::new(width.parse().ok()?, height.parse().ok()?).ok()
            });
            sides.map(Map::empty).ok_or_else(|| format!("there is no map `{name}`"))
        })
    }
}

/// The text with plain line ends and spaces, and with a blank line for a title on top or a
/// Markdown fence.
fn without_title(text: &str) -> String {
    let is_toml = |line: &str| {
        let first_word = line.split(|it: char| !it.is_alphanumeric() && it != '_').next();
        let is_key =
            KEYS.iter().any(|key| first_word.is_some_and(|it| it.eq_ignore_ascii_case(key)));
        is_key || line.starts_with('[') || !line.starts_with(['#', '=']) && line.contains('=')
    };
    let mut has_begun = false;
    let plain = text.replace("\r\n", "\n").replace('\u{a0}', " ");
    let lines = plain.split(['\n', '\r']).map(|line| {
        has_begun |= is_toml(line.trim_start());
        if has_begun && !line.trim_start().starts_with("```") { line } else { "" }
    });
    lines.collect::<Vec<_>>().join("\n")
}

fn read_map(
    field: &Field,
    level_name: &str,
    find_map: impl FnOnce(&str) -> Result<Map, String>,
) -> Result<Map, LevelError> {
    let text = field.text()?;
    if !text.trim().contains('\n') {
        return find_map(text.trim()).map_err(|cause| field.error(cause));
    }
    Map::read(text.as_bytes(), Format::Coil, level_name)
        .map_err(|error| LevelError::new(field.first_line_of_text() + error.line - 1, error.cause))
}

fn opponents(field: &Field) -> Result<Vec<PlayerKind>, LevelError> {
    let kinds = field.list(|it| it.choice(PlayerKind::ALL, PlayerKind::name))?;
    if kinds.len() >= Seat::MAX {
        return Err(field.error(format!("a level has at most {} opponents", Seat::MAX - 1)));
    }
    Ok(kinds)
}

fn rule_choices(rules: &Fields) -> Result<RuleChoices, LevelError> {
    let most_cells = Size::MAX_SIDE * Size::MAX_SIDE;
    let twist = |it: &Field| it.text()?.parse::<Twist>().map_err(|error| it.error(error));
    let contact = |it: &Field| it.choice([Contact::Pass, Contact::Solid], |it| it.to_string());
    let choices = RuleChoices {
        length: rules.read("length", |it| it.number(1..=most_cells))?,
        food: rules.read("food", |it| it.number(1..=most_cells))?,
        contact: rules.read("contact", contact)?,
        seconds: rules.read("seconds", |it| it.number(0..=RuleChoices::MAX_SECONDS))?,
        steps: None,
        twists: rules.read("twists", |it| it.list(twist))?.unwrap_or_default(),
    };
    rules.read("twists", |it| choices.check().map_err(|error| it.error(error)))?;
    Ok(choices)
}

fn stars(stars: &Fields, usual: Stars) -> Result<Stars, LevelError> {
    let requirement = |key, usual| {
        let given = stars.table(key, &["seconds", "score", "deaths"])?;
        let requirement = Requirement {
            seconds: given.read("seconds", |it| it.number(1..=u32::MAX))?,
            score: given.read("score", |it| it.number(0..=u32::MAX as usize))?,
            deaths: given.read("deaths", |it| it.number(0..=u16::MAX))?,
        };
        Ok(if stars.get(key).is_some() { requirement } else { usual })
    };
    Ok(Stars {
        one: requirement("one", usual.one)?,
        two: requirement("two", usual.two)?,
        three: requirement("three", usual.three)?,
    })
}
