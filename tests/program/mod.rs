//! Runs the real program, apart from the files of whoever runs the tests.

use std::process::Command;

use tempfile::TempDir;

/// The exit status, output and errors of `coil`, with `home` as its current folder and
/// its files in `coil` there.
pub fn coil(home: &TempDir, arguments: &[&str]) -> (i32, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_coil"))
        .args(arguments)
        .current_dir(home)
        .env("COIL_HOME", home.path().join("coil"))
        .env_remove("CARGO_MANIFEST_DIR")
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}
