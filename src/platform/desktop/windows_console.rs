//! Standard streams for a program of the Windows subsystem, which starts without a console.

#![allow(unsafe_code)]

use std::io;
use std::os::windows::io::AsRawHandle;

use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, STD_ERROR_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};

/// Connects stdout and stderr to the parent process's console, if it has one. A redirected stream
/// stays redirected.
pub fn attach_parent_console() {
    let inherited = [
        (STD_OUTPUT_HANDLE, io::stdout().as_raw_handle()),
        (STD_ERROR_HANDLE, io::stderr().as_raw_handle()),
    ];
    // SAFETY: neither call accesses this process's memory, and each handle is its own and open.
    unsafe {
        AttachConsole(ATTACH_PARENT_PROCESS);
        for (stream, handle) in inherited.into_iter().filter(|(_, handle)| !handle.is_null()) {
            SetStdHandle(stream, handle);
        }
    }
}

/// Shows `message` in a dialog if there is no stderr, as after a start from the desktop.
pub fn show_error_without_console(title: &str, message: &str) {
    if !io::stderr().as_raw_handle().is_null() {
        return;
    }
    let [title, message] =
        [title, message].map(|text| text.encode_utf16().chain([0]).collect::<Vec<_>>());
    // SAFETY: both strings end with a null, and outlive the call.
    unsafe { MessageBoxW(std::ptr::null_mut(), message.as_ptr(), title.as_ptr(), MB_ICONERROR) };
}
