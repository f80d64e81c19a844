//! Writes a level's file.

use std::fmt;

use toml_edit::{Array, InlineTable, Value};

use crate::level::{Level, Requirement};
use crate::rules::RuleChoices;

/// The level's file with its map drawn in it, which [`Level::parse`] reads back as the same level.
impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text_with_map(&self.map.to_string()))
    }
}

impl Level {
    /// The level's file, where `map` is a map's text or its name.
    pub(crate) fn text_with_map(&self, map: &str) -> String {
        let Self { rules, stars, .. } = self;
        let seconds = rules.clock.map(|steps| self.duration(steps).as_secs());
        let seconds = seconds.map(|it| it.clamp(1, RuleChoices::MAX_SECONDS.into()));
        let opponents = Array::from_iter(self.opponents.iter().map(|kind| kind.name()));
        let twists = Array::from_iter(rules.twists.map(|twist| twist.to_string()));
        let top = [
            ("name", Some(self.name.as_str().into())),
            ("hint", Some(self.hint.as_str().into())),
            ("look", self.look.map(|look| look.name().into())),
            ("opponents", Some(opponents.into())),
            ("step_ms", Some(number(self.step_ms))),
            ("seed", self.seed.map(number)),
            ("show_seed", self.show_seed.map(number)),
            ("map", Some(map.into())),
        ];
        let rules = [
            ("length", Some(number(rules.length))),
            ("food", Some(number(rules.food))),
            ("contact", Some(rules.contact.to_string().into())),
            ("seconds", seconds.map(number)),
            ("twists", Some(twists.into())),
        ];
        let stars = [
            ("one", stars.one.describe().map(|_| requirement(stars.one))),
            ("two", Some(requirement(stars.two))),
            ("three", Some(requirement(stars.three))),
        ];
        format!("{}\n[rules]\n{}\n[stars]\n{}", lines(top), lines(rules), lines(stars))
    }
}

fn lines<const N: usize>(entries: [(&str, Option<Value>); N]) -> String {
    entries.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}\n", value?))).collect()
}

fn number(value: impl TryInto<i64>) -> Value {
    value.try_into().unwrap_or(i64::MAX).into()
}

fn requirement(Requirement { seconds, score, deaths }: Requirement) -> Value {
    let entries = [
        ("seconds", seconds.map(number)),
        ("score", score.map(number)),
        ("deaths", deaths.map(number)),
    ];
    InlineTable::from_iter(entries.into_iter().filter_map(|(key, it)| Some((key, it?)))).into()
}
