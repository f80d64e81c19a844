//! Maps as people paste them from a chat.

use proptest::prelude::*;

use crate::map::{Edges, MAX_FILE_BYTES, Map, PasteError, PastedMap};

const GRID: &str = "######\n#>..A#\n#a...#\n######";
const YARD: &str = "name = Yard\nedges = solid\n\n######\n#>..A#\n#a...#\n######";

fn quoted(text: &str) -> String {
    text.lines().map(|line| format!("> {line}").trim_end().to_owned() + "\n").collect()
}

#[test]
fn the_map_is_found_among_the_chat_and_none_of_the_chat_is_kept() {
    let yard = Map::parse(YARD).unwrap();
    for text in [
        YARD.into(),
        format!("```\n{YARD}\n```"),
        format!("~~~text\n{YARD}\n~~~\n"),
        format!("````\n{YARD}\n````"),
        format!("```{YARD}```"),
        format!("Ann: try this one ```{YARD}``` it is hard"),
        format!("[12:03] Ann: look!\n```ini\n{YARD}\n```\nBob: nice...\nAnn: run ```coil```"),
        format!("name = Yard\nedges = solid\n```\n{GRID}\n```"),
        format!("## Another title\n\n{YARD}\n\nHave fun"),
        format!("\u{feff}\u{200b}{}", YARD.replace("...", "…")),
        quoted(YARD),
        format!("Ann wrote:\n{}", quoted(&format!("```\n{YARD}\n```"))),
    ] {
        for text in [text.replace('\n', "\r\n"), text] {
            let pasted = PastedMap::read(&text).unwrap_or_else(|error| panic!("{text}: {error}"));
            assert_eq!((&pasted.map, pasted.text), (&yard, yard.to_string()), "{text}");
        }
    }
}

#[test]
fn comments_are_kept() {
    let pasted = PastedMap::read(&format!("hello\n```\n; Keep left.\n{YARD}\n```")).unwrap();
    assert_eq!(pasted.text, format!("; Keep left.\n{YARD}\n"));
}

#[test]
fn a_map_with_no_name_takes_its_title_but_not_a_remark_or_a_row() {
    let tiles = |map: &Map| map.sketch().tiles.clone();
    for (text, name) in [
        (format!("# The Yard\n\n{GRID}"), "The Yard"),
        (format!("**The Yard**\r\n```\r\n{GRID}\r\n```"), "The Yard"),
        (format!("Try this one:\n{GRID}"), "Pasted map"),
        (format!("Ann: mine\n```\n{GRID}\n```"), "Pasted map"),
        (quoted(GRID), "Pasted map"),
    ] {
        let map = PastedMap::read(&text).unwrap().map;
        assert_eq!((map.name(), tiles(&map)), (name, tiles(&Map::parse(GRID).unwrap())), "{text}");
    }
    let map = PastedMap::read("#A..a#\n#....#").unwrap().map;
    assert_eq!((map.name(), map.size().height()), ("Pasted map", 2));
}

#[test]
fn a_start_in_the_first_column_is_not_a_quotation_mark() {
    let map = PastedMap::read(">   #\n#   #\n#####").unwrap().map;
    assert_eq!((map.size().to_string(), map.starts().len()), ("5x3".into(), 1));
}

#[test]
fn other_games_levels_are_read_in_their_own_formats() {
    let map = PastedMap::read("start\n####\n#  #\n#  #\n####\nend").unwrap().map;
    assert_eq!((map.edges(), map.floor()), (Edges::Solid, 4));
    assert_eq!(PastedMap::read("┏━━┓\n┃..┃\n┃..┃\n┗━━┛").unwrap().map.floor(), 4);
}

#[test]
fn what_is_no_map_is_refused_with_the_cause() {
    let error = |text: &str| PastedMap::read(text).unwrap_err();
    for text in ["", " \r\n\t"] {
        assert_eq!(error(text), PasteError::Empty);
    }
    for text in ["hello", "...", "https://example.com/a.map", "Dear Ann,\nsee you.\n", "```\n```"] {
        assert_eq!(error(text), PasteError::NoGrid, "{text}");
    }
    assert_eq!(error(&".".repeat(MAX_FILE_BYTES + 1)), PasteError::TooLarge);
    assert_eq!(error(&format!("```\n{YARD}\n```\nor\n```\n{GRID}\n```")), PasteError::Several(2));
    let mistake = error("Ann: look\n```\n....\n..?.\n```").to_string();
    assert!(mistake.contains("line 4, column 3: unknown character `?`"), "{mistake}");
}

proptest! {
    #[test]
    fn the_text_that_is_kept_reads_as_the_same_map(
        text in "(```|~~~|`|~|\n|\r\n|> |é|…|name = é|; note|Yard|\\.\\.\\.\\.\n|#\\.\\.#\n){0,12}"
    ) {
        if let Ok(pasted) = PastedMap::read(&text) {
            prop_assert_eq!(Map::parse(&pasted.text), Ok(pasted.map));
        }
    }
}
