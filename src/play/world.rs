//! The players and items that the server has shown.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use runewire_core::packet::ServerPacket;
use runewire_core::packet::container::ContainerItem;
use runewire_core::packet::item::WorldItem;
use runewire_core::packet::mobile::{MobileMoving, Notoriety};
use runewire_core::wire::{Graphic, Layer, Point, Serial, Text};

use super::naming;

/// More than an honest server shows at once. Any beyond are left out.
const MOST_THINGS: usize = 20_000;
/// How many containers deep a list goes.
const DEEPEST: usize = 8;
const USUAL_VIEW_RANGE: u8 = 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Mobile(Notoriety),
    Item { graphic: Graphic, amount: u16 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Ground(Point),
    Inside(Serial),
}

#[derive(Debug)]
pub(super) struct Thing {
    pub(super) serial: Serial,
    pub(super) kind: Kind,
    pub(super) place: Place,
    name: Option<String>,
}

impl Thing {
    pub(super) fn name(&self) -> String {
        let Kind::Item { graphic, amount } = self.kind else {
            return self.name.clone().unwrap_or_else(|| "someone".into());
        };
        let name = self.name.as_deref().or(naming::look(graphic).1);
        let name = name.map_or_else(|| format!("item {graphic}"), String::from);
        let is_counted = amount <= 1 || name.starts_with(|first: char| first.is_ascii_digit());
        if is_counted { name } else { format!("{amount} {name}") }
    }
}

/// A line of a list: a thing, and how many containers it is inside.
pub(super) type Row<'a> = (&'a Thing, usize);

#[derive(Debug, Default)]
pub(super) struct World {
    pub(super) player: Serial,
    pub(super) position: Point,
    pub(super) backpack: Option<Serial>,
    /// What the server has yet to be asked the name of.
    pub(super) unnamed: BTreeSet<Serial>,
    view_range: Option<u8>,
    things: BTreeMap<Serial, Thing>,
}

impl World {
    pub(super) fn receive(&mut self, packet: &ServerPacket<'_>) {
        match packet {
            ServerPacket::LoginConfirm(login) => self.player = login.serial,
            ServerPacket::ViewRange(view) => self.view_range = Some(view.range),
            ServerPacket::MobileMoving(mobile) => self.show_mobile(mobile),
            ServerPacket::MobileIncoming(incoming) => {
                self.show_mobile(&incoming.mobile);
                for item in incoming.equipment {
                    self.wear(incoming.mobile.serial, item.serial, item.layer);
                }
            }
            ServerPacket::WornItem(item) => self.wear(item.mobile, item.serial, item.layer),
            ServerPacket::WorldItem(item) => self.show_on_ground(*item),
            ServerPacket::WorldItems(it) => it.items.iter().for_each(|it| self.show_on_ground(it)),
            ServerPacket::WorldItemOld(item) => {
                let kind = Kind::Item { graphic: item.graphic, amount: item.amount };
                self.show(item.serial, kind, Place::Ground(item.at));
            }
            ServerPacket::OpenContainer(opened) => {
                self.things.retain(|_, thing| thing.place != Place::Inside(opened.serial));
            }
            ServerPacket::ContainerItem(item) => self.show_inside(*item),
            ServerPacket::ContainerContents(it) => {
                it.items.iter().for_each(|it| self.show_inside(it))
            }
            ServerPacket::RemoveEntity(gone) => drop(self.things.remove(&gone.serial)),
            ServerPacket::Tooltip(tooltip) => {
                if let Some(first) = tooltip.properties.iter().next() {
                    self.label(tooltip.serial, first.arguments);
                }
            }
            _ => {}
        }
    }

    pub(super) fn label(&mut self, serial: Serial, text: Text<'_>) {
        if let Some(thing) = self.things.get_mut(&serial) {
            thing.name = naming::name_in(text);
        }
    }

    /// Moves the player, and forgets what is now out of view, as servers expect a client to.
    pub(super) fn look_from(&mut self, position: Point) {
        self.position = position;
        let range = self.view_range.unwrap_or(USUAL_VIEW_RANGE).into();
        let known: BTreeSet<_> = self.things.keys().copied().chain(self.backpack).collect();
        self.things.retain(|_, thing| match thing.place {
            Place::Ground(at) => at.distance(position) <= range,
            Place::Inside(container) => known.contains(&container),
        });
        self.unnamed.retain(|serial| self.things.contains_key(serial));
    }

    /// Everything on the ground but the player, and where.
    pub(super) fn on_ground(&self) -> impl DoubleEndedIterator<Item = (&Thing, Point)> {
        self.things.values().filter_map(|thing| match thing.place {
            Place::Ground(at) if thing.serial != self.player => Some((thing, at)),
            _ => None,
        })
    }

    pub(super) fn carried(&self) -> Vec<Row<'_>> {
        let place = self.backpack.map(Place::Inside);
        self.with_contents(self.things.values().filter(|thing| Some(thing.place) == place))
    }

    /// What is on the ground, nearest first.
    pub(super) fn nearby(&self) -> Vec<Row<'_>> {
        let mut things = Vec::from_iter(self.on_ground());
        things.sort_by_key(|(_, at)| at.distance(self.position));
        self.with_contents(things.into_iter().map(|(thing, _)| thing))
    }

    fn with_contents<'a>(
        &'a self,
        tops: impl DoubleEndedIterator<Item = &'a Thing>,
    ) -> Vec<Row<'a>> {
        let mut contents: HashMap<_, Vec<_>> = HashMap::new();
        for thing in self.things.values() {
            if let Place::Inside(container) = thing.place {
                contents.entry(container).or_default().push(thing);
            }
        }
        let mut rows = Vec::new();
        let mut pending = Vec::from_iter(tops.rev().map(|thing| (thing, 0)));
        while let Some((thing, depth)) = pending.pop() {
            rows.push((thing, depth));
            let inside = contents.remove(&thing.serial).filter(|_| depth < DEEPEST);
            pending.extend(inside.into_iter().flatten().rev().map(|thing| (thing, depth + 1)));
        }
        rows
    }

    fn wear(&mut self, mobile: Serial, item: Serial, layer: Layer) {
        self.things.remove(&item);
        if mobile == self.player && layer == Layer::BACKPACK {
            self.backpack = Some(item);
        }
    }

    fn show_mobile(&mut self, mobile: &MobileMoving) {
        self.show(mobile.serial, Kind::Mobile(mobile.notoriety), Place::Ground(mobile.at));
    }

    fn show_on_ground(&mut self, WorldItem { serial, graphic, amount, at, .. }: WorldItem) {
        self.show(serial, Kind::Item { graphic, amount }, Place::Ground(at));
    }

    fn show_inside(
        &mut self,
        ContainerItem { serial, graphic, amount, container, .. }: ContainerItem,
    ) {
        self.show(serial, Kind::Item { graphic, amount }, Place::Inside(container));
    }

    fn show(&mut self, serial: Serial, kind: Kind, place: Place) {
        if let Some(known) = self.things.get_mut(&serial).filter(|known| known.kind == kind) {
            known.place = place;
        } else if self.things.len() < MOST_THINGS && self.unnamed.len() < MOST_THINGS {
            self.things.insert(serial, Thing { serial, kind, place, name: None });
            self.unnamed.insert(serial);
        }
    }
}
