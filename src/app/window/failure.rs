//! Bevy panics when it has no display or no graphics adapter. This puts advice in its place.

use super::message_box;
use crate::app::disk::{ExitSaver, print_error};

const NO_DISPLAY: &str = "Coil cannot open a window, because it found no display.\n\
    Start it from a desktop session (on Linux, DISPLAY or WAYLAND_DISPLAY must lead to one).\n\
    `coil arena`, `coil map` and `coil replay --check` need no display.";
const NO_ADAPTER: &str = "Coil cannot draw, because it found no usable graphics adapter.\n\
    Install your graphics card's driver (Vulkan on Linux). On Debian and Ubuntu, this works\n\
    even with no card: sudo apt install libvulkan1 mesa-vulkan-drivers";
const NO_LIBRARY: &str = "Coil cannot open a window, because a keyboard library is missing.\n\
    On Debian and Ubuntu: sudo apt install libxkbcommon0 libxkbcommon-x11-0";

/// A part of each panic's message, and what the player can do about it.
const ADVICE: [(&str, &str); 4] = [
    ("Failed to build event loop", NO_DISPLAY),
    ("Unable to find a GPU", NO_ADAPTER),
    ("Failed to create wgpu surface", NO_ADAPTER),
    ("libxkbcommon", NO_LIBRARY),
];

pub fn explain_missing_graphics(exit_saver: ExitSaver) {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let message = panic.payload_as_str().unwrap_or_default();
        let Some((_, advice)) = ADVICE.iter().find(|(sign, _)| message.contains(sign)) else {
            return report(panic);
        };
        exit_saver.save_everything();
        // A display that is there, but cannot be used, says which library it lacks.
        let advice = match message.split_once("LibraryOpenError") {
            Some((_, library)) => {
                format!("{advice}\nA library that X11 needs did not load: {library}")
            }
            None => advice.to_string(),
        };
        print_error(&advice);
        message_box::show_if_no_terminal(&advice);
        std::process::exit(1);
    }));
}
