//! What the creatures of a kind sell and buy.

use std::collections::BTreeMap;
use std::num::{NonZeroU16, NonZeroU32};
use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;

use super::Kind;

/// A vendor's shelf is a container, and this many fit in one at the default limit.
const MOST_WARES: usize = 100;

/// What each creature of a kind sells and buys.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Shop {
    /// What it sells, by the key of the item kind.
    pub sells: BTreeMap<String, Ware>,
    /// The gold that it pays for one item, by the key of its kind.
    pub buys: BTreeMap<String, u16>,
    /// How long after a first sale its stock is full again.
    pub restock: Duration,
}

/// Something that a vendor sells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(from = "WareEntry")]
#[non_exhaustive]
pub struct Ware {
    /// The gold for one.
    pub price: u32,
    /// How many it has when its stock is full.
    pub stock: u16,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WareEntry {
    price: NonZeroU32,
    stock: NonZeroU16,
}

impl From<WareEntry> for Ware {
    fn from(WareEntry { price, stock }: WareEntry) -> Self {
        Self { price: price.get(), stock: stock.get() }
    }
}

impl Shop {
    /// The same with each item kind under its own key, however the file named it.
    pub(super) fn checked(
        &self,
        mut find: impl FnMut(&String) -> Result<Arc<Kind>, String>,
    ) -> Result<Self, String> {
        let (sells, buys) = (by_key(&self.sells, &mut find)?, by_key(&self.buys, &mut find)?);
        if sells.len() > MOST_WARES {
            return Err(format!("sells more than {MOST_WARES} kinds"));
        }
        let is_at_a_loss = |(key, pays): &(&String, &u16)| {
            sells.get(*key).is_some_and(|ware| ware.price < u32::from(**pays))
        };
        match buys.iter().find(is_at_a_loss) {
            Some((key, _)) => Err(format!("pays more for {key:?} than it asks, which mints gold")),
            None => Ok(Self { sells, buys, restock: self.restock }),
        }
    }
}

fn by_key<T: Copy>(
    named: &BTreeMap<String, T>,
    find: &mut impl FnMut(&String) -> Result<Arc<Kind>, String>,
) -> Result<BTreeMap<String, T>, String> {
    named.iter().map(|(name, value)| Ok((find(name)?.key.clone(), *value))).collect()
}
