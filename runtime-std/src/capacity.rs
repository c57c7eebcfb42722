//! How many clients' threads the system can map.

use std::fs;
use std::sync::Arc;

/// Two threads, each with a stack and a signal stack, each of those with a guard page.
const MAPS_PER_CONNECTION: usize = 8;
/// For libraries, the allocator, mapped files and the service's own threads.
const MAPS_KEPT_FREE: usize = 4096;

/// The most connections that a [`Server`](crate::Server) carries at once, if the system sets a limit.
///
/// A thread that cannot map its signal stack aborts the process, so further sockets are closed at
/// once. Linux's default `vm.max_map_count` of 65,530 allows 7,679.
pub fn most_connections() -> Option<usize> {
    let maps: usize = fs::read_to_string("/proc/sys/vm/max_map_count").ok()?.trim().parse().ok()?;
    Some((maps - MAPS_KEPT_FREE.min(maps / 2)) / MAPS_PER_CONNECTION)
}

/// Counts client threads, which outlive their connections for a moment.
pub(crate) struct ThreadCount {
    token: Arc<()>,
    most: usize,
}

impl ThreadCount {
    pub(crate) fn new() -> Self {
        Self { token: Arc::new(()), most: most_connections().map_or(usize::MAX, |most| 2 * most) }
    }

    /// A token for each thread of one more client to hold, if there is room for them.
    pub(crate) fn reserve(&self) -> Option<Arc<()>> {
        (Arc::strong_count(&self.token) < self.most).then(|| self.token.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_client_needs_room_for_both_of_its_threads() {
        let threads = ThreadCount { token: Arc::new(()), most: 4 };
        let start = || threads.reserve().map(|token| vec![token.clone(), token]);
        let (mut first, _second) = (start().unwrap(), start().unwrap());
        first.pop();
        assert!(start().is_none());
        first.pop();
        assert!(start().is_some());
    }
}
