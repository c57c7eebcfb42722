use std::ops::{Deref, DerefMut};

use runewire_core::Capabilities;
use runewire_core::connection::Connection;
use runewire_core::packet::ServerPacket;
use runewire_core::packet::system::HardwareInfo;
use runewire_core::service::ConnectionId;

use super::context::system_message;
use super::sessions::Session;
use super::{Context, Player};
use crate::accounts::Account;

/// One connection, in any phase. It is also a [`Context`].
#[derive(Debug)]
pub struct Client<'a> {
    cx: Context<'a>,
    id: ConnectionId,
}

impl<'a> Deref for Client<'a> {
    type Target = Context<'a>;

    fn deref(&self) -> &Context<'a> {
        &self.cx
    }
}

impl<'a> DerefMut for Client<'a> {
    fn deref_mut(&mut self) -> &mut Context<'a> {
        &mut self.cx
    }
}

impl<'a> Client<'a> {
    pub(crate) fn new(cx: Context<'a>, id: ConnectionId) -> Self {
        Self { cx, id }
    }

    /// Its id.
    pub fn id(&self) -> ConnectionId {
        self.id
    }

    /// What its version can do.
    pub fn capabilities(&self) -> Capabilities {
        self.network.connection(self.id).map_or(Capabilities::NONE, Connection::capabilities)
    }

    /// Its account, once it has logged in.
    pub fn account(&self) -> Option<&Account> {
        self.shard.sessions.get(self.id)?.account.as_ref()
    }

    /// Whether its account may use staff commands.
    pub fn is_staff(&self) -> bool {
        self.account().is_some_and(|account| account.is_staff)
    }

    /// What it last reported of its machine. ClassicUO reports nothing.
    pub fn hardware(&self) -> Option<HardwareInfo<'_>> {
        HardwareInfo::try_parse(&self.shard.sessions.get(self.id)?.hardware, self.capabilities())
            .ok()
    }

    /// Its player, once it is in the world.
    pub fn as_player(&mut self) -> Option<Player<'_>> {
        let (id, serial) = (self.id, self.shard.sessions.get(self.id)?.player?);
        Some(Player::new(Client::new(self.reborrow(), id), serial))
    }

    /// Sends it a packet.
    pub fn send<'p>(&mut self, packet: impl Into<ServerPacket<'p>>) {
        self.cx.network.send(self.id, packet);
    }

    /// Shows it a system message.
    pub fn tell(&mut self, message: &str) {
        self.send(system_message(message));
    }

    /// Ends the connection, once what was sent has gone out.
    pub fn disconnect(&mut self) {
        self.cx.network.close(self.id);
    }

    pub(crate) fn session(&mut self) -> &mut Session {
        self.cx.shard.sessions.get_or_insert_with(self.id, Session::default)
    }

    /// Counts a refusal of what it asked, and logs that at a bounded rate.
    pub fn note_refusal(&mut self, reason: &'static str) {
        self.cx.network.note_refusal(self.id, reason);
    }

    /// Sends the packet that explains a refusal to the player, and closes.
    pub(crate) fn turn_away<'p>(
        &mut self,
        packet: impl Into<ServerPacket<'p>>,
        reason: &'static str,
    ) {
        self.note_refusal(reason);
        self.send(packet);
        self.disconnect();
    }
}
