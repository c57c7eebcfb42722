//! A character that is being played.

mod prompts;
mod reach;
mod sight;
mod status;

use std::ops::{Deref, DerefMut};

pub(crate) use prompts::Prompts;
pub use reach::OutOfReach;
use runewire_core::packet::ServerPacket;
use runewire_core::service::ConnectionId;
use runewire_core::wire::Serial;
pub(crate) use sight::Onlookers;

use crate::sessions::{Presence, VIEW_RANGE};
use crate::{Client, HealthBar, Misfit, Mobile, Outcome, Position, view};

/// A character in the world, with its connection. It is also a [`Client`] and a
/// [`Context`](crate::Context).
#[derive(Debug)]
pub struct Player<'a> {
    client: Client<'a>,
    serial: Serial,
}

impl<'a> Deref for Player<'a> {
    type Target = Client<'a>;

    fn deref(&self) -> &Client<'a> {
        &self.client
    }
}

impl<'a> DerefMut for Player<'a> {
    fn deref_mut(&mut self) -> &mut Client<'a> {
        &mut self.client
    }
}

impl<'a> Player<'a> {
    pub(crate) fn new(client: Client<'a>, serial: Serial) -> Self {
        Self { client, serial }
    }

    /// Its character's serial.
    pub fn serial(&self) -> Serial {
        self.serial
    }

    /// Its character.
    pub fn mobile(&self) -> &Mobile {
        self.world().played(self.serial)
    }

    /// Where it stands.
    pub fn position(&self) -> Position {
        self.mobile().position
    }

    // These two repeat the client's, as through `DerefMut` their arguments could not read `self`.

    /// Sends it a packet.
    pub fn send<'p>(&mut self, packet: impl Into<ServerPacket<'p>>) {
        self.client.send(packet);
    }

    /// Shows it a system message.
    pub fn tell(&mut self, message: &str) {
        self.client.tell(message);
    }

    /// Makes an item in its backpack. See [`create_item`](crate::Context::create_item).
    pub fn give(&mut self, kind: &str, amount: u16) -> Result<Serial, Misfit> {
        let place = self.world().spot_in_backpack(self.serial).ok_or(Misfit::Missing)?;
        self.create_item(kind, amount, place)
    }

    /// Colours its health bar, for all who see it.
    pub fn set_health_bar(&mut self, colours: HealthBar) {
        self.edit_mobile(|mobile| mobile.health_bar = colours);
        let (watching, serial) = (self.watchers(), self.serial);
        let cx = &mut *self.client;
        view::show_health_bar(cx.network, &watching, cx.shard.world.played(serial));
        self.show_flags(&watching);
    }

    /// Tells the player of an error, and logs it if a limit was the cause.
    pub(crate) fn report(&mut self, outcome: Outcome) {
        let Err(error) = outcome else { return };
        if let Some(limit) = error.downcast_ref::<Misfit>().and_then(|misfit| misfit.limit()) {
            self.note_refusal(limit);
        }
        self.tell(&error.to_string());
    }

    pub(crate) fn edit_mobile(&mut self, edit: impl FnOnce(&mut Mobile)) {
        self.client.shard.world.edit_mobile(self.serial, edit);
    }

    pub(crate) fn presence(&self) -> Presence {
        let view_range =
            self.shard.sessions.get(self.id()).map_or(VIEW_RANGE, |session| session.view_range);
        Presence { id: self.id(), serial: self.serial, view_range }
    }

    /// Every client that has it in view, its own included.
    pub(crate) fn watchers(&self) -> Vec<ConnectionId> {
        let Position { facet, at, .. } = self.position();
        self.shard.sessions.watching(facet, at).collect()
    }

    /// The same, without its own.
    pub(crate) fn bystanders(&self) -> Vec<ConnectionId> {
        let mut watching = self.watchers();
        watching.retain(|id| *id != self.id());
        watching
    }

    /// Shows a change in its flags, such as war mode.
    pub(crate) fn show_flags(&mut self, to: &[ConnectionId]) {
        let cx = &mut *self.client;
        let mobile = cx.shard.world.played(self.serial);
        cx.network
            .broadcast_with(to.iter().copied(), |caps| Some(view::moving(mobile, caps).into()));
    }
}
