//! Listing, finding and naming maps.

use tempfile::TempDir;

use super::*;
use crate::grid::Size;
use crate::map::{Cause, MAX_FILE_BYTES};

/// A catalogue whose two folders hold these files, each a map named after its path.
fn with_files(files: &[&str]) -> (TempDir, Catalogue) {
    let root = tempfile::tempdir().unwrap();
    for name in files {
        let file = root.path().join(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, format!("name = {name}\n..")).unwrap();
    }
    let [player, checkout] = ["player", "checkout"].map(|name| Some(root.path().join(name)));
    (root, Catalogue { player, checkout })
}

fn own_ids(catalogue: &Catalogue) -> Vec<String> {
    catalogue.entries().into_iter().skip(BUILT_IN.len()).map(|entry| entry.id).collect()
}

fn name(catalogue: &Catalogue, wanted: &str) -> String {
    catalogue.load(wanted).unwrap().name().into()
}

#[test]
fn built_in_maps_come_first_then_the_rest_by_name() {
    let (_root, catalogue) = with_files(&["player/c.map", "checkout/B.GNL", "player/a.nsnake"]);
    assert_eq!(catalogue.entries()[0].id, "garden");
    assert_eq!(own_ids(&catalogue), ["a", "B", "c"]);
}

#[test]
fn the_players_map_shadows_the_checkouts_which_shadows_the_built_in_one() {
    let files = ["player/garden.MAP", "checkout/garden.map", "checkout/classic.map"];
    let (_root, catalogue) = with_files(&files);
    let origins: Vec<_> = catalogue.entries().iter().map(|entry| entry.origin).collect();
    assert_eq!(origins[..3], [Origin::Player, Origin::Checkout, Origin::BuiltIn]);
    assert_eq!(origins.len(), BUILT_IN.len());
    let names = ["garden", "classic", "two-rooms"].map(|id| name(&catalogue, id));
    assert_eq!(names, ["player/garden.MAP", "checkout/classic.map", "Two Rooms"]);
}

#[test]
fn every_entry_has_an_id_that_finds_it() {
    let files =
        ["a.gnl", "a.map", "a.gnl.map", "garden.gnl", "8x8.map", "My Map.map", "my-map.map"];
    let files = files.map(|name| format!("player/{name}"));
    let (_root, catalogue) = with_files(&files.each_ref().map(String::as_str));
    let expected = ["8x8.map", "a", "a.gnl", "a.gnl.map", "garden.gnl", "My Map", "my-map"];
    assert_eq!(own_ids(&catalogue), expected);
    for entry in catalogue.entries() {
        assert_eq!(catalogue.locate(&entry.id), Ok(Located::Listed(entry)));
    }
}

#[test]
fn only_visible_map_files_are_listed() {
    let files = ["player/._a.map", "player/a.map~", "player/a.txt", "player/folder.map/a.map"];
    let (_root, catalogue) = with_files(&files);
    assert_eq!(own_ids(&catalogue), [""; 0]);
}

#[test]
fn a_map_that_notepad_saved_is_listed_under_its_own_name() {
    let (_root, catalogue) =
        with_files(&["player/yard.map.txt", "player/a.map", "player/a.map.txt"]);
    assert_eq!(own_ids(&catalogue), ["a", "a.map.txt", "yard"]);
    assert_eq!(name(&catalogue, "yard"), "player/yard.map.txt");
    assert_eq!(decode(Path::new("yard.map.txt"), b"..").unwrap().name(), "yard");
}

#[test]
fn a_broken_map_is_listed_and_its_error_gives_the_place() {
    let (root, catalogue) = with_files(&["player/bad.map", "player/good.map"]);
    let file = root.path().join("player").join("bad.map");
    fs::write(&file, "..\n.?").unwrap();
    assert_eq!(own_ids(&catalogue), ["bad", "good"]);
    let error = catalogue.load("bad").unwrap_err().to_string();
    assert!(error.starts_with(&format!("{}:2:2: unknown character", file.display())), "{error}");
}

#[test]
fn a_name_may_be_typed_loosely_and_an_unknown_one_lists_the_choices() {
    let (_root, catalogue) = with_files(&[]);
    for wanted in ["Two Rooms", "TWO_ROOMS", "two-rooms.map"] {
        assert_eq!(name(&catalogue, wanted), "Two Rooms");
    }
    let error = catalogue.load("gardn\u{1b}").unwrap_err().to_string();
    assert!(error.starts_with("there is no map `gardn `") && error.contains("garden, classic"));
}

#[test]
fn a_size_is_from_4_to_256_each_way() {
    let (_root, catalogue) = with_files(&[]);
    for wanted in ["4x256", "4X256", "4 × 256"] {
        assert_eq!(catalogue.locate(wanted), Ok(Located::Size(Size::new(4, 256).unwrap())));
    }
    for wanted in ["3x9", "9x257", "0x0", "99999999999999999999999x4"] {
        assert_eq!(catalogue.locate(wanted), Err(MapError::Size(wanted.into())));
    }
}

#[test]
fn a_path_is_read_whatever_its_extension() {
    let (root, catalogue) = with_files(&["a.map.txt"]);
    let path = |name| root.path().join(name).to_str().unwrap().to_string();
    assert_eq!(name(&catalogue, &path("a.map.txt")), "a.map.txt");
    for (name, reason) in [("b.map", "there is no such file"), ("", "not a map file")] {
        assert!(catalogue.load(&path(name)).unwrap_err().to_string().ends_with(reason));
    }
    assert_eq!(decode(Path::new("some/Pond.MAP"), b"..").unwrap().name(), "Pond");
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(MAX_FILE_BYTES as u64 + 1).unwrap();
    let Err(MapError::Broken { error, .. }) = read_file(file.path()) else { panic!("not refused") };
    assert_eq!(error.cause, Cause::FileTooLarge);
}

#[test]
fn only_coils_own_source_is_a_checkout() {
    let (root, _) = with_files(&["assets/maps/a.map"]);
    assert_eq!(maps_of_checkout(root.path()), None);
    for (package, is_ours) in [("other", false), ("coil", true)] {
        let manifest = format!("[package]\r\nname = \"{package}\"\r\n");
        fs::write(root.path().join("Cargo.toml"), manifest).unwrap();
        assert_eq!(maps_of_checkout(root.path()).is_some(), is_ours);
    }
}

#[test]
fn any_name_gives_a_safe_file_name() {
    for (name, expected) in [
        ("Two Rooms", "two-rooms.map"),
        ("../../etc/passwd", "etc-passwd.map"),
        ("C:\\a<b>|?*\"\0\n.", "c-a-b.map"),
        (" ... ", "untitled.map"),
        ("NUL", "nul-map.map"),
        ("com1.", "com1-map.map"),
        ("LPT²", "lpt²-map.map"),
        ("comet", "comet.map"),
        ("Éclair 蛇 साँप", "éclair-蛇-साँप.map"),
    ] {
        assert_eq!(file_name_for(name), expected);
    }
    assert_eq!(file_name_for(&"蛇".repeat(200)), format!("{}.map", "蛇".repeat(40)));
}
