//! Reading and writing each format, from clean files to damaged ones.

mod layout;
mod pasted;
mod prose;
mod rewrite;

use proptest::prelude::*;

use super::*;
use crate::grid::Size;
use crate::map::samples::{maps, rows, seeded};
use crate::map::{Edges, Tile};

const CROSSING: &str = include_str!("../../../../tests/fixtures/maps/crossing.map");
const WARPS: &str = include_str!("../../../../tests/fixtures/maps/warps.gnl");
const YARD: &str = include_str!("../../../../tests/fixtures/maps/yard.nsnake");
const SAMPLES: [(&str, Format); 3] =
    [(CROSSING, Format::Coil), (WARPS, Format::Nibbles), (YARD, Format::NSnake)];

fn read(text: &str, format: Format) -> Result<Map, ReadError> {
    Map::read(text.as_bytes(), format, "file")
}

fn grid(text: &str, format: Format) -> String {
    rows(read(text, format).unwrap().sketch())
}

#[track_caller]
fn assert_refused(text: &str, format: Format, expected: &str) {
    let error = read(text, format).unwrap_err().to_string();
    assert!(error.starts_with(expected), "{error}");
}

#[test]
fn the_canonical_text_has_settings_then_a_blank_line_then_the_grid() {
    let map = read("; note\n#> A\nEDGES: Solid\nAuthor:Me\n#a.<", Format::Coil).unwrap();
    assert_eq!(map.to_string(), "name = file\nauthor = Me\nedges = solid\n\n#>.A\n#a.<\n");
    assert_eq!(
        Map::parse("name =\n.").unwrap().to_string(),
        "name = Untitled\nedges = wrap\n\n.\n"
    );
}

#[test]
fn every_format_reads_the_same_however_it_was_saved() {
    for (text, format) in SAMPLES {
        let marked = format!("\u{feff}{text}");
        let saved: [Vec<u8>; 8] = [
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            text.replace('\n', " \t\n\n\u{3000}\t ").into(),
            text.trim_end().into(),
            format!("; a remark\n{marked}").into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.into(),
        ];
        for bytes in saved {
            assert_eq!(Map::read(&bytes, format, "file"), Ok(read(text, format).unwrap()));
        }
    }
}

#[test]
fn text_in_another_encoding_is_named_as_the_cause() {
    for (text, format) in SAMPLES {
        let unmarked: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(Map::read(&unmarked, format, "").unwrap_err().cause, Cause::NotText);
    }
}

#[test]
fn a_name_in_another_encoding_is_refused_and_a_comment_in_one_does_no_harm() {
    let read = |bytes: &[u8], format| Map::read(bytes, format, "").map(|map| map.name().to_owned());
    let refused = |column| Err(ReadError { line: 1, column, cause: Cause::NotText });
    assert_eq!(read(b"name = Caf\xe9\n..", Format::Coil), refused(11));
    assert_eq!(read(b"Author=J\xfcrgen\nstart\n#@\nend", Format::NSnake), refused(9));
    assert_eq!(read(b"; caf\xe9\nname = Yard\n..", Format::Coil), Ok("Yard".into()));
    // Coil 0.1.0 wrote such names into the maps and replays that it stored.
    assert_eq!(read("name = Caf\u{fffd}\n..".as_bytes(), Format::Coil), Ok("Caf\u{fffd}".into()));
}

#[test]
fn notepads_extension_is_seen_through() {
    assert_eq!(Format::split("yard.map.txt"), ("yard", Some(Format::Coil)));
    assert_eq!(Format::split("a.b.GNL.TXT"), ("a.b", Some(Format::Nibbles)));
    assert_eq!(Format::split("notes.old.txt"), ("notes.old", None));
}

#[test]
fn an_unfinished_map_reads_as_a_sketch() {
    let read = |text: &str| Sketch::read(text.as_bytes(), Format::Coil, "file").map(|it| rows(&it));
    assert_eq!(read("A.\n.b"), Ok("A. .b".into()));
    assert_eq!(read("Abcd\n...."), Ok("Abcd ....".into()));
    assert_eq!(read("##"), Ok("##".into()));
    assert!(read("A?").is_err());
}

#[test]
fn extensions_take_any_case() {
    let formats =
        ["a.MAP", "a.Gnl", "b/a.nsnake", "a.txt", "map"].map(|it| Format::of(it.as_ref()));
    let expected = [Some(Format::Coil), Some(Format::Nibbles), Some(Format::NSnake), None, None];
    assert_eq!(formats, expected);
}

#[test]
fn names_keep_every_script_and_lose_what_steers_a_terminal() {
    let name = |name| Map::parse(&format!("name = {name}\n.")).unwrap().name().to_string();
    for kept in ["蛇の庭", "می\u{200c}خواهم", "a = b: c ; d", "\"#1\""] {
        assert_eq!(name(kept), kept);
    }
    assert_eq!(name("a\u{1b}[2Jb\u{9b}c\u{202e}d\u{7}"), "a [2Jb c d");
    assert_eq!(name(&"x".repeat(1000)).len(), 200);
}

#[test]
fn errors_give_line_column_and_cause() {
    for (text, expected) in [
        ("...\n  .?.", "2:4: unknown character `?`"),
        ("...\r\n\r\n.V.", "3:2: unknown character `V`"),
        ("...\n#=#", "2:2: unknown character `=`"),
        (".\t.", "1:2: unknown character `\\t`"),
        (".\u{1b}.", "1:2: unknown character `\\u{1b}`"),
        ("\n speed = 3\n..", "2:2: unknown key `speed`"),
        ("edges =  open\n..", "1:10: `edges` is `wrap` or `solid`, not `open`"),
        ("edges=wrap\n..\nedges=solid", "3:1: `edges` is set twice"),
        ("...\n..", "2:3: this row's width is 2, but line 1 has width 3"),
        ("....\n...\n...", "1:4: this row's width is 4, but line 2 has width 3"),
        ("; c\n...\n .B.", "3:3: portal B has no partner"),
        ("BBB.", "1:1: portal B has no partner"),
        ("OOO\nO.O\nOOO", "1:1: walls are `#` and floor is `.`, but 8 cells are drawn with `O`"),
        ("#ooo\n#oo>", "1:2: walls are `#` and floor is `.`, but 5 cells are drawn with `o`"),
        ("..b", "1:3: exit `b` has no entrance `B`"),
        ("name = x", "1:1: the file has no grid"),
        ("", "1:1: the file has no grid"),
        ("\n#AA", "2:1: the map has no floor"),
    ] {
        assert_refused(text, Format::Coil, expected);
    }
}

#[test]
fn the_limits_are_exact() {
    let text = |width: usize, height: usize| format!("{}\n", ".".repeat(width)).repeat(height);
    assert_eq!(Map::parse(&text(256, 256)).unwrap().size(), Size::new(256, 256).unwrap());
    assert_refused(&text(257, 1), Format::Coil, "1:257: the map is too wide");
    assert_refused(&text(1, 257), Format::Coil, "257:1: the map is too tall");
    let padded = |bytes: usize| Map::parse(&format!(".{}", " ".repeat(bytes - 1)));
    assert!(padded(MAX_FILE_BYTES).is_ok());
    assert_eq!(padded(MAX_FILE_BYTES + 1).unwrap_err().cause, Cause::FileTooLarge);
}

#[test]
fn nibbles_warps_become_portals_of_one_cell() {
    let map = read(WARPS, Format::Nibbles).unwrap();
    assert_eq!((map.name(), map.edges()), ("file", Edges::Wrap));
    let expected =
        "####..#### #>......v# #........# #.A....I.# .....i.... #........# #^..A...<# ####..####";
    assert_eq!(rows(map.sketch()), expected);
}

#[test]
fn older_nibbles_levels_are_all_letters() {
    assert_eq!(grid("bcdefghijkl\namanaoapaaa", Format::Nibbles), "########### .^.<.v.>...");
    assert_refused("..\n.#", Format::Nibbles, "2:2: unknown character `#`");
}

#[test]
fn a_nibbles_exit_with_no_warp_is_floor() {
    assert_eq!(grid("▶.r", Format::Nibbles), ">..");
}

#[test]
fn a_random_warp_gets_exits_all_over_the_floor_in_play() {
    // The last seven columns are a sealed room.
    let plain = format!("{}┃.....┃\n", ".".repeat(23));
    for warps in ["Q.", "QQ", "W.", "B."] {
        let text = format!("▶.{warps}{}{}", &plain[4..], plain.repeat(20));
        let map = read(&text, Format::Nibbles).unwrap();
        let [portal] = map.portals() else { panic!("{map}") };
        let exits: Vec<_> = portal.exits.iter().map(|&exit| map.size().xy(exit)).collect();
        let parts: Vec<_> = exits.iter().map(|(x, y)| 3 * (y / 7) + x / 10).collect();
        assert_eq!(portal.entrances.len(), warps.trim_matches('.').len());
        assert!((0..9).all(|part| parts.contains(&part)), "{map}");
        assert!(exits.iter().all(|&(x, _)| x < 23), "{map}");
    }
}

#[test]
fn an_nsnake_level_keeps_its_name_and_has_solid_edges() {
    let expected = "name = Back Yard\nauthor = Coil\nedges = solid\n\n\
                    ########\n#......#\n#.>..#.#\n#......#\n########\n";
    assert_eq!(read(YARD, Format::NSnake).unwrap().to_string(), expected);
}

#[test]
fn an_nsnake_level_with_no_start_gets_one_unless_a_wall_is_there() {
    assert_eq!(grid("START\n###\n#x#\nEnd", Format::NSnake), "### #>#");
    assert_eq!(grid("start\n###\n##.\nend", Format::NSnake), "### ##.");
    assert_eq!(grid("start\n#..\nend", Format::NSnake), "#..");
}

#[test]
fn an_nsnake_level_needs_both_markers() {
    assert_refused("name=x\n#.#", Format::NSnake, "1:1: there is no line `start`");
    assert_refused("\nstart\n#.#", Format::NSnake, "2:1: there is no line `end`");
    assert_refused("start\nend", Format::NSnake, "1:1: the file has no grid");
}

/// A reader gives an error that is safe to print, or a map that can be written and played.
fn survives(bytes: &[u8]) -> Result<(), TestCaseError> {
    for format in Format::ALL {
        match Map::read(bytes, format, "file") {
            Ok(map) => {
                prop_assert!(map.starts_for(1).is_some() && map.barren().len() <= map.floor());
                prop_assert_eq!(Map::parse(&map.to_string()), Ok(map));
            }
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_written_map_reads_back_the_same(
        map in maps(9),
        name in prop::collection::vec(any::<char>(), 0..220),
        author in "[ ;=:#a\n\r\u{85}\u{feff}\u{2028}]{0,6}",
    ) {
        let mut sketch = map.sketch().clone();
        (sketch.name, sketch.author) = (name.into_iter().collect(), author);
        let (text, map) = (sketch.to_string(), Map::new(sketch).unwrap());
        prop_assert_eq!(&map.to_string(), &text);
        prop_assert_eq!(Map::parse(&text), Ok(map));
    }

    #[test]
    fn no_bytes_make_a_reader_panic(bytes in prop::collection::vec(any::<u8>(), 0..60)) {
        survives(&bytes)?;
    }

    #[test]
    fn no_damage_to_a_sound_file_makes_a_reader_panic(
        sample in prop::sample::select(&SAMPLES),
        changes in prop::collection::vec((any::<prop::sample::Index>(), any::<char>()), 1..4),
    ) {
        let mut text: Vec<char> = sample.0.chars().collect();
        for (place, character) in changes {
            *place.get_mut(&mut text) = character;
        }
        survives(String::from_iter(text).as_bytes())?;
    }

    #[test]
    fn any_grid_of_nibbles_warps_loads(text in "\\.[.┃QRrSsZ▶]{3}(\n[.┃QRrSsZ▶]{4}){0,4}") {
        let map = read(&text, Format::Nibbles).unwrap();
        let walls = map.size().cells().filter(|&cell| map.tile(cell) == Tile::Wall);
        prop_assert_eq!(walls.count(), text.matches('┃').count());
        survives(text.as_bytes())?;
    }
}
