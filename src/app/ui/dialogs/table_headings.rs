//! The two lines that head each table of scores. No two tables get the same.

use std::collections::HashMap;

use crate::app::records::wording::{Played, line_up, unusual_seating};
use crate::app::ui::panel::speed::preset_title;
use crate::rules::Seat;
use crate::store::ScoreTable;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Heading {
    /// The game, the map and the players.
    pub title: String,
    /// The clock, the speed, and whatever else sets the table apart.
    pub details: String,
}

/// One for each table, in order.
pub fn headings(tables: &[ScoreTable]) -> Vec<Heading> {
    let mut headings: Vec<_> = tables.iter().map(heading).collect();
    // The tables change places as they are played, and their numbers should not.
    let mut oldest_first: Vec<_> = (0..tables.len()).collect();
    oldest_first.sort_by_cached_key(|&index| {
        let table = &tables[index];
        (table.scores().iter().map(|it| (it.date, &it.replay)).min(), table.key().board())
    });

    let mut versions: HashMap<_, Vec<_>> = HashMap::new();
    for table in oldest_first.iter().map(|&index| &tables[index]) {
        let boards = versions.entry(table.map_name()).or_default();
        if !boards.contains(&table.key().board()) {
            boards.push(table.key().board());
        }
    }
    let mut uses = HashMap::new();
    for index in oldest_first {
        let (table, heading) = (&tables[index], &mut headings[index]);
        let boards = &versions[table.map_name()];
        if boards.len() > 1 {
            let version = 1 + boards.iter().take_while(|&&it| it != table.key().board()).count();
            heading.details += &format!(" · version {version} of the map");
        }
        // Only a file that was edited by hand has differences that the words leave out.
        let uses = uses.entry(heading.clone()).and_modify(|uses| *uses += 1).or_insert(1);
        if *uses > 1 {
            heading.details += &format!(" · table {uses}");
        }
    }
    headings
}

fn heading(table: &ScoreTable) -> Heading {
    let key = table.key();
    let players = &key.players()[..key.players().len().min(Seat::MAX)];
    let played =
        Played { map_name: table.map_name(), rules: key.rules(), step_ms: key.step_ms(), players };
    let mut details = vec![played.clock(), format!("Speed: {}", preset_title(key.step_ms()))];
    details.extend(played.custom_rules().into_iter().chain(unusual_seating(players)));
    Heading {
        title: format!("{}: {}", played.title(), line_up(players)),
        details: details.join(" · "),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn table(board: &str, date: &str, changes: Value) -> ScoreTable {
        let mut rules = json!({
            "length": 6, "food": 3, "contact": "solid", "steps": 693, "step_ms": 130,
            "twists": ["bonus", "feast", "lives=3"], "players": ["human", "rival", "rival", "rival"],
        });
        rules.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        let scores = json!([{"name": "Ann", "score": 1, "date": date, "replay": null}]);
        let table = json!({"map": "Courtyard", "board": board, "rules": rules, "scores": scores});
        serde_json::from_value(table).unwrap()
    }

    #[test]
    fn a_table_is_titled_with_its_game_and_its_players() {
        let [heading] = &headings(&[table("a", "2027-01-01", json!({}))])[..] else { panic!() };
        assert_eq!(heading.title, "Duel on Courtyard: one player against 3 Hard computers");
        assert_eq!(heading.details, "1:30 on the clock · Speed: Normal (130 ms)");
    }

    #[test]
    fn tables_that_differ_in_any_way_have_different_headings() {
        let changes = [
            json!({}),
            json!({"length": 5}),
            json!({"food": 2}),
            json!({"contact": "pass"}),
            json!({"steps": 694}),
            json!({"steps": null}),
            json!({"step_ms": 0}),
            json!({"twists": ["bonus", "feast", "lives=4"]}),
            json!({"players": ["rival", "human", "rival", "rival"]}),
            json!({"players": ["human", "pathfinder", "pathfinder", "pathfinder"]}),
            json!({"players": []}),
            json!({"comeback_steps": 3}),
            json!({"comeback_steps": 4}),
        ];
        let all = headings(&changes.map(|it| table("a", "2027-01-01", it)));
        assert_eq!(std::collections::HashSet::<_>::from_iter(&all).len(), all.len());
        assert_eq!(all.iter().filter(|it| it.details.contains("table 2")).count(), 1);
    }

    #[test]
    fn a_map_that_was_changed_has_its_versions_numbered_by_age() {
        let tables = [table("a", "2027-02-01", json!({})), table("b", "2027-01-01", json!({}))];
        let [newer, older] = &headings(&tables)[..] else { panic!("not two") };
        assert!(older.details.ends_with("version 1 of the map"), "{older:?}");
        assert!(newer.details.ends_with("version 2 of the map"), "{newer:?}");
    }
}
