//! Lowering the priority of the calling thread. If that fails, it only stays as it was.

/// The thread gets a third of the weight of others. Much less would let any busy neighbour on the
/// machine hold logins up for minutes.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "only C can set a thread's priority")]
pub(super) fn lower() {
    // SAFETY: `nice` takes no pointer. On Linux it acts on the calling thread alone.
    unsafe {
        libc::nice(5);
    }
}

#[cfg(windows)]
#[expect(unsafe_code, reason = "only C can set a thread's priority")]
pub(super) fn lower() {
    use windows_sys::Win32::System::Threading::{
        GetCurrentThread, SetThreadPriority, THREAD_PRIORITY_BELOW_NORMAL,
    };

    // SAFETY: the handle of the current thread is always valid, and needs no closing.
    unsafe {
        SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL);
    }
}

/// Elsewhere `nice` would slow the whole process.
#[cfg(not(any(target_os = "linux", windows)))]
pub(super) fn lower() {}
