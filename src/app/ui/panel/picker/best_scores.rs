//! Each listed map's best score, looked up once, since that takes a hash of the whole board.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::app::records::HighScores;
use crate::app::settings::{Occupant, Settings};
use crate::app::ui::widgets;
use crate::map::Map;
use crate::rules::RuleChoices;
use crate::store::catalogue::Entry;
use crate::store::{BoardBest, ScoreKey};

#[derive(Resource, Default)]
pub struct Cache {
    /// The choices that decide which table is the current mode's.
    choices: Option<(RuleChoices, Vec<Occupant>, u32)>,
    /// Each line, with the map that it is for. A file that is read again gives another map.
    lines: HashMap<Entry, (Weak<Map>, Option<BestLine>)>,
}

#[derive(Clone)]
pub struct BestLine {
    pub text: String,
    pub is_for_these_rules: bool,
}

#[derive(SystemParam)]
pub struct BestScores<'w> {
    cache: ResMut<'w, Cache>,
    scores: Res<'w, HighScores>,
    settings: Res<'w, Settings>,
}

impl BestScores<'_> {
    pub fn forget_outdated(&mut self) {
        let setup = self.settings.setup();
        let choices = Some((setup.rules.clone(), setup.seats.clone(), self.settings.step_ms));
        if self.scores.is_changed() || self.cache.choices != choices {
            *self.cache = Cache { choices, lines: HashMap::new() };
        }
    }

    pub fn line(&mut self, entry: &Entry, map: &Arc<Map>) -> Option<BestLine> {
        if let Some((known, line)) = self.cache.lines.get(entry)
            && known.as_ptr() == Arc::as_ptr(map)
        {
            return line.clone();
        }
        let line = self.look_up(map);
        self.cache.lines.insert(entry.clone(), (Arc::downgrade(map), line.clone()));
        line
    }

    fn look_up(&self, map: &Map) -> Option<BestLine> {
        let (setup, step_ms) = (self.settings.setup(), self.settings.step_ms);
        let seats = setup.seats.iter().take(map.floor());
        let players: Vec<String> = seats.map(|occupant| occupant.name().into()).collect();
        let key = ScoreKey::new(map, setup.rules(map, players.len(), step_ms), step_ms, &players);
        let best = BoardBest::find(&self.scores, &key)?;
        let text = match best {
            BoardBest::TheseRules(score) => {
                format!("Best, these rules: {}", widgets::achievement(score, &key))
            }
            BoardBest::OtherRules(points) => format!("Best, other rules: {points}"),
        };
        Some(BestLine { text, is_for_these_rules: matches!(best, BoardBest::TheseRules(_)) })
    }
}
