//! Titles, remarks and fences around a grid.

use super::*;

#[test]
fn a_line_that_cannot_be_a_row_is_passed_over_above_and_below_the_grid() {
    for grid in ["######\n#>...#\n######", "######\n#>   #\n######"] {
        for (above, below) in [
            ("Pond", ""),
            ("Level 1: The Yard\n=================", ""),
            ("# a remark\n\n# my first map, v2.", ""),
            ("## Meadow ##", "drawn in May"),
            ("// edges = solid", ""),
            ("花园", ""),
            ("Here it is:", ""),
            ("```text\nname = file", "```\nHave fun!"),
            ("~~~", "~~~"),
        ] {
            let text = format!("{above}\n{grid}\n{below}");
            assert_eq!(read(&text, Format::Coil), read(grid, Format::Coil), "{text}");
        }
    }
    assert_eq!(
        read(&format!("My level\n```\n{WARPS}```"), Format::Nibbles),
        read(WARPS, Format::Nibbles)
    );
}

#[test]
fn letters_that_are_sound_portals_stay_a_row() {
    assert_eq!(grid("Aab B\n#   #", Format::Coil), "Aab.B #...#");
}

#[test]
fn a_first_or_last_row_with_a_mistake_is_never_taken_for_a_title() {
    for row in
        ["#?####", "XXXXXX", "XX  XX", "+----+", "#abcd#", "..abc.", "abcdef", "# ab #", "##x###"]
    {
        for text in [format!("{row}\n#>...#\n######"), format!("######\n#>...#\n{row}")] {
            assert!(Map::parse(&text).is_err(), "{text}");
        }
    }
}

#[test]
fn words_that_may_be_a_row_get_a_hint() {
    for (text, line) in [("...\nmy note\n...", 2), ("Just words", 1)] {
        let error = Map::parse(text).unwrap_err();
        let has_hint = error.to_string().contains("a comment starts with `;`");
        assert!(error.line == line && has_hint, "{error}");
    }
}
