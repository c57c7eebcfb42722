//! Lists of character slots, whose count some servers give as the number that are filled.

use super::character::{City, Slot};
use super::prelude::*;

const MOST_SLOTS: usize = 7;
const SLOT: usize = 60;

/// Follows a count, which yields to the length of the packet if the two disagree.
pub(super) struct Slots;

/// How many slots come next. `ends_well` judges the bytes that a number would leave.
fn count_slots(
    reader: &mut Reader<'_, impl Tracer>,
    ends_well: impl Fn(&[u8]) -> bool,
) -> Result<usize, Error> {
    let stated = u8::read_count(reader)?;
    let fits = |count: &usize| reader.remaining().get(count * SLOT..).is_some_and(&ends_well);
    Ok([stated].into_iter().chain(1..=MOST_SLOTS).find(fits).unwrap_or(stated))
}

impl<'a> Wire<'a, Slots> for List<'a, Slot<'a>> {
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        let city = <City as Wire>::SIZE.of(reader.capabilities()).unwrap_or_default();
        // After the cities come the flags and the last slot played, or less.
        let count = count_slots(reader, |rest| {
            let cities = rest.first().map_or(usize::MAX, |count| 1 + city * usize::from(*count));
            matches!(rest.len().checked_sub(cities), Some(0 | 4 | 6))
        })?;
        Self::read_exactly::<Plain>(reader, count)
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        <Self as Wire<Counted<u8>>>::write(self, writer)
    }
}

impl<'a> Wire<'a, Slots> for List<'a, Text<'a>> {
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        let count = count_slots(reader, <[u8]>::is_empty)?;
        Self::read_exactly::<SlotName>(reader, count)
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        <Self as Wire<Counted<u8, SlotName>>>::write(self, writer)
    }
}
