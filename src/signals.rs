//! Being asked to stop: by Ctrl-C, by `kill`, or by the terminal closing.

use std::io;

/// Calls `stop`, on a thread of its own, in place of ending the process. Call this only once.
///
/// A hang-up that was being ignored, as under `nohup`, stays ignored.
#[cfg(unix)]
pub(crate) fn on_stop(mut stop: impl FnMut() + Send + 'static) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    let hang_up = Some(SIGHUP).filter(|signal| !is_ignored(*signal));
    let mut signals =
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up))?;
    let watch = move || signals.forever().for_each(|_| stop());
    std::thread::Builder::new().name("signals".into()).spawn(watch).map(drop)
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "only C can read a signal's disposition")]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills in the old.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Calls `stop`, on a thread of its own, in place of ending the process. Call this only once.
///
/// When its console closes, Windows gives the process about five seconds to end by itself.
#[cfg(windows)]
#[expect(unsafe_code, reason = "only C can set a console's handler")]
pub(crate) fn on_stop(stop: impl FnMut() + Send + 'static) -> io::Result<()> {
    use std::sync::{Mutex, OnceLock};

    use windows_sys::Win32::System::Console::{
        CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler,
    };
    use windows_sys::core::BOOL;

    static STOP: OnceLock<Mutex<Box<dyn FnMut() + Send>>> = OnceLock::new();

    extern "system" fn handle(event: u32) -> BOOL {
        if let Some(Ok(mut stop)) = STOP.get().map(Mutex::lock) {
            stop();
        }
        // After any other event, Windows ends the process as soon as this returns.
        if !matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT) {
            loop {
                std::thread::park();
            }
        }
        true.into()
    }

    STOP.set(Mutex::new(Box::new(stop))).map_err(|_| io::ErrorKind::AlreadyExists)?;
    // SAFETY: `handle` lives as long as the process, and may run on any thread.
    match unsafe { SetConsoleCtrlHandler(Some(handle), true.into()) } {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}
