//! 0xBF, the packet of many small commands.

mod client;
mod server;

pub use client::ClientCommand;
pub use server::{Attribute, EquipmentInfo, MapPatch, MobileExtra, Pose, ServerCommand};

#[cfg(feature = "samples")]
pub(super) use {client::Height, client::Spellbook, server::UnlessAllOnes};

use super::{ClientPacket, ServerPacket, prelude::*};

packets! {
    Client 0xBF variable "Carries one of the client's many small commands."
    pub struct ClientExtended<'a> {
        /// The command.
        pub command: ClientCommand<'a>,
    }

    Server 0xBF variable "Carries one of the server's many small commands."
    pub struct ServerExtended<'a> {
        /// The command.
        pub command: ServerCommand<'a>,
    }
}

impl<'a> From<ClientCommand<'a>> for ClientPacket<'a> {
    fn from(command: ClientCommand<'a>) -> Self {
        ClientExtended { command }.into()
    }
}

impl<'a> From<ServerCommand<'a>> for ServerPacket<'a> {
    fn from(command: ServerCommand<'a>) -> Self {
        ServerExtended { command }.into()
    }
}
