//! The process's own limits.

/// The usual soft limit of 1,024 descriptors would be the real cap on players.
pub(super) fn raise_file_limit() {
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!(%error, "cannot raise the limit on open files");
    }
}

/// glibc reserves 64 MiB of address space for each thread's own heap, up to eight a core. Under a
/// limit on address space, the std runtime's threads would leave none for anything else.
///
/// It has no effect on threads that have already started.
pub(super) fn share_one_heap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[expect(unsafe_code, reason = "only C has this setting")]
    // SAFETY: `mallopt` takes no pointer, and sets one number under the allocator's own lock.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}
