//! Items and posts that come, go or change.

use runewire_core::connection::Connection;
use runewire_core::packet::item::{LiftRefusal, LiftRejected};
use runewire_core::packet::world::RemoveEntity;
use runewire_core::wire::{Layer, Serial};
use runewire_hub::Recipient;

use super::sight::{ids, recipients};
use super::{Presenter, packets};
use crate::world::{End, Item, Place};

impl Presenter<'_> {
    /// Shows an item, where it now is, to all who see that place.
    pub(super) fn item_arrived(&mut self, serial: Serial) {
        let Some(item) = self.world.item(serial) else { return };
        self.draw_item(&recipients(self.view.sight.audience(self.world, item, item.place)), item);
        self.belongings_changed(item.place);
    }

    pub(super) fn item_moved(&mut self, serial: Serial, from: Place) {
        let Some(item) = self.world.item(serial) else { return };
        match (from, item.place) {
            // Showing it anew moves it, and with no flicker.
            (Place::Ground { .. }, Place::Ground { .. }) => {
                let (sight, world) = (&self.view.sight, self.world);
                let saw = sight.audience(world, item, from).into_iter();
                let lost = ids(saw.filter(|viewer| !sight.sees_in_place(world, *viewer, item)));
                self.network.broadcast(lost, RemoveEntity { serial });
            }
            _ => self.item_left(item, from),
        }
        self.item_arrived(serial);
    }

    pub(super) fn item_removed(&mut self, item: &Item, end: End) {
        if end != End::WithParent {
            self.item_left(item, item.place);
        }
        self.close_for_all(item.serial);
    }

    pub(super) fn post_added(&mut self, board: Serial, post: Serial) {
        if let Some(post) = self.world.post(board, post) {
            let readers = ids(self.view.sight.looking_into(self.world, board));
            self.network.broadcast(readers, packets::post_as_item(post));
        }
    }

    pub(super) fn post_removed(&mut self, board: Serial, serial: Serial) {
        let readers = ids(self.view.sight.looking_into(self.world, board));
        self.network.broadcast(readers, RemoveEntity { serial });
    }

    pub(crate) fn draw_item(&mut self, to: &[Recipient], item: &Item) {
        let terrain = self.terrain;
        self.network.broadcast_to(to, |caps| packets::item(item, terrain, caps));
        self.announce_item(to, item);
    }

    fn item_left(&mut self, item: &Item, place: Place) {
        let serial = item.serial;
        if let Place::Held { mobile } = place
            && let Some(viewer) = self.view.sight.viewer(mobile)
        {
            // The game took it off the cursor, and the player did not drop it.
            if self.network.connection(viewer.id).and_then(Connection::held) == Some(serial) {
                self.network.send(viewer.id, LiftRejected { reason: LiftRefusal::SILENT });
            }
            self.network.send(viewer.id, RemoveEntity { serial });
        }
        let audience = ids(self.view.sight.audience(self.world, item, place));
        self.network.broadcast(audience, RemoveEntity { serial });
        self.belongings_changed(place);
    }

    fn belongings_changed(&mut self, place: Place) {
        let owner = self.world.owner(place).and_then(|owner| self.view.sight.viewer(owner));
        let Some(owner) = owner else { return };
        if matches!(place, Place::Worn { layer: Layer::MOUNT, .. }) {
            self.set_pace(owner);
        }
        self.refresh_status_later(owner.serial);
    }
}
