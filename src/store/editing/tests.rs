//! Which file a save goes to, and which it leaves alone.

use std::fs;

use tempfile::TempDir;

use super::*;
use crate::grid::Cell;
use crate::map::Tile;

const YARD: &str = "; my notes\nname = Big Yard\n\n....\n....\n";

/// A player's maps folder.
struct Maps {
    _root: TempDir,
    folders: Folders,
}

impl Maps {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let root = TempDir::new().unwrap();
        let folders = Folders::under(root.path());
        fs::create_dir(folders.maps()).unwrap();
        files.iter().for_each(|(name, bytes)| fs::write(folders.map(name), bytes).unwrap());
        Self { _root: root, folders }
    }

    /// Opens a file, and draws a wall in its first cell.
    fn edit(&self, file: &str) -> (EditedMap, Sketch) {
        let (edited, mut sketch) = EditedMap::open(&self.folders, file).unwrap();
        sketch.tiles[Cell::from_index(0)] = Tile::Wall;
        (edited, sketch)
    }

    fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.folders.maps()).unwrap().flatten();
        let mut names: Vec<_> = entries.flat_map(|it| it.file_name().into_string()).collect();
        names.sort();
        names
    }

    fn text(&self, file: &str) -> String {
        fs::read_to_string(self.folders.map(file)).unwrap()
    }
}

fn named(name: &str) -> Sketch {
    Sketch { name: name.into(), ..Sketch::read(b"#...", Format::Coil, "").unwrap() }
}

#[track_caller]
fn clash(result: Result<SavedMap, SaveError>) -> Clash {
    let Err(SaveError::Clash(clash)) = result else { panic!("{result:?}") };
    clash
}

#[test]
fn a_map_is_saved_to_the_file_that_was_opened_even_under_a_new_name() {
    let maps = Maps::with(&[("level1.map", YARD.as_bytes())]);
    let (mut edited, sketch) = maps.edit("level1.map");
    edited.save(&sketch, &SaveChoice::Save).unwrap();
    assert_eq!(maps.text("level1.map"), "; my notes\nname = Big Yard\n\n#...\n....\n");
    edited.save(&Sketch { name: "Huge Yard".into(), ..sketch }, &SaveChoice::Save).unwrap();
    assert_eq!(maps.text("level1.map"), "; my notes\nname = Huge Yard\n\n#...\n....\n");
    assert_eq!(maps.files(), ["level1.map"]);
}

#[test]
fn a_file_that_is_named_after_its_map_follows_it_and_a_copy_makes_two() {
    let maps = Maps::with(&[]);
    let mut edited = EditedMap::new(&maps.folders);
    edited.save(&named("One"), &SaveChoice::Save).unwrap();
    let saved = edited.save(&named("Two"), &SaveChoice::Save).unwrap();
    assert_eq!(
        (saved.renamed_from, maps.files()),
        (Some("one.map".into()), vec!["two.map".into()])
    );
    assert_eq!(edited.save(&named("Two"), &SaveChoice::Copy).unwrap().map_name, "Two 2");
    edited.save(&named("Three"), &SaveChoice::Copy).unwrap();
    assert_eq!(maps.files(), ["three.map", "two-2.map", "two.map"]);
}

#[test]
fn a_new_map_hides_no_other() {
    let maps = Maps::with(&[("Cave.nsnake", b"start\n#@\nend")]);
    let long = "蛇".repeat(200);
    for (name, file) in [("Classic", "classic-2.map"), ("cave", "cave-2.map")] {
        let saved = EditedMap::new(&maps.folders).save(&named(name), &SaveChoice::Save).unwrap();
        assert_eq!((&*saved.file_name, saved.map_name), (file, format!("{name} 2")));
    }
    for _ in 0..3 {
        EditedMap::new(&maps.folders).save(&named(&long), &SaveChoice::Copy).unwrap();
    }
    assert_eq!(maps.files().len(), 6);
}

#[test]
fn another_maps_file_is_replaced_only_once_the_player_agrees() {
    let maps = Maps::with(&[("yard.map", YARD.as_bytes())]);
    let save = |choice| EditedMap::new(&maps.folders).save(&named("Yard"), &choice);
    let taken = clash(save(SaveChoice::Save));
    assert_eq!(save(SaveChoice::KeepBoth(taken.clone())).unwrap().file_name, "yard-2.map");
    assert_eq!(maps.text("yard.map"), YARD);
    save(SaveChoice::Replace(taken)).unwrap();
    assert_eq!(maps.text("yard.map"), named("Yard").to_string());
}

#[test]
fn an_edit_by_hand_is_replaced_only_once_the_player_agrees() {
    let by_hand = format!("; by hand\n{YARD}");
    for replaces in [false, true] {
        let maps = Maps::with(&[("level1.map", YARD.as_bytes())]);
        let (mut edited, sketch) = maps.edit("level1.map");
        fs::write(maps.folders.map("level1.map"), &by_hand).unwrap();
        let changed = clash(edited.save(&sketch, &SaveChoice::Save));
        let answer = if replaces { SaveChoice::Replace } else { SaveChoice::KeepBoth };
        let saved = edited.save(&sketch, &answer(changed)).unwrap();
        assert_eq!(maps.text("level1.map") == by_hand, !replaces);
        assert!(maps.text(&saved.file_name).starts_with("; by hand\n"));
        assert!(edited.save(&sketch, &SaveChoice::Save).is_ok(), "it asks only once");
    }
}

#[test]
fn agreeing_to_replace_an_edit_does_not_replace_another_map_too() {
    let maps = Maps::with(&[("big-yard.map", YARD.as_bytes()), ("other.map", b"..")]);
    let (mut edited, _) = maps.edit("big-yard.map");
    fs::write(maps.folders.map("big-yard.map"), "...").unwrap();
    let changed = clash(edited.save(&named("Other"), &SaveChoice::Save));
    let taken = clash(edited.save(&named("Other"), &SaveChoice::Replace(changed)));
    assert_eq!(
        (taken, maps.text("other.map")),
        (Clash::NameTaken("other.map".into()), "..".into())
    );
}

#[test]
fn a_file_that_did_not_decode_cleanly_is_never_rewritten() {
    let bytes = b"; caf\xe9\n....";
    let maps = Maps::with(&[("yard.map", bytes)]);
    let (mut edited, sketch) = maps.edit("yard.map");
    let saved = edited.save(&sketch, &SaveChoice::Save).unwrap();
    assert_eq!((&*saved.file_name, saved.undecodable), ("yard-2.map", Some("yard.map".into())));
    EditedMap::new(&maps.folders).save(&sketch, &SaveChoice::Save).unwrap();
    assert_eq!(fs::read(maps.folders.map("yard.map")).unwrap(), bytes);
}

#[test]
fn a_draft_is_offered_once_its_editor_has_gone_and_saves_to_its_own_file() {
    let maps = Maps::with(&[("level1.map", YARD.as_bytes())]);
    let (mut edited, mut sketch) = maps.edit("level1.map");
    edited.save_draft(&sketch).unwrap();
    sketch.tiles[Cell::from_index(1)] = Tile::Entrance(crate::map::PortalId::all().next().unwrap());
    edited.save_draft(&sketch).unwrap();
    assert_eq!(maps.files(), ["level1.map", "unsaved-1-big-yard.map"]);
    assert!(EditedMap::recover(&maps.folders).is_none(), "its editor is still open");

    drop(edited);
    let (mut edited, found) =
        crate::store::tests::once_unlocked(|| EditedMap::recover(&maps.folders));
    assert_eq!(found, sketch);
    edited.save(&found, &SaveChoice::Save).unwrap();
    assert_eq!(maps.text("level1.map"), "; my notes\nname = Big Yard\n\n#A..\n....\n");
    assert_eq!(maps.files(), ["level1.map"]);
    assert_eq!(fs::read_dir(maps.folders.recovery()).unwrap().count(), 0);
}

#[test]
fn a_draft_that_was_changed_by_hand_is_neither_replaced_nor_deleted() {
    let maps = Maps::with(&[]);
    let mut edited = EditedMap::new(&maps.folders);
    edited.save_draft(&named("A")).unwrap();
    fs::write(maps.folders.map("unsaved-1-a.map"), "mine").unwrap();
    edited.save_draft(&named("A")).unwrap();
    edited.discard_draft();
    assert_eq!((maps.files().len(), maps.text("unsaved-1-a.map")), (1, "mine".into()));
}

#[test]
fn the_recovery_file_of_format_1_is_read() {
    let maps = Maps::with(&[("level1.map", YARD.as_bytes()), ("unsaved-1-big-yard.map", b"##..")]);
    let stored = include_bytes!("../../../tests/fixtures/drawing-1.json");
    crate::store::write_atomically(&maps.folders.recovery().join("drawing-1.json"), stored)
        .unwrap();
    let (mut edited, sketch) = EditedMap::recover(&maps.folders).unwrap();
    edited.save(&sketch, &SaveChoice::Save).unwrap();
    assert_eq!(maps.text("level1.map"), "; my notes\nname = Big Yard\n\n##..\n");
}
