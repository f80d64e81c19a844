//! The campaign's shape. `examples/difficulty` tests how hard it is.

use std::collections::{BTreeSet, HashSet};

use crate::ai::PlayerKind;
use crate::arena::Arena;
use crate::level::campaign::{WORLD_SIZE, files};
use crate::level::{Level, Look};
use crate::rules::TwistKind;

fn levels() -> Vec<(&'static str, Level)> {
    files().iter().map(|&(id, text)| (id, Level::parse(text).unwrap())).collect()
}

/// Its twists and its kinds of portal.
fn ideas(level: &Level) -> BTreeSet<&'static str> {
    let portals = level.map.portals().iter().map(|portal| match portal.exits.len() {
        0 => "two-way portal",
        1 => "one-way portal",
        _ => "portal with several exits",
    });
    level.rules.twists.map(|twist| twist.kind().name()).chain(portals).collect()
}

#[test]
fn every_file_is_a_level_with_a_name_a_hint_and_a_map_of_its_own() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/levels"));
    assert_eq!((folder.unwrap().count(), files().len()), (40, 40));
    let (mut names, mut hints, mut maps) = (HashSet::new(), HashSet::new(), HashSet::new());
    for (id, level) in levels() {
        assert!(id.starts_with(level.look.map_or("none", Look::name)), "{id}");
        assert!(names.insert(level.name.clone()) && hints.insert(level.hint.clone()), "{id}");
        assert!(maps.insert(level.map.sketch().tiles.clone()), "{id}");
        assert!((1..=80).contains(&level.hint.chars().count()), "{id}");
        assert!(
            level.stars.two.describe().is_some() && level.stars.three != level.stars.two,
            "{id}"
        );
        assert_eq!((level.map.trap(), level.map.barren()), (None, Vec::new()), "{id}");
        assert_eq!(level.map.starts().len(), level.seats(), "{id}");
    }
}

#[test]
fn each_twist_and_each_kind_of_portal_arrives_alone() {
    let (mut known, staples) = (BTreeSet::new(), BTreeSet::from(["goal", "lives"]));
    for (id, level) in levels() {
        let ideas = ideas(&level);
        let new = &ideas - &known;
        assert!(new.is_empty() || new.len() == 1 && (&ideas - &staples).is_subset(&new), "{id}");
        known.extend(new);
    }
    assert_eq!(known.len(), TwistKind::COUNT + 3);
}

/// If a computer player changes, `coil arena --level ID --games 1 --seed N` finds a new seed.
#[test]
fn show_me_earns_three_stars_on_every_level() {
    let falls_short = |(_, level): &(_, Level)| {
        let arena = Arena::for_level(level, level.demonstrator(), level.show_seed.unwrap());
        level.finish(&arena.unwrap().play(0)).is_none_or(|finish| finish.stars < 3)
    };
    assert_eq!(Vec::from_iter(levels().into_iter().filter(falls_short).map(|(id, _)| id)), [""; 0]);
}

#[test]
fn every_world_ends_in_a_contest_and_the_last_is_against_rival() {
    let levels = levels();
    for (id, level) in levels.iter().skip(WORLD_SIZE - 1).step_by(WORLD_SIZE) {
        assert!(level.seats() > 1, "{id}");
    }
    assert!(levels[39].1.opponents.contains(&PlayerKind::Rival));
}
