//! What adding, renaming and deleting do to the folder.

use tempfile::TempDir;

use super::*;

const YARD: &str = "; my notes\r\nname = Yard\r\n\r\n>...\r\n; the end\r\n....\r\n";

struct Folder {
    root: TempDir,
    maps: OwnMaps,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let root = TempDir::new().unwrap();
        let folder = Self { maps: OwnMaps::new(&Folders::under(root.path())), root };
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        write_atomically(&self.maps.folders.map(name), contents.as_ref()).unwrap();
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.maps.folders.map(name)).unwrap()
    }

    fn files(&self) -> Vec<String> {
        let items = fs::read_dir(self.maps.folders.maps()).unwrap().flatten();
        let mut names: Vec<_> = items.flat_map(|it| it.file_name().into_string()).collect();
        names.sort();
        names
    }

    fn copy(&self, wanted: &str) -> PlacedMap {
        let place = self.maps.catalogue.locate(wanted).unwrap();
        self.maps.add_copy(&self.maps.catalogue.read_located(&place).unwrap(), &place).unwrap()
    }
}

#[test]
fn a_rename_changes_the_name_and_the_file_and_nothing_else() {
    let folder = Folder::with(&[("level1.map", YARD)]);
    let placed = folder.maps.rename("level1.map", " Big Field ").unwrap();
    assert_eq!((&*placed.entry.id, &*placed.name), ("big-field", "Big Field"));
    assert_eq!(folder.files(), ["big-field.map"]);
    assert_eq!(folder.text("big-field.map"), YARD.replace("Yard", "Big Field"));

    assert!(!folder.maps.rename("big-field.map", "BIG FIELD").unwrap().is_numbered);
    assert_eq!(folder.text("big-field.map"), YARD.replace("Yard", "BIG FIELD"));
}

#[test]
fn a_map_that_was_named_by_its_file_gets_the_name_as_typed() {
    for name in ["Lawn", "Untitled"] {
        let folder = Folder::with(&[("a.map", "....\n....\n")]);
        let placed = folder.maps.rename("a.map", name).unwrap();
        assert_eq!(folder.maps.catalogue.read(&placed.entry).unwrap().name(), name);
    }
}

#[test]
fn a_rename_neither_replaces_nor_hides_another_map() {
    for (wanted, name) in [("Field", "Field 2"), ("classic", "classic 2"), ("Cave", "Cave 2")] {
        let folder = Folder::with(&[("yard.map", YARD), ("field.map", "?"), ("Cave.gnl", "..")]);
        let placed = folder.maps.rename("yard.map", wanted).unwrap();
        assert_eq!((&*placed.name, placed.is_numbered), (name, true));
        assert_eq!((folder.files().len(), &*folder.text("field.map")), (3, "?"));
        assert_eq!(folder.maps.find("classic"), None);
    }
}

#[test]
fn a_name_is_never_a_path() {
    let long = "é".repeat(300);
    for name in ["../../out", "/tmp/out", "a\\b", "..", ".hidden", "nul", "20x16", "a\nb", &long] {
        let folder = Folder::with(&[("yard.map", YARD)]);
        let renamed = folder.maps.rename("yard.map", name).unwrap();
        let map = folder.maps.catalogue.load(&renamed.entry.id).unwrap();
        assert_eq!((map.name(), map.floor()), (&*map_name(name), 8));
        let added = folder.maps.add(&map, "").unwrap();
        assert_eq!(folder.maps.find(&added.entry.id), Some(added.entry));
        assert_eq!((folder.files().len(), fs::read_dir(&folder.root).unwrap().count()), (2, 1));
    }
}

#[test]
fn a_rename_that_would_lose_something_is_refused() {
    let full = format!(";{}\n..\n..\n", "x".repeat(MAX_FILE_BYTES - 8));
    let folder = Folder::with(&[("yard.map", YARD), ("cave.gnl", "..\n.."), ("full.map", &full)]);
    folder.write("old.map", b"; caf\xe9\n....\n");
    let before = folder.files();
    for (file, name, cause) in [
        ("yard.map", " \t", "needs a name"),
        ("cave.gnl", "New", "another game's level"),
        ("old.map", "New", "not all UTF-8"),
        ("full.map", "New", "1 MiB"),
        ("gone.map", "New", "no such file"),
    ] {
        let error = folder.maps.rename(file, name).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!((folder.files(), &*folder.text("yard.map")), (before, YARD));
}

#[test]
fn copies_are_numbered_and_keep_their_comments() {
    let folder = Folder::with(&[("yard.map", YARD), ("cave.nsnake", "start\n#  #\n####\nend")]);
    for (wanted, name) in [
        ("yard", "Yard 2"),
        ("yard-2", "Yard 3"),
        ("yard", "Yard 4"),
        ("classic", "Classic 2"),
        ("cave", "cave 2"),
    ] {
        let placed = folder.copy(wanted);
        let [copy, original] =
            [&placed.entry.id, wanted].map(|id| folder.maps.catalogue.load(id).unwrap());
        assert_eq!(*copy.sketch(), Sketch { name: name.into(), ..original.sketch().clone() });
    }
    assert_eq!(folder.text("yard-3.map"), YARD.replace("Yard", "Yard 3"));
    assert_eq!(folder.text("yard.map"), YARD);
}

#[test]
fn a_file_from_elsewhere_is_added_as_it_is_and_stays_where_it_was() {
    let folder = Folder::with(&[]);
    let file = folder.root.path().join("download.txt");
    fs::write(&file, YARD).unwrap();
    assert!(!folder.copy(file.to_str().unwrap()).is_numbered);
    assert_eq!([folder.text("yard.map"), fs::read_to_string(file).unwrap()], [YARD; 2]);
}

#[test]
fn every_spelling_of_an_own_map_finds_it() {
    let folder = Folder::with(&[("big-yard.map", YARD)]);
    let [inside, outside] =
        ["maps/big-yard.map", "big-yard.map"].map(|path| folder.root.path().join(path));
    for wanted in ["big-yard", "Big Yard", "big-yard.map", inside.to_str().unwrap()] {
        assert_eq!(folder.maps.find(wanted).unwrap().file_name, "big-yard.map");
    }
    for wanted in ["garden", "20x16", outside.to_str().unwrap()] {
        assert_eq!(folder.maps.find(wanted), None);
    }
}

#[test]
fn deleted_maps_come_back_whole_and_the_latest_first_even_in_a_later_run() {
    let folder = Folder::with(&[]);
    let texts: Vec<_> = (0..11).map(|number| format!("broken? {number}")).collect();
    for (number, text) in texts.iter().enumerate() {
        folder.write(&format!("{number}.map"), text);
        folder.maps.delete(&format!("{number}.map")).unwrap();
    }
    assert_eq!(folder.maps.own_entries().count(), 0);
    let later = OwnMaps::new(&folder.maps.folders);
    for text in texts.iter().rev() {
        let placed = later.restore(&later.last_deleted().unwrap()).unwrap();
        assert_eq!(folder.text(&placed.entry.file_name), *text);
    }
    assert_eq!((later.last_deleted(), folder.files().len()), (None, texts.len()));
}

#[test]
fn a_map_whose_name_has_been_taken_comes_back_beside_the_new_one() {
    for (file, numbered) in [("yard.map", "yard-2.map"), ("Yard.gnl", "yard-2.gnl")] {
        let folder = Folder::with(&[(file, YARD)]);
        let deleted = folder.maps.delete(file).unwrap();
        folder.write(file, "new");
        let placed = folder.maps.restore(&deleted).unwrap();
        assert_eq!((&*placed.entry.file_name, placed.is_numbered), (numbered, true));
        assert_eq!([folder.text(file), folder.text(numbered)], ["new", YARD]);
    }
}

#[test]
fn a_map_that_stood_in_for_a_built_in_one_does_so_again() {
    let folder = Folder::with(&[("garden.map", YARD)]);
    let name = || folder.maps.catalogue.load("garden").unwrap().name().to_owned();
    let deleted = folder.maps.delete("garden.map").unwrap();
    assert_eq!(name(), "Garden");
    folder.maps.restore(&deleted).unwrap();
    assert_eq!(name(), "Yard");
}

#[test]
fn a_delete_or_an_undo_that_fails_changes_nothing() {
    let folder = Folder::with(&[("yard.map", YARD)]);
    for name in ["gone.map", "..", ""] {
        assert!(folder.maps.delete(name).unwrap_err().to_string().contains("no such file"));
    }
    let deleted = folder.maps.delete("yard.map").unwrap();
    folder.maps.restore(&deleted).unwrap();
    assert!(folder.maps.restore(&deleted).is_err());
    folder.write("deleted", "a file in the way");
    assert!(folder.maps.delete("yard.map").unwrap_err().to_string().contains("Could not delete"));
    assert_eq!(folder.files(), ["deleted", "yard.map"]);
    assert_eq!(folder.text("yard.map"), YARD);
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_its_target_is_never_deleted() {
    let folder = Folder::with(&[("other.map", YARD)]);
    let target = folder.root.path().join("target");
    fs::write(&target, YARD).unwrap();
    std::os::unix::fs::symlink("../target", folder.maps.folders.map("yard.map")).unwrap();
    folder.maps.rename("yard.map", "Field").unwrap();
    let deleted = folder.maps.delete("field.map").unwrap();
    assert_eq!(fs::read_to_string(target).unwrap(), YARD.replace("Yard", "Field"));
    assert_eq!(folder.maps.last_deleted().as_ref(), Some(&deleted));
    assert_eq!(folder.maps.restore(&deleted).unwrap().name, "Field");
    assert!(folder.maps.folders.map("field.map").is_symlink());
}
