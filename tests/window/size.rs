//! The size at which the window opens, and the one that is stored.

use std::fs;

use crate::desktop::{Desktop, HEIGHT, WIDTH};

#[test]
fn a_window_too_large_for_the_screen_is_shrunk_and_only_a_resize_is_stored() {
    let desktop = Desktop::new();
    let file = desktop.file(".config/coil/settings.toml");
    coil::store::write_atomically(&file, b"[window]\nwidth = 3000\nheight = 2000\n").unwrap();
    let stored = || fs::read_to_string(&file).unwrap();

    let mut game = desktop.open(&[]);
    game.see("the welcome screen is drawn", |screen| !screen.lit_buttons().is_empty());
    let geometry = desktop.xdotool(&format!("getwindowgeometry {}", game.window));
    assert!(geometry.ends_with(&format!(" {WIDTH}x{HEIGHT}")), "{geometry}");
    game.quit();
    assert!(stored().contains("width = 3000\nheight = 2000"), "{}", stored());

    let mut game = desktop.open(&[]);
    desktop.xdotool(&format!("windowsize {} 900 600", game.window));
    game.until("the new size is stored", |_| stored().contains("width = 900\nheight = 600"));
    game.quit();
}
