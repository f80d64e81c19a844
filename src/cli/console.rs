//! On Windows the game has no console of its own, so it prints to the one that it was started from.

use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, GetStdHandle, STD_ERROR_HANDLE, STD_OUTPUT_HANDLE,
    SetStdHandle,
};

pub(super) fn attach_to_parent() {
    // SAFETY: these calls take no pointers, and each handle goes back to where it came from.
    unsafe {
        let streams = [STD_OUTPUT_HANDLE, STD_ERROR_HANDLE].map(|it| (it, GetStdHandle(it)));
        AttachConsole(ATTACH_PARENT_PROCESS);
        // Attaching would take over a stream that was sent to a file or a pipe.
        for (stream, handle) in streams.into_iter().filter(|(_, handle)| !handle.is_null()) {
            SetStdHandle(stream, handle);
        }
    }
}
