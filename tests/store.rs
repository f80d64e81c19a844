//! `coil replay` and `coil generate`, as a user runs them.

mod program;

use std::fs::{self, File};

use program::coil;
use tempfile::TempDir;

const REPLAY: &str = include_str!("fixtures/replay-1.json");

#[test]
fn a_true_replay_passes_the_check() {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("round.json"), REPLAY).unwrap();
    let verdict = "ok: survivor at step 6, scores [2, 0], seat 0 wins\n";
    assert_eq!(
        coil(&home, &["replay", "round.json", "--check"]),
        (0, verdict.into(), String::new())
    );
}

#[test]
fn a_bad_replay_fails_with_its_name_and_the_reason() {
    let home = TempDir::new().unwrap();
    let doctored = REPLAY.replace(r#""scores":[2"#, r#""scores":[9"#);
    fs::write(home.path().join("doctored"), doctored).unwrap();
    fs::write(home.path().join("short"), &REPLAY[..200]).unwrap();
    File::create(home.path().join("huge")).unwrap().set_len((64 << 20) + 1).unwrap();
    let reasons = [
        ("doctored", "the rules give"),
        ("short", "cut short"),
        ("huge", "limit of 64 MiB"),
        ("missing", "Could not read"),
    ];
    for (file, reason) in reasons {
        // It is refused before any window opens.
        for arguments in [&["replay", file][..], &["replay", file, "--check"]] {
            let (status, output, error) = coil(&home, arguments);
            assert_eq!((status, output.as_str()), (1, ""));
            assert!(error.contains(file) && error.contains(reason), "{error}");
        }
    }
}

#[test]
fn a_file_name_cannot_steer_the_terminal() {
    let (_, _, error) = coil(&TempDir::new().unwrap(), &["replay", "a\u{1b}[2J", "--check"]);
    assert!(error.contains("a [2J"), "{error:?}");
}

#[test]
fn completions_and_the_manual_cover_the_subcommands() {
    let home = TempDir::new().unwrap();
    for shell in ["bash", "zsh", "fish"] {
        let (status, script, _) = coil(&home, &["generate", "completions", shell]);
        assert!(status == 0 && script.contains("games") && script.contains("check"), "{shell}");
    }
    assert_eq!(coil(&home, &["generate", "completions", "nonesuch"]).0, 2);

    let (_, manual, _) = coil(&home, &["generate", "manual"]);
    for part in [".TH coil 1", ".SS coil arena", ".SS coil map check", r"\-\-check"] {
        assert!(manual.contains(part), "{part}");
    }
}
