//! The two layouts of `tiledata.mul`: a table of land and then one of items, in groups of records.

use std::cmp::Reverse;

pub(super) const LAND_IDS: usize = 0x4000;
pub(super) const NAME: usize = 20;
pub(super) const GROUP: usize = 32;
pub(super) const SMALLEST: usize = Layout::OLD.length(USUAL_ITEMS[0]);

const GROUP_HEADER: usize = 4;
const USUAL_ITEMS: [usize; 3] = [0x4000, 0x8000, 0x1_0000];

#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// Bytes of flags in a record.
    pub(super) flags: usize,
}

impl Layout {
    pub(super) const OLD: Self = Self { flags: 4 };
    /// From client 7.0.9.0.
    const NEW: Self = Self { flags: 8 };

    /// The file has no header, and a client goes by its own version. Here a usual length decides,
    /// and failing that the layout in which more records have a name.
    pub(super) fn of(file: &[u8]) -> Self {
        let likelihood = |layout: Self| {
            let misses = USUAL_ITEMS.map(|items| layout.length(items).abs_diff(file.len()));
            let (land, items) = file.split_at_checked(layout.land_table()).unwrap_or((file, &[]));
            let records = layout.land(land).chain(layout.items(items));
            let named = records.filter(|record| record[record.len() - NAME].is_ascii_alphabetic());
            let is_whole = !items.is_empty() && items.len() % layout.item_group() == 0;
            (misses.contains(&0), named.count(), is_whole, Reverse(misses.into_iter().min()))
        };
        if likelihood(Self::NEW) > likelihood(Self::OLD) { Self::NEW } else { Self::OLD }
    }

    pub(super) const fn land_group(self) -> usize {
        GROUP_HEADER + GROUP * (self.flags + 2 + NAME)
    }

    pub(super) const fn item_group(self) -> usize {
        GROUP_HEADER + GROUP * (self.flags + 13 + NAME)
    }

    pub(super) const fn land_table(self) -> usize {
        LAND_IDS / GROUP * self.land_group()
    }

    const fn length(self, items: usize) -> usize {
        self.land_table() + items / GROUP * self.item_group()
    }

    pub(super) fn land(self, table: &[u8]) -> impl Iterator<Item = &[u8]> {
        records(table, self.land_group())
    }

    pub(super) fn items(self, table: &[u8]) -> impl Iterator<Item = &[u8]> {
        records(table, self.item_group())
    }
}

fn records(table: &[u8], group: usize) -> impl Iterator<Item = &[u8]> {
    let record = (group - GROUP_HEADER) / GROUP;
    table.chunks_exact(group).flat_map(move |group| group[GROUP_HEADER..].chunks_exact(record))
}
