//! Making, moving, changing and removing items.

use runewire_core::connection::Connection;
use runewire_core::packet::item::{LiftRefusal, LiftRejected};
use runewire_core::packet::world::RemoveEntity;
use runewire_core::service::ConnectionId;
use runewire_core::wire::{Facet, Hue, Point, Serial};

use crate::event::ItemMoved;
use crate::hooks::Call;
use crate::{Context, Item, Misfit, Place, view};

impl Context<'_> {
    /// Makes an item of a kind, named by its key or by a graphic such as `"0x0EED"`.
    pub fn create_item(&mut self, kind: &str, amount: u16, place: Place) -> Result<Serial, Misfit> {
        self.world().check_fit(None, place)?;
        let item = self.new_item(kind, amount, place)?;
        Ok(self.add_item(item))
    }

    /// Moves an item, if there is room. A worn item's layer is not checked against its kind.
    pub fn move_item(&mut self, item: Serial, to: Place) -> Result<(), Misfit> {
        self.world().item(item).ok_or(Misfit::Missing)?;
        self.world().check_fit(Some(item), to)?;
        self.force_item(item, to);
        Ok(())
    }

    /// Removes an item for good, with all that it holds.
    pub fn remove_item(&mut self, item: Serial) {
        self.hide_item(item);
        self.shard.world.remove_item(item);
    }

    /// Colours an item.
    pub fn set_hue(&mut self, item: Serial, hue: Hue) {
        self.edit_item(item, |item| item.hue = hue);
    }

    /// Changes the size of a pile.
    pub fn set_amount(&mut self, item: Serial, amount: u16) -> Result<(), Misfit> {
        self.world().item(item).ok_or(Misfit::Missing)?.kind.check_amount(amount)?;
        self.edit_item(item, |item| item.amount = amount);
        Ok(())
    }

    /// An item with a serial of its own, not yet in the world.
    pub(crate) fn new_item(
        &mut self,
        kind: &str,
        amount: u16,
        place: Place,
    ) -> Result<Item, Misfit> {
        let shard = &mut *self.shard;
        let kind = shard.kinds.find(kind, &*shard.terrain).ok_or(Misfit::Missing)?;
        kind.check_amount(amount)?;
        let mut item =
            Item::new(shard.world.serials.next_item().ok_or(Misfit::NoSerial)?, kind, place);
        item.amount = amount;
        Ok(item)
    }

    pub(crate) fn add_item(&mut self, item: Item) -> Serial {
        let serial = item.serial;
        self.shard.world.add_item(item);
        self.show_item(serial);
        serial
    }

    /// Moves an item whether or not there is room.
    pub(crate) fn force_item(&mut self, item: Serial, to: Place) {
        let Some(from) = self.world().item(item).map(|item| item.place) else { return };
        self.hide_item(item);
        self.shard.world.relocate(item, to);
        self.show_item(item);
        self.emit(ItemMoved { item, from, to });
    }

    /// Puts an item in a mobile's backpack, or at its feet if it must. It cannot fail.
    pub(crate) fn stow(&mut self, mobile: Serial, item: Serial) {
        let in_backpack =
            self.world().spot_in_backpack(mobile).map(|spot| self.move_item(item, spot));
        if in_backpack != Some(Ok(()))
            && let Some((facet, at)) = self.world().locate(Place::Held { mobile })
        {
            let at = self.free_tile_near(facet, at).unwrap_or(at);
            self.force_item(item, Place::Ground { facet, at });
        }
    }

    /// The nearest tile with room, or else refused drops could pile up on one without limit.
    fn free_tile_near(&self, facet: Facet, from: Point) -> Option<Point> {
        const FURTHEST: i16 = 8;
        let (world, terrain) = (self.world(), &self.shard.terrain);
        let ring = |radius: i16| {
            let square =
                (-radius..=radius).flat_map(move |x| (-radius..=radius).map(move |y| (x, y)));
            square.filter(move |(x, y)| x.abs().max(y.abs()) == radius)
        };
        (0..=FURTHEST).flat_map(ring).find_map(|(east, south)| {
            let (x, y) = (from.x.checked_add_signed(east)?, from.y.checked_add_signed(south)?);
            let at = terrain.land(world.scene(facet), from, Point { x, y, ..from })?;
            let has_room = world.check_fit(None, Place::Ground { facet, at }).is_ok();
            (has_room && terrain.in_sight(world.scene(facet), from, at)).then_some(at)
        })
    }

    pub(crate) fn edit_item(&mut self, item: Serial, edit: impl FnOnce(&mut Item)) {
        self.shard.world.edit_item(item, edit);
        self.show_item(item);
    }

    /// The clients that are shown what is at `place`.
    pub(crate) fn audience(&self, place: Place) -> Vec<ConnectionId> {
        let (world, sessions) = (self.world(), &self.shard.sessions);
        let watching =
            world.locate(place).into_iter().flat_map(|(facet, at)| sessions.watching(facet, at));
        match (place, world.owner(place)) {
            (Place::Held { .. }, _) => Vec::new(),
            (Place::Inside { .. }, Some(owner)) => sessions.playing(owner).into_iter().collect(),
            (Place::Inside { container, .. }, None) => watching
                .filter(|id| sessions.get(*id).is_some_and(|session| session.has_opened(container)))
                .collect(),
            (_, Some(wearer)) if sessions.playing(wearer).is_none() => Vec::new(),
            _ => watching.collect(),
        }
    }

    fn show_item(&mut self, serial: Serial) {
        let Some(item) = self.shard.world.item(serial) else { return };
        let (place, audience) = (item.place, self.audience(item.place));
        view::show_item(self.network, &audience, item);
        self.refresh_status_of_owner(place);
    }

    fn hide_item(&mut self, serial: Serial) {
        let Some(place) = self.world().item(serial).map(|item| item.place) else { return };
        if let Place::Held { mobile } = place
            && let Some(id) = self.shard.sessions.playing(mobile)
        {
            // The game took it off the cursor, and the player did not drop it.
            if self.network.connection(id).and_then(Connection::held) == Some(serial) {
                self.network.send(id, LiftRejected { reason: LiftRefusal::SILENT });
            }
            self.network.send(id, RemoveEntity { serial });
        }
        self.network.broadcast(self.audience(place), RemoveEntity { serial });
        self.refresh_status_of_owner(place);
    }

    /// Deferred, so that the weight and gold of a half-done split or merge are never shown.
    fn refresh_status_of_owner(&mut self, place: Place) {
        let Some(owner) =
            self.world().owner(place).filter(|owner| self.shard.sessions.playing(*owner).is_some())
        else {
            return;
        };
        let mut latest = self.shard.calls.iter().rev().take(8);
        if !latest.any(|(_, call)| matches!(call, Call::SendStatus(queued) if *queued == owner)) {
            self.defer(Call::SendStatus(owner));
        }
    }
}
