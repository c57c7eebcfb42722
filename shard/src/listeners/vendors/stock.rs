//! How much a vendor has left. It is worked out when asked, so idle vendors cost nothing.

use std::collections::BTreeMap;
use std::time::SystemTime;

use runewire_core::wire::Serial;
use serde::{Deserialize, Serialize};

use crate::{Context, Saved, Shop};

/// What a vendor has sold since its stock was last full.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Sales {
    since: SystemTime,
    by_kind: BTreeMap<String, u16>,
}

impl Saved for Sales {
    const KEY: &str = "runewire.sales";
}

impl Sales {
    pub(super) fn of(cx: &Context<'_>, vendor: Serial, shop: &Shop) -> Self {
        let age = |sales: &Self| cx.date().duration_since(sales.since).unwrap_or_default();
        let recent = cx.saved(vendor).filter(|sales| age(sales) < shop.restock).cloned();
        recent.unwrap_or(Self { since: cx.date(), by_kind: BTreeMap::new() })
    }

    pub(super) fn left(&self, shop: &Shop, kind: &str) -> u16 {
        let full = shop.sells.get(kind).map_or(0, |ware| ware.stock);
        full.saturating_sub(self.by_kind.get(kind).copied().unwrap_or(0))
    }

    /// It is false, and nothing is noted, if fewer are left.
    pub(super) fn take(&mut self, shop: &Shop, kind: &str, amount: u16) -> bool {
        let is_in_stock = amount <= self.left(shop, kind);
        if is_in_stock {
            *self.by_kind.entry(kind.into()).or_default() += amount;
        }
        is_in_stock
    }
}
