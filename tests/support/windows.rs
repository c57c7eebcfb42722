//! What stands in for signals on Windows.

#![expect(unsafe_code, reason = "only C can start a thread in another process")]

use std::os::windows::io::AsRawHandle;
use std::process::Child;
use std::ptr::{null, null_mut, without_provenance};

use windows_sys::Win32::System::Console::{CTRL_C_EVENT, CTRL_CLOSE_EVENT};
use windows_sys::Win32::System::LibraryLoader::{GetModuleHandleA, GetProcAddress};
use windows_sys::Win32::System::Threading::{CreateRemoteThread, LPTHREAD_START_ROUTINE};
use windows_sys::core::s;

#[derive(Clone, Copy, Debug)]
#[expect(clippy::upper_case_acronyms, reason = "the names are those of Unix")]
pub(crate) enum Signal {
    /// Ctrl-C.
    SIGINT,
    /// The console closes.
    SIGTERM,
    /// The Task Manager ends it.
    SIGKILL,
}

/// Delivers a console's event as the system does, by a new thread, but to this child alone.
pub(crate) fn send(child: &mut Child, signal: Signal) {
    let event = match signal {
        Signal::SIGINT => CTRL_C_EVENT,
        Signal::SIGTERM => CTRL_CLOSE_EVENT,
        Signal::SIGKILL => return child.kill().unwrap(),
    };
    // SAFETY: `CtrlRoutine` is a thread's start routine, at one address in every process.
    let thread = unsafe {
        let routine = GetProcAddress(GetModuleHandleA(s!("kernelbase.dll")), s!("CtrlRoutine"));
        let routine: LPTHREAD_START_ROUTINE = std::mem::transmute(routine.unwrap());
        let event = without_provenance(event as usize);
        CreateRemoteThread(child.as_raw_handle(), null(), 0, routine, event, 0, null_mut())
    };
    assert!(!thread.is_null());
}
