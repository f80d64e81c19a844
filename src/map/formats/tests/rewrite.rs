//! Saving a changed map over its file.

use super::*;

fn sketch(text: &str) -> Sketch {
    Sketch::read(text.as_bytes(), Format::Coil, "file").unwrap()
}

#[test]
fn comments_titles_spellings_and_line_ends_stay() {
    let old = "; notes\r\nMy yard\r\nNAME: Yard\r\nedges=solid\r\n\r\n#> #\r\n; door\r\n#  #\r\n; end\r\n";
    let new = sketch("name = Yard\nauthor = Me\n#>..\n#..#\n####");
    let expected = "; notes\r\nMy yard\r\nNAME: Yard\r\nedges = wrap\r\n\r\nauthor = Me\r\n\
                    #>..\r\n; door\r\n#..#\r\n####\r\n; end\r\n";
    assert_eq!(new.rewrite(old, "file"), expected);
}

#[test]
fn a_title_that_would_become_a_row_becomes_a_comment() {
    assert_eq!(sketch("....").rewrite("Pond\n...", "file"), "; Pond\n....\n");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn what_is_rewritten_reads_back_and_keeps_every_comment(
        [old, new] in [maps(6), maps(6)],
        author in "[ab]?",
        places in prop::collection::vec(any::<prop::sample::Index>(), 0..4),
    ) {
        let mut lines: Vec<_> = old.to_string().lines().map(String::from).collect();
        places.iter().for_each(|place| lines.insert(place.index(lines.len()), "; mine".into()));
        let new = Sketch { author, ..new.sketch().clone() };
        let text = new.rewrite(&lines.join("\n"), "file");
        prop_assert_eq!((sketch(&text), text.matches("; mine").count()), (new, places.len()));
    }
}
