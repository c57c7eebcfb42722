//! The one vendor's window that a client shows.

use super::{Verdict, accept};
use crate::intent::{Buy, Sell};
use crate::packet::vendor::{BuyRequest, SellRequest};
use crate::wire::{List, Serial};

/// In a [`BuyRequest`], any other flag buys nothing.
const BUYS: u8 = 2;

/// A vendor has two containers, each priced by a list whose count is one byte.
const MOST_PURCHASES: usize = 2 * u8::MAX as usize;

/// A list that was sent, and for which vendor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ShopList {
    Buying(Serial),
    Selling { vendor: Serial, entries: u16 },
}

#[derive(Clone, Debug, Default)]
pub(super) struct Shop {
    pub(super) open: Option<ShopList>,
}

impl Shop {
    pub(super) fn close(&mut self, closed: Serial) {
        self.open.take_if(|list| {
            let (ShopList::Buying(vendor) | ShopList::Selling { vendor, .. }) = *list;
            vendor == closed
        });
    }

    pub(super) fn buy<'b>(&mut self, request: BuyRequest<'b>) -> Verdict<'b> {
        let BuyRequest { vendor, flag, items } = request;
        match self.open.take_if(|list| *list == ShopList::Buying(vendor)) {
            Some(_) if flag != BUYS => accept(Buy { vendor, items: List::default() }),
            Some(_) if items.len() <= MOST_PURCHASES => accept(Buy { vendor, items }),
            _ => Ok(None),
        }
    }

    pub(super) fn sell<'b>(
        &mut self,
        SellRequest { vendor, items }: SellRequest<'b>,
    ) -> Verdict<'b> {
        let is_asked =
            |list: &mut _| matches!(*list, ShopList::Selling { vendor: it, .. } if it == vendor);
        match self.open.take_if(is_asked) {
            Some(ShopList::Selling { entries, .. }) if items.len() <= entries.into() => {
                accept(Sell { vendor, items })
            }
            _ => Ok(None),
        }
    }
}
