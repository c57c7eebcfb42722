//! The mobiles and items, and what holds what.

use std::collections::{BTreeMap, BTreeSet};

use runewire_core::wire::Serial;

use super::lists::{Items, Source};
use super::names::Description;
use super::{Item, Mobile};

/// An item is here only while its parent is, so there are no orphans and no cycles.
#[derive(Debug, Default)]
pub(super) struct Store {
    pub(super) player: Mobile,
    pub(super) mobiles: BTreeMap<Serial, Mobile>,
    /// What the server has yet to be asked the name of. Mobiles sort first.
    pub(super) unnamed: BTreeSet<Serial>,
    items: BTreeMap<Serial, Item>,
    /// The parent and the serial of each item.
    links: BTreeSet<(Serial, Serial)>,
}

impl Store {
    pub(super) fn mobile(&self, serial: Serial) -> Option<&Mobile> {
        if self.is_player(serial) { Some(&self.player) } else { self.mobiles.get(&serial) }
    }

    pub(super) fn mobile_mut(&mut self, serial: Serial) -> Option<&mut Mobile> {
        if self.is_player(serial) { Some(&mut self.player) } else { self.mobiles.get_mut(&serial) }
    }

    pub(super) fn is_player(&self, serial: Serial) -> bool {
        serial == self.player.serial() && serial != Serial::NONE
    }

    pub(super) fn items(&self) -> Items<'_> {
        Items(Source::All(self.items.values()))
    }

    pub(super) fn item_count(&self) -> usize {
        self.items.len()
    }

    pub(super) fn item(&self, serial: Serial) -> Option<&Item> {
        self.items.get(&serial)
    }

    pub(super) fn set_open(&mut self, serial: Serial, is_open: bool) -> bool {
        self.items.get_mut(&serial).map(|item| item.is_open = is_open).is_some()
    }

    pub(super) fn description_mut(&mut self, serial: Serial) -> Option<&mut Description> {
        match serial.is_item() {
            true => self.items.get_mut(&serial).map(|item| &mut item.description),
            false => self.mobile_mut(serial).map(|mobile| &mut mobile.description),
        }
    }

    pub(super) fn children(&self, parent: Serial) -> Items<'_> {
        let links = self.links.range((parent, Serial::NONE)..=(parent, Serial::WORLD));
        Items(Source::Linked(links, &self.items))
    }

    /// The children first, then theirs, and so on.
    pub(super) fn descendants(&self, parent: Serial) -> Items<'_> {
        let (mut found, mut searched) = (Vec::from_iter(self.children(parent)), 0);
        while let Some(container) = found.get(searched).map(|item| item.serial) {
            found.extend(self.children(container));
            searched += 1;
        }
        Items(Source::Listed(found.into_iter()))
    }

    /// Adds or replaces an item, whose parent must be here and not inside it. It keeps its contents.
    pub(super) fn insert(&mut self, item: Item) {
        let link = (item.place.parent(), item.serial);
        if let Some(old) = self.items.insert(item.serial, item) {
            self.links.remove(&(old.place.parent(), old.serial));
        }
        self.links.insert(link);
    }

    /// Removes a mobile or an item with all that it holds, and gives the item.
    pub(super) fn remove(&mut self, serial: Serial) -> Option<Item> {
        let item = self.take_item(serial);
        if item.is_some() || self.mobiles.remove(&serial).is_some() {
            self.unnamed.remove(&serial);
            self.empty(serial);
        }
        item
    }

    pub(super) fn empty(&mut self, parent: Serial) {
        for serial in Vec::from_iter(self.descendants(parent).map(Item::serial)) {
            self.take_item(serial);
        }
    }

    pub(super) fn remove_children(&mut self, parent: Serial, is_lost: impl Fn(&Item) -> bool) {
        let lost = self.children(parent).filter(|item| is_lost(item));
        for serial in Vec::from_iter(lost.map(Item::serial)) {
            self.remove(serial);
        }
    }

    fn take_item(&mut self, serial: Serial) -> Option<Item> {
        let item = self.items.remove(&serial)?;
        self.links.remove(&(item.place.parent(), serial));
        self.unnamed.remove(&serial);
        Some(item)
    }
}
