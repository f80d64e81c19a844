//! What a set of rules is called.

use super::{counted, listed};
use crate::app::text::capitalised;
use crate::clock::minutes;
use crate::games::Game;
use crate::replay::HUMAN;
use crate::rules::{Contact, Rules, Twist, TwistKind};

/// More twists than this are too many for a title.
const MOST_IN_TITLE: usize = 3;

/// What a round was played under.
pub struct Played<'a> {
    pub map_name: &'a str,
    pub rules: Rules,
    pub step_ms: u32,
    /// A name for each seat, as in a replay.
    pub players: &'a [String],
}

impl Played<'_> {
    /// Such as "Duel on Courtyard".
    pub fn title(&self) -> String {
        let twists = self.rules.twists;
        let name = match (self.game(), twists.get(TwistKind::GOAL)) {
            (Some(game), Some(goal)) => format!("{} to {}", game.title, goal.number()),
            (Some(game), None) => game.title.clone(),
            (None, _) if self.is_named_by_twists() => {
                capitalised(&listed(&Vec::from_iter(twists.map(twist_name))))
            }
            (None, _) => "Custom rules".into(),
        };
        format!("{name} on {}", self.map_name)
    }

    /// Such as "5:00 on the clock".
    pub fn clock(&self) -> String {
        let Some(steps) = self.rules.clock else { return "No clock".into() };
        let seconds = Rules::duration(steps, self.step_ms).as_secs();
        // A clock that was set in seconds is rounded up to a whole step.
        if seconds.saturating_mul(1000).div_ceil(self.step_ms.max(1).into()) == steps {
            format!("{} on the clock", minutes(seconds))
        } else {
            format!("{steps} steps on the clock")
        }
    }

    /// The rules that neither the title nor the clock tells.
    pub fn custom_rules(&self) -> Vec<String> {
        if self.game().is_some() {
            return Vec::new();
        }
        let (rules, seats) = (self.rules, self.players.len());
        let (usual, mut parts) = (Game::usual_rules(seats), Vec::new());
        if !self.is_named_by_twists() {
            parts.extend(rules.twists.map(twist_name));
        }
        if rules.food != usual.food {
            parts.push(counted(rules.food, "apple"));
        }
        if rules.length != usual.length {
            parts.push(format!("start length {}", rules.length));
        }
        if seats > 1 && rules.contact != usual.contact {
            parts.push(match rules.contact {
                Contact::Pass => "snakes pass through each other".into(),
                Contact::Solid => "solid snakes".into(),
            });
        }
        parts
    }

    fn game(&self) -> Option<&'static Game> {
        let has_human = self.players.iter().any(|player| player == HUMAN);
        Game::of(self.rules, self.players.len(), self.step_ms, has_human)
    }

    fn is_named_by_twists(&self) -> bool {
        (1..=MOST_IN_TITLE).contains(&self.rules.twists.count())
    }
}

fn twist_name(twist: Twist) -> String {
    match (twist.kind(), twist.number()) {
        (TwistKind::LIVES, 1) => "1 life".into(),
        (TwistKind::LIVES, lives) => format!("{lives} lives"),
        (kind, number) if kind.number().is_some() => format!("{} of {number}", kind.name()),
        (kind, _) => kind.name().into(),
    }
}
