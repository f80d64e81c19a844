//! Tells a player who started the game from a menu or an icon why it is not there.

/// Shows `message` in one of the desktop's own boxes, unless it was printed where they can see it.
pub fn show_if_no_terminal(message: &str) {
    if !platform::has_terminal() {
        platform::show(message);
    }
}

#[cfg(unix)]
mod platform {
    use std::io::{IsTerminal, stderr, stdin, stdout};
    use std::process::{Command, Stdio};

    /// Programs that show a message, which is their last argument. The first that is installed does.
    const PROGRAMS: &[&[&str]] = if cfg!(target_os = "macos") {
        &[&[
            "osascript",
            "-e",
            "on run argv",
            "-e",
            "display alert \"Coil\" message (item 1 of argv) as critical",
            "-e",
            "end run",
        ]]
    } else {
        &[
            &["zenity", "--error", "--title=Coil", "--no-markup", "--width=480", "--text"],
            &["kdialog", "--title", "Coil", "--error"],
            &["xmessage", "-center", "-title", "Coil"],
        ]
    };

    pub fn has_terminal() -> bool {
        stdin().is_terminal() || stdout().is_terminal() || stderr().is_terminal()
    }

    /// Dialog libraries wait until the box is closed. This must not, because a script has no
    /// terminal either, and nobody to press OK.
    pub fn show(message: &str) {
        PROGRAMS.iter().find_map(|words| {
            let mut command = Command::new(words[0]);
            command.args(&words[1..]).arg(message).stdin(Stdio::null());
            command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()
        });
    }
}

#[cfg(windows)]
mod platform {
    use std::os::windows::io::AsRawHandle;

    use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};
    use windows_sys::w;

    /// A script counts as one, since it reads the message and has nobody to press OK.
    pub fn has_terminal() -> bool {
        !std::io::stderr().as_raw_handle().is_null()
    }

    pub fn show(message: &str) {
        let text: Vec<_> = message.encode_utf16().chain([0]).collect();
        // SAFETY: both strings end in a zero and outlive the call, and a box needs no owner.
        unsafe { MessageBoxW(std::ptr::null_mut(), text.as_ptr(), w!("Coil"), MB_ICONERROR) };
    }
}
