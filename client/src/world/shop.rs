//! Vendors' lists.

use runewire_core::packet::menu::{ContextMenu, ContextMenuEntry, EntryFlags};
use runewire_core::packet::vendor::{BuyList, SellList};
use runewire_core::wire::{Cliloc, Graphic, Hue, Layer, Serial, Text};

use super::words::clipped;
use super::{Event, Item, Place, World};

/// Clients pair the contents of this container with its prices by x, and any other's backwards.
const SORTED_CONTAINER: Graphic = Graphic(0x2AF8);
const LONGEST_NAME: usize = 256;

/// What a vendor sells, or would buy.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shop {
    /// The vendor.
    pub vendor: Serial,
    /// The lines of the list.
    pub wares: Vec<Ware>,
}

/// A line of a vendor's list.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ware {
    /// What to name in an order.
    pub serial: Serial,
    /// Its name.
    pub name: String,
    /// Its art.
    pub graphic: Graphic,
    /// Its colour.
    pub hue: Hue,
    /// How many there are.
    pub amount: u16,
    /// The gold for one.
    pub price: u32,
    pub(crate) layer: Layer,
}

#[derive(Debug, Default)]
pub(super) struct Shops {
    pub(super) buying: Option<Shop>,
    pub(super) selling: Option<Shop>,
    /// The prices that have come ahead of their window.
    priced: Shop,
    /// The last context menu, which is one way to ask for a list.
    menu: (Serial, Vec<ContextMenuEntry>),
}

impl World {
    pub(super) fn show_menu(&mut self, menu: ContextMenu<'_>) {
        self.shops.menu = (menu.serial, menu.entries.iter().collect());
    }

    /// The number of an entry that can be chosen.
    pub(crate) fn menu_entry(&self, serial: Serial, cliloc: Cliloc) -> Option<u16> {
        let (owner, entries) = &self.shops.menu;
        let entry = entries.iter().find(|entry| entry.cliloc == cliloc && *owner == serial)?;
        (!entry.flags.contains(EntryFlags::DISABLED)).then_some(entry.index)
    }

    pub(super) fn price_wares(&mut self, list: &BuyList<'_>) {
        let Some(&Item { place: Place::Worn { mobile: vendor, layer }, graphic, .. }) =
            self.item(list.container)
        else {
            return;
        };
        let mut items = Vec::from_iter(self.contents(list.container));
        items.sort_by_key(|item| match item.place {
            Place::Inside { x, .. } if graphic == SORTED_CONTAINER => x,
            _ => u16::MAX - item.rank,
        });
        let wares = items.into_iter().zip(list.items).map(|(item, entry)| {
            let (&Item { serial, graphic, hue, .. }, price) = (item, entry.price);
            let (name, amount) = (self.ware_name(entry.name), item.amount());
            Ware { serial, name, graphic, hue, amount, price, layer }
        });
        let wares = Vec::from_iter(wares);
        let priced = &mut self.shops.priced;
        priced.wares.retain(|ware| priced.vendor == vendor && ware.layer != layer);
        priced.wares.extend(wares);
        priced.vendor = vendor;
    }

    pub(super) fn open_buy_list(&mut self, vendor: Serial) {
        let priced = Some(std::mem::take(&mut self.shops.priced)).filter(|it| it.vendor == vendor);
        self.shops.buying = Some(priced.unwrap_or(Shop { vendor, wares: Vec::new() }));
        self.emit(Event::BuyListOpened(vendor));
    }

    pub(super) fn open_sell_list(&mut self, list: &SellList<'_>) {
        let wares = list.items.iter().map(|offer| Ware {
            serial: offer.serial,
            name: self.ware_name(offer.name),
            graphic: offer.graphic,
            hue: offer.hue,
            amount: offer.amount,
            price: offer.price.into(),
            layer: Layer::BACKPACK,
        });
        self.shops.selling = Some(Shop { vendor: list.vendor, wares: wares.collect() });
        self.emit(Event::SellListOpened(list.vendor));
    }

    pub(crate) fn close_lists(&mut self, vendor: Serial) {
        self.shops.buying.take_if(|shop| shop.vendor == vendor);
        self.shops.selling.take_if(|shop| shop.vendor == vendor);
        self.shops.menu = Default::default();
    }

    fn ware_name(&self, name: Text<'_>) -> String {
        let name = name.to_string();
        let name = name.parse().map_or(name, |number| self.files.translate(Cliloc(number), ""));
        clipped(&name, LONGEST_NAME).into()
    }
}
