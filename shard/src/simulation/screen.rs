//! What a real client would have on screen, from the packets alone. It follows ClassicUO.

use std::collections::BTreeMap;

use runewire_core::packet::ServerPacket;
use runewire_core::packet::board::BoardView;
use runewire_core::packet::container::ContainerItem;
use runewire_core::packet::extended::ServerCommand;
use runewire_core::packet::item::{WorldItem, WorldItemOld, WornItem};
use runewire_core::packet::mobile::MobileMoving;
use runewire_core::wire::{Facet, Graphic, Hue, Layer, Point, Serial};

use crate::Place;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Thing {
    pub(super) place: Place,
    pub(super) graphic: Graphic,
    pub(super) hue: Hue,
    pub(super) amount: u16,
}

#[derive(Debug, Default)]
pub(super) struct Screen {
    pub(super) player: Serial,
    pub(super) facet: Facet,
    pub(super) at: Point,
    pub(super) range: u16,
    pub(super) mobiles: BTreeMap<Serial, MobileMoving>,
    pub(super) things: BTreeMap<Serial, Thing>,
    /// The containers and boards whose windows are open.
    pub(super) open: Vec<Serial>,
    pub(super) hand: Option<Serial>,
    pub(super) gold: u32,
    /// Of the mobiles, then of the items, that it has been shown.
    pub(super) highest: [Serial; 2],
}

impl Screen {
    /// Takes in a packet, after which the connection has the player standing `at`.
    pub(super) fn show(&mut self, packet: &ServerPacket<'_>, at: Point) {
        if std::mem::replace(&mut self.at, at) != at {
            self.forget_distant();
        }
        match *packet {
            ServerPacket::LoginConfirm(login) => (self.player, self.range) = (login.serial, 18),
            ServerPacket::ViewRange(view) => {
                self.range = view.range.into();
                self.forget_distant();
            }
            ServerPacket::ServerExtended(extended) => {
                if let ServerCommand::MapChange { facet } = extended.command {
                    self.facet = facet;
                    self.forget(|_| true);
                }
            }
            ServerPacket::MobileMoving(mobile) => self.place_mobile(mobile),
            ServerPacket::MobileIncoming(incoming) => {
                let mobile = incoming.mobile.serial;
                self.place_mobile(incoming.mobile);
                let backpack = Place::Worn { mobile, layer: Layer::BACKPACK };
                self.remove_where(|place| place.parent() == Some(mobile) && place != backpack);
                for worn in incoming.equipment.iter() {
                    let place = Place::Worn { mobile, layer: worn.layer };
                    self.put(worn.serial, place, worn.graphic, worn.hue, 1);
                }
            }
            ServerPacket::WornItem(WornItem { serial, graphic, layer, mobile, hue, .. }) => {
                self.put(serial, Place::Worn { mobile, layer }, graphic, hue, 1);
            }
            ServerPacket::WorldItem(WorldItem { serial, graphic, amount, at, hue, .. })
            | ServerPacket::WorldItemOld(WorldItemOld {
                serial, graphic, amount, at, hue, ..
            }) => {
                self.put(serial, Place::Ground { facet: self.facet, at }, graphic, hue, amount);
            }
            ServerPacket::ContainerItem(item) => self.put_inside(item),
            ServerPacket::ContainerContents(all) => {
                all.items.iter().for_each(|i| self.put_inside(i))
            }
            ServerPacket::OpenContainer(container) => self.open_empty(container.serial),
            ServerPacket::BoardReply(reply) => {
                if let BoardView::Open { board, .. } = reply.view {
                    self.open_empty(board);
                }
            }
            ServerPacket::RemoveEntity(gone) if gone.serial != self.player => {
                self.remove(gone.serial)
            }
            ServerPacket::LiftRejected(_) => self.hand = None,
            ServerPacket::MobileStatus(status) => {
                self.gold = status.stats.map_or(self.gold, |stats| stats.gold);
            }
            _ => {}
        }
    }

    /// Removes a mobile or an item with all that it holds.
    pub(super) fn remove(&mut self, serial: Serial) {
        if self.mobiles.remove(&serial).is_some() || self.things.remove(&serial).is_some() {
            self.open.retain(|other| *other != serial);
            self.remove_where(|place| place.parent() == Some(serial));
        }
    }

    fn remove_where(&mut self, is_lost: impl Fn(Place) -> bool) {
        let lost = self.things.iter().filter(|(_, thing)| is_lost(thing.place));
        for serial in Vec::from_iter(lost.map(|(serial, _)| *serial)) {
            self.remove(serial);
        }
    }

    fn forget_distant(&mut self) {
        let (here, range) = (self.at, self.range);
        self.forget(|at| here.distance(at) > range);
    }

    fn forget(&mut self, is_lost: impl Fn(Point) -> bool) {
        let lost = self.mobiles.values().filter(|m| m.serial != self.player && is_lost(m.at));
        for serial in Vec::from_iter(lost.map(|mobile| mobile.serial)) {
            self.remove(serial);
        }
        self.remove_where(|place| matches!(place, Place::Ground { at, .. } if is_lost(at)));
    }

    fn note(&mut self, serial: Serial) {
        let highest = &mut self.highest[usize::from(serial.is_item())];
        *highest = serial.max(*highest);
    }

    fn place_mobile(&mut self, mobile: MobileMoving) {
        self.note(mobile.serial);
        self.mobiles.insert(mobile.serial, mobile);
        if mobile.serial != self.player && self.at.distance(mobile.at) > self.range {
            self.remove(mobile.serial);
        }
    }

    fn put(&mut self, serial: Serial, place: Place, graphic: Graphic, hue: Hue, amount: u16) {
        self.note(serial);
        let has_footing = match place {
            Place::Ground { at, .. } => self.at.distance(at) <= self.range,
            Place::Inside { container, .. } => self.things.contains_key(&container),
            Place::Worn { mobile, .. } | Place::Held { mobile } => {
                self.mobiles.contains_key(&mobile)
            }
        };
        if has_footing {
            self.things.insert(serial, Thing { place, graphic, hue, amount });
        }
    }

    /// The client makes such an item anew, so a container loses its contents and its window.
    fn put_inside(&mut self, item: ContainerItem) {
        let ContainerItem { serial, graphic, amount, x, y, container, hue, .. } = item;
        if self.things.contains_key(&container) {
            self.remove(serial);
        }
        self.put(serial, Place::Inside { container, x, y }, graphic, hue, amount);
    }

    fn open_empty(&mut self, serial: Serial) {
        if self.things.contains_key(&serial) {
            self.remove_where(|place| place.parent() == Some(serial));
            self.open.retain(|other| *other != serial);
            self.open.push(serial);
        }
    }
}
