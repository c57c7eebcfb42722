//! Opening and closing a container for one player.

use runewire_core::packet::container::{ContainerContents, ContainerItem, OpenContainer};
use runewire_core::packet::gump::GumpArt;
use runewire_core::packet::world::RemoveEntity;
use runewire_core::wire::{Layer, Serial};

use super::sight::Opened;
use super::{Access, Presenter, Viewer, packets};
use crate::world::{Item, Place};

impl Presenter<'_> {
    /// Keeps a player told of what goes in and out, and lends it the container if it must.
    pub(crate) fn watch(&mut self, viewer: Viewer, container: &Item, access: Access) {
        let is_lent = !self.view.sight.sees_in_place(self.world, viewer, container);
        if is_lent {
            self.lend(viewer, container);
        }
        let opened = Opened { container: container.serial, access, is_lent };
        if let Some(oldest) = self.view.sight.open(viewer.serial, opened) {
            self.close(viewer, oldest);
        }
    }

    pub(crate) fn open_window(&mut self, viewer: Viewer, container: Serial, gump: GumpArt) {
        // In this order, as opening empties the client's copy.
        self.network
            .send(viewer.id, OpenContainer { serial: container, gump, ..Default::default() });
        self.list_contents(viewer, container);
    }

    /// Taking a container off the client is what closes its window, in every client.
    pub(crate) fn close(&mut self, viewer: Viewer, container: Serial) {
        let Some(closed) = self.view.sight.close(viewer.serial, container) else { return };
        let item = self.world.item(container);
        let in_place = item.filter(|item| self.view.sight.sees_in_place(self.world, viewer, item));
        if closed.is_lent || in_place.is_some() {
            self.network.send(viewer.id, RemoveEntity { serial: container });
        }
        in_place.into_iter().for_each(|item| self.draw_item(&[viewer.id.into()], item));
    }

    pub(super) fn close_for_all(&mut self, container: Serial) {
        for player in self.view.sight.openers(container).to_vec() {
            self.view
                .sight
                .viewer(player)
                .into_iter()
                .for_each(|viewer| self.close(viewer, container));
        }
    }

    /// Some clients crash if their view is emptied while the bank box is open.
    pub(super) fn close_concealed(&mut self, viewer: Viewer) {
        let opened = self.view.sight.all_opened(viewer.serial).iter();
        let opened: Vec<_> = opened.filter_map(|open| self.world.item(open.container)).collect();
        for container in opened.into_iter().filter(|container| container.kind.is_concealed) {
            self.close(viewer, container.serial);
        }
    }

    /// Showing a mobile anew makes the client drop all else that it had on that mobile.
    pub(super) fn lend_again(&mut self, viewer: Viewer) {
        let lent = self.view.sight.all_opened(viewer.serial).iter().filter(|opened| opened.is_lent);
        let lent: Vec<_> = lent.filter_map(|opened| self.world.item(opened.container)).collect();
        for container in lent {
            self.lend(viewer, container);
            self.list_contents(viewer, container.serial);
        }
    }

    /// A client opens only a container that it knows, and keeps one only on a mobile in its view.
    fn lend(&mut self, viewer: Viewer, container: &Item) {
        let is_in_view = |mobile: &Serial| {
            let mobile = self.world.mobile(*mobile);
            mobile.is_some_and(|mobile| self.view.sight.sees_mobile(self.world, viewer, mobile))
        };
        let wearer = container.place.parent().filter(is_in_view);
        match container.place {
            Place::Worn { layer, .. } if wearer.is_some() && layer <= Layer::BANK => {
                self.draw_item(&[viewer.id.into()], container)
            }
            _ => {
                let Item { serial, graphic, hue, .. } = *container;
                let container = wearer.unwrap_or(viewer.serial);
                let lent = ContainerItem {
                    serial,
                    graphic,
                    hue,
                    amount: 1,
                    container,
                    ..Default::default()
                };
                self.network.send(viewer.id, lent);
            }
        }
    }

    fn list_contents(&mut self, viewer: Viewer, container: Serial) {
        let world = self.world;
        let shown = || world.contents(container).filter(|item| !item.kind.is_concealed);
        let items: Vec<_> = shown().filter_map(packets::contained).collect();
        self.network.send(viewer.id, ContainerContents { items: items[..].into() });
        shown().for_each(|item| self.announce_item(&[viewer.id.into()], item));
    }
}
