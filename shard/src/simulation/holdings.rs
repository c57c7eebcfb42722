//! What the ledger counts.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Sub, SubAssign};

use runewire_core::wire::Serial;

use super::game::Marks;
use crate::{Item, Kind, Mobile, World};

/// What something has, or a change to that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Holdings {
    pub(super) gold: i64,
    pub(super) other_items: i64,
    pub(super) mobiles: i64,
    /// Hit points that are missing.
    pub(super) wounds: i64,
    /// The sum of the saved [`Marks`].
    pub(super) marks: i64,
}

impl Holdings {
    pub(super) fn coins(gold: i64) -> Self {
        Self { gold, ..Self::default() }
    }

    pub(super) fn goods(kind: &Kind, amount: u16) -> Self {
        match kind.key == "gold" {
            true => Self::coins(amount.into()),
            false => Self { other_items: amount.into(), ..Self::default() },
        }
    }

    /// A mobile or an item, with all that it has.
    pub(super) fn at(world: &World, serial: Serial) -> Self {
        let items = || world.all_within(serial).chain(world.item(serial));
        let mobile = world.mobile(serial);
        let owners = items().map(|item| item.serial).chain(mobile.map(|mobile| mobile.serial));
        let marks = owners.filter_map(|owner| world.saved(owner));
        Self::count(world, items(), mobile.into_iter(), marks)
    }

    pub(super) fn of_world(world: &World) -> Self {
        let marks = world.all_saved().map(|(_, marks)| marks);
        Self::count(world, world.items(), world.mobiles().chain(world.creatures()), marks)
    }

    fn count<'a>(
        world: &World,
        items: impl Iterator<Item = &'a Item>,
        mobiles: impl Iterator<Item = &'a Mobile>,
        marks: impl Iterator<Item = &'a Marks>,
    ) -> Self {
        // The shard makes boards, boxes and samples as it needs them.
        let goods = items.filter(|item| item.kind.is_movable && !is_sample(world, item));
        let mut sum: Self = goods.map(|item| Self::goods(&item.kind, item.amount)).sum();
        for Mobile { hits, .. } in mobiles {
            sum.mobiles += 1;
            sum.wounds += i64::from(hits.max() - hits.current());
        }
        Self { marks: marks.map(|marks| marks.0).sum(), ..sum }
    }

    fn combine(self, other: Self, with: fn(i64, i64) -> i64) -> Self {
        Self {
            gold: with(self.gold, other.gold),
            other_items: with(self.other_items, other.other_items),
            mobiles: with(self.mobiles, other.mobiles),
            wounds: with(self.wounds, other.wounds),
            marks: with(self.marks, other.marks),
        }
    }
}

/// Whether an item only stands for a vendor's stock.
pub(super) fn is_sample(world: &World, item: &Item) -> bool {
    let container = item.place.parent().and_then(|parent| world.item(parent));
    container.is_some_and(|container| container.kind.key == "shelf")
}

impl Add for Holdings {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.combine(other, i64::add)
    }
}

impl Sub for Holdings {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, i64::sub)
    }
}

impl AddAssign for Holdings {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Holdings {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Sum for Holdings {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Self::add)
    }
}
