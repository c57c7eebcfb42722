//! The process's own limits.

use std::num::NonZeroU32;

use runewire_hub::Limits;

/// The usual soft limit of 1,024 descriptors would be the real cap on players.
pub(super) fn raise_file_limit() {
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!(%error, "cannot raise the limit on open files");
    }
}

/// The std runtime closes sockets past its `capacity` with no word. The hub tells a player why, so
/// its limit should come first.
pub(super) fn fit_to_threads(limits: &mut Limits, capacity: usize) {
    /// How many more than its limit the hub holds while it turns them away.
    const BEING_REFUSED: usize = 256;

    let room = u32::try_from(capacity.saturating_sub(BEING_REFUSED)).unwrap_or(u32::MAX);
    let room = NonZeroU32::new(room).unwrap_or(NonZeroU32::MIN);
    if limits.total > room {
        tracing::info!("vm.max_map_count lets the std runtime hold only {room} connections");
        limits.total = room;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hubs_limit_is_lowered_to_fit_and_never_raised() {
        for (capacity, total) in [(7679, 7423), (100, 1), (usize::MAX, 10_000)] {
            let mut limits = Limits::default();
            fit_to_threads(&mut limits, capacity);
            assert_eq!(limits.total.get(), total);
        }
    }
}
