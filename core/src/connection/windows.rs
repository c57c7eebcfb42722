//! Windows of one kind that a client has open.

use heapless::Vec;

/// The newest `N`, oldest first.
#[derive(Clone, Debug)]
pub(super) struct Windows<T, const N: usize>(Vec<T, N, u8>);

impl<T, const N: usize> Default for Windows<T, N> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: PartialEq, const N: usize> Windows<T, N> {
    /// Makes `window` the newest, forgetting the oldest if need be.
    pub(super) fn open(&mut self, window: T) {
        self.close(&window);
        if let Err(window) = self.0.push(window) {
            self.0.rotate_left(1);
            self.0[N - 1] = window;
        }
    }

    pub(super) fn is_open(&self, window: &T) -> bool {
        self.0.contains(window)
    }

    /// Whether `window` was open.
    pub(super) fn close(&mut self, window: &T) -> bool {
        self.0.iter().position(|other| other == window).map(|index| self.0.remove(index)).is_some()
    }

    pub(super) fn close_where(&mut self, is_closed: impl Fn(&T) -> bool) {
        self.0.retain(|window| !is_closed(window));
    }
}
