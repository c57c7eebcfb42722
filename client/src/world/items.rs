//! Following items: on the ground, in containers, worn and lifted.

use std::collections::BTreeSet;

use runewire_core::packet::container::ContainerItem;
use runewire_core::packet::item::{LiftRefusal, PickUpItem, WorldItemOld};
use runewire_core::wire::{Graphic, Layer, List, Serial};

use super::{Cap, Event, Item, Place, World};

const MOST_ITEMS: usize = 20_000;
const MOST_ON_A_MOBILE: usize = 256;

/// A client takes a lifted item out of its world by itself, since some servers say nothing.
#[derive(Debug, Default)]
pub(super) struct Hand {
    pub(super) held: Option<Item>,
    /// The item as it was, to put back if the lift is refused before any other word of it.
    undo: Option<Item>,
    /// The first refusal since the last lift.
    refusal: Option<LiftRefusal>,
}

impl World {
    pub(crate) fn lift_refusal(&self) -> Option<LiftRefusal> {
        self.hand.refusal
    }

    pub(super) fn show_on_ground(&mut self, it: WorldItemOld) {
        let graphic = Graphic(it.graphic.0.wrapping_add(it.graphic_offset.into()));
        let item = Item::new(it.serial, graphic, it.hue, Place::Ground(it.at));
        self.show_item(Item { amount: it.amount, is_multi: it.multi, ..item });
    }

    pub(super) fn show_inside(&mut self, it: ContainerItem, rank: u16) {
        let graphic = Graphic(it.graphic.0.wrapping_add(it.graphic_offset.into()));
        let place = Place::Inside { container: it.container, x: it.x, y: it.y };
        let item = Item::new(it.serial, graphic, it.hue, place);
        self.show_item(Item { amount: it.amount, rank, ..item });
    }

    /// A listing replaces all that was known to be in its container.
    pub(super) fn list_contents(&mut self, items: List<'_, ContainerItem>) {
        if let Some(first) = items.iter().next().filter(|first| first.container.is_item()) {
            let listed = BTreeSet::from_iter(items.iter().map(|item| item.serial));
            self.store.remove_children(first.container, |old| !listed.contains(&old.serial));
        }
        (0..).zip(items).for_each(|(rank, item)| self.show_inside(item, rank));
    }

    pub(super) fn show_item(&mut self, mut item: Item) {
        let (serial, parent) = (item.serial, item.place.parent());
        if !serial.is_item() {
            return;
        }
        self.hand.undo.take_if(|lifted| lifted.serial == serial);
        let known = self.item(serial);
        let is_new = known.is_none_or(|known| known.place.parent() != parent);
        if let Some(known) = known {
            item.is_open = known.is_open;
            if (known.graphic, known.amount) == (item.graphic, item.amount) {
                item.description = known.description.clone();
            }
        }
        let has_footing = match item.place {
            Place::Ground(at) => self.is_in_view(at, item.is_multi),
            // A real client makes such an item anew, so a container loses its contents.
            Place::Inside { .. } => {
                self.store.remove(serial);
                item.is_open = false;
                self.item(parent).is_some() || self.mobile(parent).is_some()
            }
            Place::Worn { mobile, layer } => {
                let is_displaced = |old: &Item| old.place == item.place && old.serial != serial;
                // Layer 0 is no layer, so it holds any number.
                if layer != Layer(0) && mobile.is_mobile() {
                    self.store.remove_children(mobile, is_displaced);
                }
                self.mobile(mobile).is_some()
            }
        };
        if !has_footing {
            self.store.remove(serial);
        } else if self.has_room_for(&item) {
            self.insert(item, is_new);
        } else {
            self.store.remove(serial);
            self.emit(Event::Capped(Cap::Items));
        }
    }

    fn has_room_for(&self, item: &Item) -> bool {
        let parent = item.place.parent();
        let others = self.contents(parent).filter(|other| other.serial != item.serial);
        let is_laden = parent.is_mobile() && others.count() >= MOST_ON_A_MOBILE;
        !is_laden && (self.store.item_count() < MOST_ITEMS || self.item(item.serial).is_some())
    }

    fn insert(&mut self, item: Item, is_new: bool) {
        // Nobody asks after what others wear, which in a crowd is most of all items.
        let parent = item.place.parent();
        if item.name().is_empty() && (!parent.is_mobile() || self.store.is_player(parent)) {
            self.store.unnamed.insert(item.serial);
        }
        if is_new && item.position().is_some() {
            self.emit(Event::Appeared(item.serial));
        }
        self.store.insert(item);
    }

    pub(super) fn open_container(&mut self, serial: Serial) {
        if self.store.set_open(serial, true) {
            self.store.empty(serial);
            self.used.1 |= self.used.0 == serial;
            self.emit(Event::ContainerOpened(serial));
        }
    }

    pub(super) fn remove(&mut self, serial: Serial) {
        self.hand.undo.take_if(|lifted| lifted.serial == serial);
        self.store.remove(serial);
    }

    pub(super) fn lift(&mut self, lift: PickUpItem) {
        self.hand.refusal = None;
        if self.hand.held.is_none()
            && lift.item.is_item()
            && let Some(item) = self.store.remove(lift.item)
        {
            let amount = lift.amount.clamp(1, item.amount());
            self.hand = Hand {
                held: Some(Item { amount, ..item.clone() }),
                undo: Some(item),
                refusal: None,
            };
        }
    }

    pub(super) fn undo_lift(&mut self, reason: LiftRefusal) {
        let refusal = self.hand.refusal.or(Some(reason));
        if let Some(item) =
            std::mem::replace(&mut self.hand, Hand { refusal, ..Hand::default() }).undo
        {
            self.show_item(Item { is_open: false, ..item });
        }
        self.emit(Event::LiftRefused(reason));
    }
}
