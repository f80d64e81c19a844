//! What the game says when it cannot start.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use std::time::Duration;

use crate::desktop::Desktop;

#[track_caller]
fn assert_fails(command: &mut Command, status: i32, advice: &str) {
    let output = command.output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(status)
            && errors.contains(advice)
            && !errors.contains("panicked"),
        "{}: {errors}",
        output.status
    );
}

#[test]
fn with_no_display_or_no_adapter_it_says_what_to_do() {
    let desktop = Desktop::new();
    assert_fails(desktop.coil().env_remove("DISPLAY"), 1, "no display");
    assert_fails(
        desktop.coil().env("VK_ICD_FILENAMES", desktop.file("none.json")),
        1,
        "mesa-vulkan-drivers",
    );
}

#[test]
fn wrong_options_are_refused_before_a_window_opens() {
    let desktop = Desktop::new();
    fs::write(desktop.file("mine.map"), "....").unwrap();
    for (options, status, advice) in [
        ("--map nowhere", 1, "garden"),
        ("--map 4x4 --length 9", 2, "half its floor"),
        ("--map mine.map --record mine.map", 1, "mine.map is not a replay"),
        ("--record .", 1, "directory"),
        ("--level nowhere", 2, "meadow-1"),
        ("--level mine.toml", 1, "no such file"),
        ("--level daily --ai rival", 2, "its own opponents"),
        ("--level daily --step-ms 200", 2, "cannot be used with"),
        ("--food 0", 2, "at least 1 food"),
        ("--twist goal=3 --twist goal=4", 2, "give only one"),
        ("--game arcade --twist trails", 2, "needs apples"),
        ("--first-to 2", 2, "1, 3, 5, 10"),
        ("--mode single --first-to 3", 2, "several snakes"),
        ("--step-ms 0", 2, "--step-ms"),
        ("--race --ai solver", 2, "from 2 to 4 players"),
        ("--race --twist bonus", 2, "cannot be used with"),
        ("--race --map nowhere", 1, "garden"),
        ("--ai nobody", 2, "rival"),
        (&["--ai greedy"; 8].join(" "), 2, "1 to 8 snakes"),
    ] {
        assert_fails(desktop.coil().env_remove("DISPLAY").args(options.split(' ')), status, advice);
    }
}

#[test]
fn with_no_terminal_the_reason_is_in_a_message_box_too() {
    let desktop = Desktop::new();
    fs::write(desktop.file("kdialog"), "#!/bin/sh\necho \"$@\" >>shown").unwrap();
    fs::set_permissions(desktop.file("kdialog"), Permissions::from_mode(0o755)).unwrap();
    assert_fails(desktop.coil().args(["replay", "checked.json", "--check"]), 1, "checked.json");
    assert_fails(desktop.coil().args(["replay", "watched.json"]), 1, "watched.json");
    assert_fails(desktop.coil().args(["--map", "nowhere"]), 1, "nowhere");
    assert_fails(desktop.coil().env("VK_ICD_FILENAMES", desktop.file("none.json")), 1, "adapter");

    // The game does not wait for its box.
    let shown = || fs::read_to_string(desktop.file("shown")).unwrap_or_default();
    let is_all_shown = (0..1000).any(|_| {
        std::thread::sleep(Duration::from_millis(20));
        ["watched.json", "nowhere", "adapter"].iter().all(|reason| shown().contains(reason))
    });
    assert!(is_all_shown && !shown().contains("checked.json"), "{}", shown());
}
