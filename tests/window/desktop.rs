//! A screen of the test's own, with the real game on it, driven by xdotool.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::screenshot::Screenshot;

pub const WIDTH: usize = 1280;
pub const HEIGHT: usize = 720;
/// Only a hang takes this long, even in a debug build on a busy machine.
const TIMEOUT: Duration = Duration::from_secs(180);
const WAYLAND_SOCKET: &str = "wayland-test";

/// Several games at once would starve each other, and each would take that for a stall and pause.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

pub struct Desktop {
    home: TempDir,
    server: Child,
    display: String,
    /// Weston, in a window that fills the screen.
    compositor: Option<Child>,
    _turn: MutexGuard<'static, ()>,
}

pub struct Game<'a> {
    desktop: &'a Desktop,
    process: Child,
    pub window: String,
}

impl Desktop {
    pub fn new() -> Self {
        let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
        let screen = format!("{WIDTH}x{HEIGHT}x24");
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-noreset", "-screen", "0", &screen])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = server.spawn().expect("Xvfb is needed; scripts/test installs it");
        let mut number = String::new();
        BufReader::new(server.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Self {
            home: tempfile::tempdir().unwrap(),
            server,
            display: format!(":{}", number.trim()),
            compositor: None,
            _turn,
        }
    }

    /// The game is given only Wayland. Keys and screenshots go through the compositor's window.
    pub fn with_wayland() -> Self {
        let mut desktop = Self::new();
        let mut weston = Command::new("weston");
        weston.args(["--backend=x11-backend.so", "--no-config", "--idle-time=0"]);
        weston.args([format!("--width={WIDTH}"), format!("--height={HEIGHT}")]);
        weston.arg(format!("--socket={WAYLAND_SOCKET}")).stderr(Stdio::null());
        weston.env("DISPLAY", &desktop.display).envs(desktop.folders());
        desktop.compositor =
            Some(weston.spawn().expect("Weston is needed; scripts/test installs it"));
        let began = Instant::now();
        while !desktop.file(WAYLAND_SOCKET).exists() {
            assert!(began.elapsed() < TIMEOUT, "Weston never started");
            sleep(Duration::from_millis(100));
        }
        desktop
    }

    fn folders(&self) -> [(&str, &Path); 2] {
        ["HOME", "XDG_RUNTIME_DIR"].map(|name| (name, self.home.path()))
    }

    /// Ends the server that the game draws on.
    pub fn stop_server(&self) {
        signal(self.compositor.as_ref().unwrap_or(&self.server), "TERM");
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    /// The game, with no checkout in sight, no other programs, and no files but its own.
    pub fn coil(&self) -> Command {
        // The tests themselves may be running under `nohup`.
        let mut coil = Command::new("/usr/bin/env");
        coil.args(["--default-signal", env!("CARGO_BIN_EXE_coil")]);
        coil.env_clear().current_dir(&self.home).env("PATH", self.home.path()).envs(self.folders());
        match self.compositor {
            Some(_) => coil.env("WAYLAND_DISPLAY", WAYLAND_SOCKET),
            None => coil.env("DISPLAY", &self.display),
        };
        coil
    }

    pub fn open(&self, arguments: &[&str]) -> Game<'_> {
        let process = self
            .coil()
            .args(arguments)
            .stderr(File::create(self.file("errors")).unwrap())
            .spawn()
            .unwrap();
        let mut game = Game { desktop: self, process, window: String::new() };
        let wanted = if self.compositor.is_some() { "--class weston" } else { "--name ^Coil$" };
        game.until("the window opens", |game| {
            game.window = self.xdotool(&format!("search --onlyvisible {wanted}"));
            !game.window.is_empty()
        });
        // With no window manager, nobody else gives it the keyboard.
        self.xdotool(&format!("windowfocus {}", game.window));
        game
    }

    pub fn xdotool(&self, words: &str) -> String {
        String::from_utf8(self.tool("xdotool", words)).unwrap().trim().into()
    }

    pub fn click(&self, (x, y): (usize, usize)) {
        self.xdotool(&format!("mousemove {x} {y} sleep 0.3 click 1"));
    }

    pub fn screenshot(&self) -> Screenshot {
        Screenshot(self.tool("import", "-silent -window root -depth 8 rgb:-"))
    }

    fn tool(&self, program: &str, words: &str) -> Vec<u8> {
        let output =
            Command::new(program).args(words.split(' ')).env("DISPLAY", &self.display).output();
        output.unwrap_or_else(|error| panic!("{program}: {error}; scripts/test installs it")).stdout
    }
}

impl Game<'_> {
    #[track_caller]
    pub fn until(&mut self, what: &str, mut done: impl FnMut(&mut Self) -> bool) {
        let began = Instant::now();
        while !done(self) {
            self.status();
            assert!(began.elapsed() < TIMEOUT, "waited in vain until {what}");
            sleep(Duration::from_millis(100));
        }
    }

    /// Waits until `find` gives something for the screen.
    #[track_caller]
    pub fn find<T>(&mut self, what: &str, find: impl Fn(&Screenshot) -> Option<T>) -> T {
        let mut found = None;
        self.until(what, |game| {
            found = find(&game.desktop.screenshot());
            found.is_some()
        });
        found.unwrap()
    }

    #[track_caller]
    pub fn see(&mut self, what: &str, shows: impl Fn(&Screenshot) -> bool) {
        self.until(what, |game| shows(&game.desktop.screenshot()));
    }

    /// `None` while it runs. It fails the test if the game has failed or logged an error.
    pub fn status(&mut self) -> Option<ExitStatus> {
        let status = self.process.try_wait().unwrap();
        let errors = fs::read_to_string(self.desktop.file("errors")).unwrap();
        let troubled = errors.contains("panicked") || errors.contains("ERROR");
        assert!(status.is_none_or(|status| status.success()) && !troubled, "{status:?}\n{errors}");
        status
    }

    pub fn signal(&self, name: &str) {
        signal(&self.process, name);
    }

    /// The exit status and all that was printed, whether or not the game ended well.
    pub fn wait_for_any_end(mut self) -> (ExitStatus, String) {
        let began = Instant::now();
        loop {
            if let Some(status) = self.process.try_wait().unwrap() {
                return (status, fs::read_to_string(self.desktop.file("errors")).unwrap());
            }
            assert!(began.elapsed() < TIMEOUT, "the game never ended");
            sleep(Duration::from_millis(50));
        }
    }

    pub fn quit(mut self) {
        self.desktop.xdotool("key ctrl+q");
        self.until("Ctrl+Q ends the game", |game| game.status().is_some());
    }
}

fn signal(process: &Child, name: &str) {
    let kill = format!("kill -s {name} {}", process.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

impl Drop for Game<'_> {
    fn drop(&mut self) {
        let _ = (self.process.kill(), self.process.wait());
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        for server in self.compositor.iter_mut().chain([&mut self.server]) {
            let _ = (server.kill(), server.wait());
        }
    }
}
