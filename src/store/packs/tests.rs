//! Packs in real folders.

use std::assert_matches;

use jiff::civil::{Date, date};
use tempfile::TempDir;

use super::*;
use crate::grid::Size;
use crate::level::Level;
use crate::map::Map;
use crate::rules::{Twist, TwistKind};
use crate::store::write_atomically;

const TODAY: Date = date(2027, 1, 8);
const YARD: &str = "name = Yard\n>...\n....\n....\n....";

fn machine(files: &[(&str, &str)]) -> (TempDir, Folders, LevelCatalogue) {
    let root = TempDir::new().unwrap();
    for (name, text) in files {
        write_atomically(&root.path().join(name), text.as_bytes()).unwrap();
    }
    let folders = Folders::under(root.path());
    let catalogue = LevelCatalogue::new(Some(&folders));
    (root, folders, catalogue)
}

fn ids(pack: &Pack) -> Vec<&str> {
    pack.entries.iter().map(|entry| entry.key.id.as_str()).collect()
}

#[test]
fn a_folder_is_played_in_natural_order_and_a_mistake_spoils_one_level() {
    let (root, _, catalogue) = machine(&[
        ("p/level10.toml", "map = 'yard'"),
        ("p/Level2.TOML", "name = 'Two'\nmap = '8x8'\nlook = 'moon'"),
        ("p/level1.toml.txt", "map = 'Orchard'"),
        ("p/level3.gnl", include_str!("../../../tests/fixtures/maps/warps.gnl")),
        ("p/level4.map", "..\n.?"),
        ("p/yard.map", YARD),
        ("p/notes.txt", ""),
        ("p/.hidden.toml", ""),
    ]);
    let pack = catalogue.open(&root.path().join("p")).unwrap();
    assert_eq!(ids(&pack), ["level1", "Level2", "level3", "level4", "level10"]);
    let error = |index: usize| {
        pack.entries[index].summary.as_ref().unwrap_err().clone().without_folder().to_string()
    };
    assert!(error(1).starts_with("Level2.TOML:3: `look` has `moon`"), "{}", error(1));
    assert!(error(3).starts_with("level4.map:2: unknown character"), "{}", error(3));
    let level = |index: usize| catalogue.read(&pack.entries[index]).unwrap();
    assert_eq!((level(0).map.name(), level(4).map.name()), ("Orchard", "Yard"));
    assert_eq!(level(2).rules.twists.get(TwistKind::LIVES).map(Twist::number), Some(3));
    assert_eq!(pack.playable_after(0), Some(2));
}

#[test]
fn a_level_cannot_name_a_map_outside_its_folder() {
    let (root, _, catalogue) = machine(&[("yard.map", YARD), ("p/maps/yard.map", YARD)]);
    let outside = root.path().join("yard.map");
    for (name, is_found) in
        [("../yard.map", false), (outside.to_str().unwrap(), false), ("maps/yard", true)]
    {
        let file = root.path().join("p/one.toml");
        fs::write(&file, format!("map = '{name}'")).unwrap();
        assert_eq!(catalogue.read_file(&file).level.is_ok(), is_found, "{name}");
    }
}

#[test]
fn a_pack_has_from_one_level_to_a_thousand() {
    let (root, _, catalogue) = machine(&[("p/notes.txt", "")]);
    let folder = root.path().join("p");
    assert_matches!(catalogue.open(&folder), Err(PackError::Empty(_)));
    (0..MAX_LEVELS).for_each(|n| fs::write(folder.join(format!("{n}.map")), YARD).unwrap());
    let pack = catalogue.open(&folder).unwrap();
    assert_eq!((pack.entries.len(), catalogue.reopen(&pack).is_none()), (MAX_LEVELS, true));
    fs::write(folder.join("more.toml"), "map = '8x8'").unwrap();
    assert_matches!(catalogue.open(&folder), Err(PackError::TooMany(_)));
}

#[test]
fn a_level_is_found_by_id_date_path_or_name() {
    let (root, _, catalogue) = machine(&[
        ("levels/mine.toml", "map = '8x8'"),
        ("levels/set/a.map", YARD),
        ("levels/set/b.map", YARD),
        ("other/b.toml", "map = '8x8'"),
    ]);
    let found = |wanted: &str| match catalogue.locate(wanted, TODAY) {
        Ok(Wanted::Level(Place::InPack(pack, index))) => format!("{} {index}", pack.name),
        Ok(Wanted::Level(Place::Day(day))) => day.to_string(),
        Ok(Wanted::Pack(pack)) => pack.id.clone(),
        Err(error) => error.to_string(),
    };
    let path = |name| root.path().join(name).display().to_string();
    for (wanted, expected) in [
        ("Desert 2", "Campaign 9"),
        ("DAILY", "2027-01-08"),
        ("2027-3-14", "2027-03-14"),
        ("2027-02-30", "there is no day"),
        ("14-03-27", "there is no day"),
        ("mine", "My levels 0"),
        ("set", "levels/set"),
        ("set/b", "set 1"),
        (&path("levels/set/b.map"), "set 1"),
        (&path("other/b.toml"), "b.toml 0"),
        ("meadow-9", "there is no level `meadow-9`"),
        ("", "there is no level"),
    ] {
        assert!(found(wanted).starts_with(expected), "{wanted}: {}", found(wanted));
    }
    let listed = catalogue.list(&[root.path().join("other"), root.path().join("gone")]);
    let listed: Vec<_> =
        listed.iter().map(|pack| (pack.name.as_str(), pack.is_elsewhere)).collect();
    assert_eq!(listed, [("My levels", false), ("set", false), ("other", true)]);
}

#[test]
fn a_saved_level_replaces_only_its_own_unchanged_file() {
    let (_root, folders, catalogue) = machine(&[("levels/yard.toml", "someone's")]);
    let level = Level::from_map(Map::parse(YARD).unwrap()).unwrap();
    let save = |earlier| SavedLevel::save(&folders, &level, earlier).unwrap();
    let first = save(None);
    assert_eq!(
        (files::name_of(&first.file), &save(Some(&first)).file),
        ("yard-2.toml".into(), &first.file)
    );
    assert_eq!(catalogue.read_file(&first.file).level.as_ref(), Ok(&level));
    fs::write(&first.file, "edited").unwrap();
    assert_eq!(files::name_of(&save(Some(&first)).file), "yard-3.toml");
}

#[test]
fn the_largest_map_is_saved_beside_its_level() {
    let (_root, folders, catalogue) = machine(&[]);
    let level = Level::from_map(Map::empty(Size::new(256, 256).unwrap())).unwrap();
    SavedLevel::save(&folders, &level, None).unwrap();
    let pack = catalogue.open(&folders.levels()).unwrap();
    assert_eq!((ids(&pack), catalogue.read(&pack.entries[0])), (vec!["256x256"], Ok(level)));
}
