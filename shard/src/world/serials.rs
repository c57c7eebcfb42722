//! Hands out serials, so that no client ever takes one thing for another.
//!
//! Serials rise to the end of their range and then start again, passing over those in use.
//!
//! - A client may see a thing before it is saved, so a serial must lie below a ceiling that is
//!   already on disk. A crash skips to that ceiling.
//! - The serials to pass over in one half of the range are noted when the count enters the other
//!   half. So between two starts of the server, one that is freed rests for half a lap at least.

use std::collections::VecDeque;

use runewire_core::wire::Serial;

/// How many serials are reserved on disk ahead of use.
const RESERVE: u64 = 1 << 20;

/// Where the count of mobiles and that of items go on after a restart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Unused {
    pub(crate) mobile: Serial,
    pub(crate) item: Serial,
}

/// How many serials a range has gone through, over all its laps since the server started.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Count(u64);

/// The counts that may be reached once a save has recorded them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reservation {
    pub(crate) unused: Unused,
    mobiles: Count,
    items: Count,
}

#[derive(Debug)]
pub(crate) struct Serials {
    pub(super) mobiles: SerialRange,
    pub(super) items: SerialRange,
}

impl Serials {
    pub(super) fn resume(saved: Option<Unused>) -> Self {
        let first_item = Serial(Serial::FIRST_ITEM.0 + 1);
        let next = saved.unwrap_or(Unused { mobile: Serial::FIRST_MOBILE, item: first_item });
        Self {
            mobiles: SerialRange::new(Serial::FIRST_MOBILE, Serial::FIRST_ITEM, next.mobile),
            items: SerialRange::new(first_item, Serial::LAST_ITEM, next.item),
        }
    }

    /// What a save should record while play goes on.
    pub(crate) fn reserve(&self) -> Reservation {
        self.reservation(self.mobiles.count_after(RESERVE), self.items.count_after(RESERVE))
    }

    /// What the last save should record. No serial is handed out after this.
    pub(crate) fn close(&mut self) -> Reservation {
        let last = self.reservation(self.mobiles.next, self.items.next);
        self.saved(last);
        last
    }

    pub(crate) fn saved(&mut self, reservation: Reservation) {
        self.mobiles.ceiling = reservation.mobiles;
        self.items.ceiling = reservation.items;
    }

    fn reservation(&self, mobiles: Count, items: Count) -> Reservation {
        let unused =
            Unused { mobile: self.mobiles.serial_at(mobiles), item: self.items.serial_at(items) };
        Reservation { unused, mobiles, items }
    }
}

#[derive(Debug)]
pub(super) struct SerialRange {
    first: Serial,
    length: u64,
    next: Count,
    ceiling: Count,
    /// The counts to pass over, in order, up to `surveyed`.
    taken: VecDeque<Count>,
    surveyed: Count,
}

impl SerialRange {
    /// Until the first save there are no clients, and so no ceiling but one lap.
    fn new(first: Serial, end: Serial, next: Serial) -> Self {
        let (length, next) = (u64::from(end.0 - first.0), next.0.saturating_sub(first.0).into());
        let (ceiling, next) = (Count(next + length), Count(next));
        Self { first, length, next, ceiling, taken: VecDeque::new(), surveyed: next }
    }

    /// `in_use` is called once in half a lap.
    pub(super) fn take<I: Iterator<Item = Serial>>(
        &mut self,
        in_use: impl Fn() -> I,
    ) -> Option<Serial> {
        while self.next < self.ceiling {
            self.survey(&in_use);
            let count = self.next;
            self.next.0 += 1;
            if self.taken.pop_front_if(|taken| *taken == count).is_none() {
                return Some(self.serial_at(count));
            }
        }
        None
    }

    /// Notes what to pass over, as far as the end of the next half.
    pub(super) fn survey<I: Iterator<Item = Serial>>(&mut self, in_use: &impl Fn() -> I) {
        let half = self.length / 2;
        if self.next.0 + half < self.surveyed.0 {
            return;
        }
        let (from, to) = (self.surveyed.0, (self.next.0 / half + 2) * half);
        let counts = in_use().filter_map(|serial| {
            let offset = u64::from(serial.0.checked_sub(self.first.0)?);
            let count = from + (offset + self.length - from % self.length) % self.length;
            (offset < self.length && count < to).then_some(Count(count))
        });
        let mut counts: Vec<_> = counts.collect();
        counts.sort_unstable();
        self.taken.extend(counts);
        self.surveyed = Count(to);
    }

    /// The count at which so many more serials will have been handed out.
    fn count_after(&self, serials: u64) -> Count {
        let mut count = Count(self.next.0 + serials);
        for taken in &self.taken {
            if *taken >= count {
                break;
            }
            count.0 += 1;
        }
        count
    }

    fn serial_at(&self, count: Count) -> Serial {
        Serial(self.first.0 + (count.0 % self.length) as u32)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use rand::rngs::Xoshiro256PlusPlus;
    use rand::seq::IteratorRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn a_serial_comes_back_only_when_it_has_long_been_free() {
        for length in [200, 201] {
            let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
            let mut range = SerialRange::new(Serial(10), Serial(10 + length), Serial(150));
            let (mut live, mut freed_at) = (BTreeSet::from([Serial(151)]), BTreeMap::new());
            for _ in 0..20_000 {
                range.ceiling = range.count_after(1);
                let Some(serial) = range.take(|| live.iter().copied()) else { continue };
                assert!((10..10 + length).contains(&serial.0) && live.insert(serial));
                assert!(freed_at.get(&serial).is_none_or(|then| range.next.0 - then >= 100));
                if live.len() > 30 || random.random_bool(0.9) {
                    let gone = *live.iter().choose(&mut random).unwrap();
                    live.remove(&gone);
                    freed_at.insert(gone, range.next.0);
                }
            }
            assert!(range.next.0 > 20_000, "it went round a hundred times");
        }
    }

    #[test]
    fn a_reserve_reaches_past_the_serials_in_use_and_no_further() {
        let mut range = SerialRange::new(Serial(1), Serial(101), Serial(99));
        let in_use = || (1..=20).map(Serial);
        range.survey(&in_use);
        range.ceiling = range.count_after(4);
        let taken: Vec<_> = std::iter::from_fn(|| range.take(in_use)).map(|s| s.0).collect();
        assert_eq!(taken, [99, 100, 21, 22]);
    }
}
