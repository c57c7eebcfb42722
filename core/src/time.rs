use core::ops::{Add, AddAssign, Sub};
use core::time::Duration;

/// A moment on the caller's clock, to the microsecond.
///
/// Core never reads a clock: a runtime counts from when it started, and a test from wherever it
/// likes. Arithmetic saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Instant {
    micros: u64,
}

impl Instant {
    /// When the clock started.
    pub const START: Self = Self { micros: 0 };

    /// The microseconds since [`START`](Self::START).
    pub const fn as_micros(self) -> u64 {
        self.micros
    }
}

fn micros(duration: Duration) -> u64 {
    u64::try_from(duration.as_micros()).unwrap_or(u64::MAX)
}

impl Add<Duration> for Instant {
    type Output = Self;

    #[inline]
    fn add(self, duration: Duration) -> Self {
        Self { micros: self.micros.saturating_add(micros(duration)) }
    }
}

impl AddAssign<Duration> for Instant {
    #[inline]
    fn add_assign(&mut self, duration: Duration) {
        *self = *self + duration;
    }
}

impl Sub<Duration> for Instant {
    type Output = Self;

    #[inline]
    fn sub(self, duration: Duration) -> Self {
        Self { micros: self.micros.saturating_sub(micros(duration)) }
    }
}

impl Sub for Instant {
    type Output = Duration;

    /// The time since `earlier`, or zero if that is in fact later.
    #[inline]
    fn sub(self, earlier: Self) -> Duration {
        Duration::from_micros(self.micros.saturating_sub(earlier.micros))
    }
}

/// A duration in four bytes, rounded up to a millisecond. Past 49 days it is for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Millis(u32);

impl Millis {
    /// The moment this long after `start`.
    #[inline]
    pub(crate) fn after(self, start: Instant) -> Instant {
        let micros = if self.0 == u32::MAX { u64::MAX } else { u64::from(self.0) * 1000 };
        Instant { micros: start.micros.saturating_add(micros) }
    }
}

impl From<Duration> for Millis {
    fn from(duration: Duration) -> Self {
        Self(u32::try_from(micros(duration).div_ceil(1000)).unwrap_or(u32::MAX))
    }
}
