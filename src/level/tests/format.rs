//! Level files, clean, untidy and wrong.

use std::fmt::Write;

use proptest::prelude::*;

use crate::ai::PlayerKind;
use crate::level::{Level, LevelError, Look, MAX_FILE_BYTES, Requirement, campaign};
use crate::map::samples::seeded;
use crate::replay::tests::damaged;
use crate::rules::Contact;

const FIXTURE: &str = include_str!("../../../tests/fixtures/level-1.toml");

fn read(bytes: &[u8]) -> Result<Level, LevelError> {
    Level::read(bytes, "file", |name| Err(format!("no {name}")))
}

#[test]
fn the_fixture_has_every_field() {
    let level = read(FIXTURE.as_bytes()).unwrap();
    assert_eq!((level.name.as_str(), level.hint.as_str()), ("Café Race", "Keep to the outside."));
    assert_eq!((level.look, level.step_ms, level.seed), (Some(Look::Reef), 100, Some(7)));
    assert_eq!(level.show_seed, Some(8));
    assert_eq!((level.map.name(), level.map.floor()), ("Café Race", 46));
    assert_eq!((level.opponents, level.rules.contact), (vec![PlayerKind::Rookie], Contact::Solid));
    assert_eq!(level.rules.describe(1), "length 3, 2 food, bonus, lives=2, goal=8");
    assert_eq!((level.rules.clock, level.rules.comeback_steps()), (Some(900), 20));
    assert_eq!(
        level.stars.each().map(Requirement::describe),
        ["with 2 points", "within 0:40", "within 0:30, with no life lost"]
            .map(|it| Some(it.into()))
    );
}

#[test]
fn an_untidy_file_reads_as_the_clean_one() {
    let utf16 = |text: &str| {
        [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
    };
    let indented = FIXTURE.lines().fold(String::new(), |mut all, line| {
        writeln!(all, "  {line}").unwrap();
        all
    });
    let texts = [
        FIXTURE.replace('\n', "\r\n"),
        FIXTURE.replace('\n', "\r"),
        format!("\u{feff}{FIXTURE}"),
        format!("My level\n========\n\n{FIXTURE}"),
        format!("```toml\n{FIXTURE}```\n"),
        format!("  ```toml\n{indented}  ```\n"),
        indented,
        FIXTURE.replace(" = ", "\u{a0}= "),
        FIXTURE.replace("[rules]", "[Rules]").replace("step_ms", "Step-MS").replace("two", "TWO"),
        FIXTURE.replace("\"reef\"", "\" Reef\"").replace("\"bonus\"", "\"Bonus\""),
        FIXTURE.replace("[\"rookie\"]", "\"ROOKIE\""),
        FIXTURE.replace("= 100", "= \"100\"").replace("= 40", "= 40.0"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16(FIXTURE)]) {
        assert_eq!(read(&bytes), read(FIXTURE.as_bytes()), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_mistake_is_given_with_its_line_and_its_cause() {
    for (right, wrong, cause) in [
        ("hint =", "hnit =", "unknown key `hnit`, expected one of name, hint"),
        ("name = \"Café Race\"", "name: Café Race", "this is not TOML"),
        ("\"Café Race\"", "“Café Race”", "straight quotes"),
        ("\"Café Race\"", "7", "`name` takes text"),
        ("\"reef\"", "\"moon\"", "`moon`, expected one of meadow, desert"),
        ("\"rookie\"", "\"nobody\"", "`nobody`, expected one of greedy"),
        ("\"rookie\"", &["\"rival\""; 8].join(","), "at most 7 opponents"),
        ("step_ms = 100", "step_ms = 0", "from 1 to 10000"),
        ("seed = 7", "Name = 'x'", "`name` is set twice"),
        ("...##...", "...##..?", "unknown character `?`"),
        ("...##...", "...##..A", "portal A has no partner"),
        ("length = 3", "length = 30", "from 1 to 23"),
        ("food = 2", "foods = 2", "unknown key in `rules`: `foods`"),
        ("food = 2", "food = 1.5", "a whole number"),
        ("\"bonus\"", "\"bogus\"", "unknown twist `bogus`"),
        ("\"bonus\"", "\"bonus\", \"trails\"", "needs apples"),
        ("{ seconds = 40 }", "40", "`two` is a table"),
        ("deaths = 0", "lives = 0", "expected one of seconds, score, deaths"),
    ] {
        let line = 1 + FIXTURE.lines().position(|line| line.contains(right)).unwrap();
        for line_end in ["\n", "\r\n"] {
            let text = FIXTURE.replacen(right, wrong, 1).replace('\n', line_end);
            let error = read(text.as_bytes()).unwrap_err();
            assert!(error.line == line && error.cause.contains(cause), "{wrong}: {error}");
        }
    }
    let latin1: Vec<_> = FIXTURE.chars().map(|letter| letter as u8).collect();
    for (bytes, message) in [
        (&latin1[..], "2: this is not UTF-8 text"),
        (b"", "1: a level needs a `map`"),
        (b"\nmap = 'yard'", "2: no yard"),
        (b"map = '''\nedges = solid\n>...'''", "1: no food can grow"),
        (&[b' '; MAX_FILE_BYTES + 1], "1: the file is too large"),
    ] {
        let error = read(bytes).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn every_built_in_level_comes_back_from_its_own_text() {
    for (id, text) in campaign::files() {
        let level = Level::parse(text).unwrap();
        assert_eq!(Level::parse(&level.to_string()), Ok(level), "{id}");
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn damage_gives_a_one_line_error_or_a_level_that_can_be_written(bytes in damaged(FIXTURE.as_bytes())) {
        match read(&bytes) {
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
            Ok(level) => prop_assert_eq!(Level::parse(&level.to_string()), Ok(level)),
        }
    }

    #[test]
    fn any_clock_speed_and_words_are_written_without_loss(
        seconds in 1..=86_400_u32,
        step_ms in 1..=10_000_u32,
        hint in "[a-z\"'\\\\#=]{1,20}",
    ) {
        let text = FIXTURE.replace("= 90", &format!("= {seconds}")).replace("= 100", &format!("= {step_ms}"));
        let level = Level { hint, ..Level::parse(&text)? };
        prop_assert_eq!(Level::parse(&level.to_string()), Ok(level));
    }
}
