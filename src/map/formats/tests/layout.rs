//! Grids that are drawn with spaces, indented, padded or stripped.

use super::*;

#[track_caller]
fn assert_reads(text: &str, expected: &str) {
    assert_eq!(grid(text, Format::Coil), expected, "{text:?}");
}

#[test]
fn rows_of_spaces_are_floor_even_once_an_editor_has_stripped_them() {
    for open in ["      ", ""] {
        let text = format!("edges = wrap\n\n##  ##\n#>   #\n{open}\n{open}\n##  ##\n\n");
        assert_reads(&text, "##..## #>...# ...... ...... ##..##");
    }
    assert_reads("#..#\n    \n#..#", "#..# .... #..#");
}

#[test]
fn spaces_at_the_end_of_a_row_are_floor_even_once_stripped() {
    for text in ["#####\n >  #\n#  < \n#####", "\t#####\n\t >  #\n\t#  <\n\t#####"] {
        assert_reads(text, "##### .>..# #..<. #####");
    }
    assert_reads("####\n >.#\n#.. \n####", "#### .>.# #... ####");
    assert_eq!(
        grid("start\n#####\n#@  #\n # #\n#####\nend", Format::NSnake),
        "##### #>..# .#.#. #####"
    );
}

#[test]
fn a_margin_that_is_typed_all_round_is_floor() {
    let expected = "........ ..####.. ..#>.#.. ........";
    assert_reads("name = A\n\n        \n  ####  \n  #> #  \n        \n", expected);
    assert_reads(" name = Yard \n          \n   ####   \n   #> #   \n          \n", expected);
}

#[test]
fn indents_padding_and_blank_lines_around_a_grid_are_not_floor() {
    for text in [
        "\n\n    ####\n    #> #\n    ####\n    \n\n",
        "#### \n#> # \n#### \n  ",
        "####  \n#> #\t\n####",
        "####\n\n#> #\n\n####",
        "name=  \n       \n####   \n#> #   \n####   ",
        "####\n  #>.#\n\n\n ####",
        "name = A      \n              \n####          \n#>.#          \n####          ",
    ] {
        assert_reads(text, "#### #>.# ####");
    }
}

#[test]
fn spaces_between_dotted_cells_only_separate_them() {
    assert_reads("# # # #\n# > . #\n\n# # . #", "#### #>.# ##.#");
    assert_reads(" #  #  #\n .  >  .", "### .>.");
    assert_refused("# # #\n. . ?", Format::Coil, "2:5: unknown character `?`");
    assert_reads(".    .\n#    #", "...... #....#");
}

#[test]
fn what_can_be_read_two_ways_is_refused_with_the_cause() {
    for (text, line, cause) in [
        ("# # # #\n# >   #\n# # # #", 1, Cause::SpacesBetweenCells),
        ("####\n #> #\n####", 2, Cause::UnevenIndent),
        ("#.. \n #..", 2, Cause::UnevenIndent),
        ("#####\n\t>  #\n#  ##", 2, Cause::Tab),
        ("       \n ####  \n #> #  \n       ", 2, Cause::UnclearMargin),
        (" >    \n   ## \n#     ", 1, Cause::UnclearMargin),
        ("## ##\n\n#>  #\n\n## ##", 2, Cause::UnclearBlankLine),
        ("#####\n#>  #\n\n#####", 3, Cause::UnclearBlankLine),
        ("#####\n#>. #\n\n#####", 3, Cause::UnclearBlankLine),
    ] {
        let error = Map::parse(text).unwrap_err();
        assert_eq!((error.line, error.cause), (line, cause), "{text:?}");
    }
}

#[test]
fn dots_in_the_corners_settle_an_unclear_margin() {
    assert_reads(".     .\n ####\n #> #\n.     .", "....... .####.. .#>.#.. .......");
}

#[test]
fn a_blank_line_in_a_walled_nsnake_level_is_skipped_as_that_game_skips_it() {
    assert_eq!(grid("start\n####\n\n#@ #\n####\nend", Format::NSnake), "#### #>.# ####");
}

/// One of the ways in which people type a grid.
#[derive(Clone, Debug)]
struct Habits {
    floor: &'static str,
    between_cells: &'static str,
    indent: &'static str,
    strips: bool,
    above: &'static str,
    below: &'static str,
    line_end: &'static str,
}

impl Habits {
    fn type_out(&self, rows: &[String]) -> String {
        let line = |row: &String| {
            let cells: Vec<_> =
                row.chars().map(|cell| cell.to_string().replace('.', self.floor)).collect();
            let line = format!("{}{}", self.indent, cells.join(self.between_cells));
            if self.strips { line.trim_end().into() } else { line }
        };
        let lines: Vec<_> = rows.iter().map(line).collect();
        format!("{}{}{}", self.above, lines.join("\n"), self.below).replace('\n', self.line_end)
    }
}

fn habits() -> impl Strategy<Value = Habits> {
    use prop::sample::select;
    let parts = (
        select(&[".", " ", "\u{a0}"]),
        select(&["", "", "", " "]),
        select(&["", "  ", "\t"]),
        any::<bool>(),
        select(&["", "\n\n", "name = A\n\n", "My yard\n", "# a remark\n", "```\n", "; note\n"]),
        select(&["", "\n", "\n\n\n", "\n```\n"]),
        select(&["\n", "\r\n"]),
    );
    parts.prop_map(|(floor, between_cells, indent, strips, above, below, line_end)| Habits {
        floor,
        between_cells,
        indent,
        strips,
        above,
        below,
        line_end,
    })
}

/// Rows from nearly empty to nearly solid. Each side has a wall somewhere along it, since floor
/// beyond all that is drawn leaves no trace once it is stripped.
fn grids() -> impl Strategy<Value = Vec<String>> {
    let parts = (4..10_usize, 3..9_usize, 1..30_u32).prop_flat_map(|(width, height, walls)| {
        let cell = prop_oneof![20 => Just('.'), walls => Just('#'), 1 => Just('>')];
        let cells = prop::collection::vec(prop::collection::vec(cell, width), height);
        (cells, [0..width, 0..width, 0..height, 0..height])
    });
    parts.prop_map(|(mut cells, [top, bottom, left, right])| {
        let (last_row, last_column) = (cells.len() - 1, cells[0].len() - 1);
        for (y, x) in [(0, top), (last_row, bottom), (left, 0), (right, last_column)] {
            cells[y][x] = '#';
        }
        cells[1][1] = '.';
        cells.into_iter().map(String::from_iter).collect()
    })
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn a_typed_grid_reads_back_as_itself_or_is_refused(drawn in grids(), habits in habits()) {
        let text = habits.type_out(&drawn);
        match Map::parse(&text) {
            Ok(map) => prop_assert_eq!(rows(map.sketch()), drawn.join(" "), "{:?}", text),
            Err(error) => {
                let is_ambiguous = matches!(
                    error.cause,
                    Cause::SpacesBetweenCells | Cause::UnevenIndent | Cause::UnclearBlankLine
                );
                prop_assert!(is_ambiguous && habits.floor != ".", "{} in {:?}", error, text);
            }
        }
    }

    #[test]
    fn no_mix_of_white_space_makes_a_reader_panic(
        text in "(name=a ?\n|start\n)?([ \t\u{a0}\u{feff}]{0,2}[ #.>Aab]{0,4} {0,2}\n){0,6}(end)?",
    ) {
        survives(text.as_bytes())?;
    }

    #[test]
    fn a_walled_grid_is_never_refused(drawn in grids(), habits in habits()) {
        let wall = "#".repeat(drawn[0].len() + 2);
        let inner = drawn.iter().map(|row| format!("#{row}#"));
        let drawn: Vec<_> = [wall.clone()].into_iter().chain(inner).chain([wall]).collect();
        let text = Habits { between_cells: "", ..habits }.type_out(&drawn);
        prop_assert_eq!(grid(&text, Format::Coil), drawn.join(" "), "{:?}", text);
    }
}
