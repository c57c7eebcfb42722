//! The process's own limits.

/// Call before any thread starts.
pub(super) fn prepare() {
    // The usual soft limit of 1,024 descriptors would be the real cap on players.
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!(%error, "cannot raise the limit on open files");
    }
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    share_one_heap();
}

/// glibc reserves 64 MiB of address space for each thread's own heap, up to eight a core. Under a
/// limit on address space, the std runtime's threads would leave none for anything else.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "only C has this setting")]
fn share_one_heap() {
    // SAFETY: `mallopt` takes no pointer, and no other thread is running yet.
    unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
}
