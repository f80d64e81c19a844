//! Real processes that are killed, race each other, or cannot write.
//!
//! Each test starts the test program again, to run only [`writer`].

use std::collections::HashSet;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, thread};

use super::*;
use crate::store::disk::set_aside_from;

const FOLDER: &str = "COIL_TEST_FOLDER";
const ROUNDS: &str = "COIL_TEST_ROUNDS";

/// Ends one round after another as the game does, each in a table of its own, and reports each.
#[test]
#[ignore = "the other tests of this module start it"]
fn writer() {
    let (Some(root), Ok(rounds)) = (env::var_os(FOLDER), env::var(ROUNDS)) else { return };
    let folders = Folders::under(Path::new(&root));
    let (first, end) = rounds.split_once("..").unwrap();
    let (folder, replay) = (ReplayFolder::new(&folders), replay());
    for round in first.parse().unwrap()..end.parse().unwrap() {
        let file =
            folder.save(&replay, &named(&[])).inspect_err(|error| println!("failed: {error}")).ok();
        match Scores::add(&folders, &key(round), HighScore { replay: file, ..high("writer", 1) }) {
            Ok(_) => println!("saved: {round}"),
            Err(error) => println!("failed: {error}"),
        }
        let _ = folder.prune();
    }
}

fn start(mut program: Command, root: &Path, rounds: std::ops::Range<u32>) -> Child {
    program.args(["--exact", "store::tests::processes::writer", "--ignored", "--nocapture", "-q"]);
    program.env(FOLDER, root).env(ROUNDS, format!("{rounds:?}"));
    program.stdout(Stdio::piped()).spawn().unwrap()
}

fn this_program() -> Command {
    Command::new(env::current_exe().unwrap())
}

/// What follows `prefix` on each line of the child's that has it.
fn reports(child: &mut Child, prefix: &'static str) -> impl Iterator<Item = String> + use<> {
    let lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
    lines.filter_map(move |line| Some(line.strip_prefix(prefix)?.to_owned()))
}

/// Each of `rounds` has its score, with a whole replay of its own behind it.
fn assert_saved(folders: &Folders, rounds: &[u32]) {
    let (scores, notices) = Scores::load(folders);
    assert_eq!(notices, [""; 0]);
    let file = |&round| scores.table(&key(round))[0].replay.clone().unwrap();
    let files: HashSet<_> = rounds.iter().map(file).collect();
    assert_eq!(files.len(), rounds.len());
    for file in files {
        assert_eq!(fs::read(ReplayFolder::new(folders).path(&file)).unwrap(), FIXTURE);
    }
}

#[test]
fn a_kill_at_any_moment_loses_nothing_that_was_saved() {
    let (root, folders) = folders();
    let mut saved = Vec::new();
    for kill in 0..40 {
        let mut child = start(this_program(), root.path(), kill * 1000..(kill + 1) * 1000);
        let mut rounds = reports(&mut child, "saved: ").map(|round| round.parse::<u32>().unwrap());
        saved.push(rounds.next().unwrap());
        thread::sleep(Duration::from_micros(u64::from(kill * 1237 % 8000)));
        child.kill().unwrap();
        child.wait().unwrap();
        saved.extend(rounds);
    }
    assert_saved(&folders, &saved);
    for entry in fs::read_dir(folders.replays()).unwrap().map(Result::unwrap) {
        let is_draft = entry.path().extension().unwrap() == "tmp";
        assert!(is_draft || fs::read(entry.path()).unwrap() == FIXTURE);
    }
    assert!(set_aside_from(&folders.replay_index()).unwrap().is_empty());
}

#[test]
fn two_copies_at_once_both_keep_their_scores_and_replays() {
    let (root, folders) = folders();
    for mut child in [0..35, 35..70].map(|rounds| start(this_program(), root.path(), rounds)) {
        assert!(child.wait().unwrap().success());
    }
    assert_saved(&folders, &Vec::from_iter(0..70));
    assert_eq!(ReplayFolder::new(&folders).list().iter().filter(|listed| !listed.kept).count(), 70);
}

/// Runs a writer that is bound to fail, and checks that it says so and harms nothing.
#[cfg(unix)]
fn assert_fails_harmlessly(hinder: impl FnOnce(&Path) -> Command, reason: &str) {
    let (root, folders) = folders();
    assert!(start(this_program(), root.path(), 0..3).wait().unwrap().success());
    let files = || [root.path(), &folders.replays()].map(|it| fs::read_dir(it).unwrap().count());
    let before = (files(), fs::read(folders.scores()).unwrap());

    let mut child = start(hinder(root.path()), root.path(), 3..4);
    let failures: Vec<_> = reports(&mut child, "failed: ").collect();
    assert!(child.wait().unwrap().success());
    assert_eq!(failures.len(), 2);
    assert!(failures.iter().all(|it| it.starts_with("Could not save") && it.contains(reason)));
    assert_eq!((files(), fs::read(folders.scores()).unwrap()), before);
    assert_saved(&folders, &[0, 1, 2]);
    Command::new("chmod").args(["-R", "u+w"]).arg(root.path()).status().unwrap();
}

/// A limit on the size of files fails a write just as a full disk does, and needs no privileges.
#[cfg(unix)]
#[test]
fn with_no_room_to_write_the_earlier_files_stay_whole() {
    let limited = |_: &Path| {
        let mut shell = Command::new("sh");
        shell.args(["-c", r#"trap '' XFSZ; ulimit -f 0; exec "$0" "$@""#]);
        shell.arg(env::current_exe().unwrap());
        shell
    };
    assert_fails_harmlessly(limited, "too large");
}

#[cfg(target_os = "linux")]
#[test]
fn in_a_read_only_folder_the_earlier_files_stay_whole() {
    use std::os::unix::fs::MetadataExt;

    let read_only = |root: &Path| {
        make_read_only(&root.join("replays"));
        make_read_only(root);
        if fs::metadata(root).unwrap().uid() != 0 {
            return this_program();
        }
        // Root writes anywhere, unless it gives that right up.
        let mut humble = Command::new("setpriv");
        humble.args(["--bounding-set=-dac_override", "--inh-caps=-dac_override"]);
        humble.arg(env::current_exe().unwrap());
        humble
    };
    assert_fails_harmlessly(read_only, "Permission denied");
}
