use runewire_core::wire::Serial;

/// How far ahead of use item serials are reserved on disk. A crash skips what was left of them.
const RESERVE: u32 = 1 << 16;

/// The first mobile and item serials that have never been used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Unused {
    pub(crate) mobile: Serial,
    pub(crate) item: Serial,
}

/// Hands out serials so that none comes twice, even across a crash.
///
/// A client may see an item before it is saved, so an item's serial must be below a ceiling that
/// is already on disk. Mobiles need none: nobody hears of one until it is saved.
#[derive(Debug)]
pub(crate) struct Serials {
    next: Unused,
    saved_ceiling: Serial,
    first_unsaved_mobile: Serial,
}

impl Serials {
    /// Until the first save there are no clients, and so no ceiling.
    pub(crate) fn resume(saved: Option<Unused>) -> Self {
        let next = saved.unwrap_or(Unused {
            mobile: Serial::FIRST_MOBILE,
            item: Serial(Serial::FIRST_ITEM.0 + 1),
        });
        Self { next, saved_ceiling: Serial::LAST_ITEM, first_unsaved_mobile: next.mobile }
    }

    pub(crate) fn next_mobile(&mut self) -> Option<Serial> {
        take_below(&mut self.next.mobile, Serial::FIRST_ITEM)
    }

    pub(crate) fn next_item(&mut self) -> Option<Serial> {
        take_below(&mut self.next.item, self.saved_ceiling)
    }

    /// What a save should record while play goes on.
    pub(crate) fn with_reserve(&self) -> Unused {
        let item = Serial(self.next.item.0.saturating_add(RESERVE)).min(Serial::LAST_ITEM);
        Unused { item, ..self.next }
    }

    /// What the last save should record. No item serial is handed out after this.
    pub(crate) fn close(&mut self) -> Unused {
        self.saved_ceiling = self.next.item;
        self.next
    }

    pub(crate) fn saved(&mut self, unused: Unused) {
        self.saved_ceiling = unused.item;
        self.first_unsaved_mobile = unused.mobile;
    }

    /// Whether a save has succeeded since this mobile was made.
    pub(crate) fn is_saved(&self, mobile: Serial) -> bool {
        mobile < self.first_unsaved_mobile
    }
}

fn take_below(next: &mut Serial, ceiling: Serial) -> Option<Serial> {
    let serial = *next;
    (serial < ceiling).then(|| {
        next.0 += 1;
        serial
    })
}
