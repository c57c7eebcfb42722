//! One packet's bytes, and what can be said of them without describing every field.

use runewire_core::packet::login::{LoginSeed, VersionReply};
use runewire_core::packet::reflect::{self, Built};
use runewire_core::packet::{ClientPacket, Error, Opcode, Packet, Side, descriptor_of};
use runewire_core::{Capabilities, ClientVersion};

use crate::fault::Fault;

/// A packet in clear, with what is needed to parse it.
#[derive(Clone, Copy)]
pub(crate) struct Frame<'a> {
    pub(crate) from: Side,
    pub(crate) bytes: &'a [u8],
    pub(crate) caps: Capabilities,
}

impl<'a> Frame<'a> {
    /// The bytes after the last field.
    pub(crate) fn unread(self) -> Result<&'a [u8], Error> {
        let read = reflect::trace(self.from, self.bytes, self.caps, &|_| {})?;
        Ok(&self.bytes[read..])
    }

    /// Whether it parses, with nothing but zeros left over.
    pub(crate) fn is_sound(self) -> bool {
        // Zeros and the rest of a misframed packet would pass for the oldest creation.
        let is_stray_zero =
            self.bytes.first() == Some(&0) && !self.bytes[1..].starts_with(&[0xED; 4]);
        !is_stray_zero && self.unread().is_ok_and(is_padding)
    }

    /// If it is a login, whether its account and password are such as a player could type.
    pub(crate) fn is_typed_login(self) -> Option<bool> {
        let Self { from: Side::Client, bytes, caps } = self else { return None };
        let (account, password) = match ClientPacket::try_parse(bytes, caps).ok()? {
            ClientPacket::AccountLogin(login) => (login.account, login.password),
            ClientPacket::GameLogin(login) => (login.account, login.password),
            _ => return None,
        };
        let mut characters = account.chars().chain(password.expose().chars());
        Some(!account.is_empty() && !characters.any(char::is_control))
    }

    /// The version that a client states in it.
    pub(crate) fn stated_version(self) -> Option<ClientVersion> {
        let Self { from: Side::Client, bytes, caps } = self else { return None };
        let replied =
            || VersionReply::try_parse(bytes, caps).ok()?.version.to_string().parse().ok();
        LoginSeed::try_parse(bytes, caps).map(|seed| seed.version).ok().or_else(replied)
    }
}

pub(crate) fn is_padding(bytes: &[u8]) -> bool {
    bytes.iter().all(|byte| *byte == 0)
}

/// The one side that sends the opcode which `bytes` begin with.
pub(crate) fn sender_of(bytes: &[u8]) -> Result<Side, Fault> {
    let opcode = Opcode(*bytes.first().ok_or_else(|| Fault::new("there are no bytes"))?);
    match [Side::Client, Side::Server].map(|side| descriptor_of(side, opcode)) {
        [Some(client), Some(server)] => {
            let (client, server) = (client.name(), server.name());
            let why = format!(
                "it is {client} from a client and {server} from a server: say which with --from"
            );
            Err(Fault::at(opcode, "opcode", 0, why))
        }
        [Some(only), None] | [None, Some(only)] => Ok(only.side()),
        [None, None] => Err(Fault::at(opcode, "opcode", 0, "no such packet from either side")),
    }
}

pub(crate) fn written(packet: &impl Packet, caps: Capabilities) -> Result<Vec<u8>, Error> {
    let mut bytes = vec![0; packet.length(caps)?];
    packet.write(caps, &mut bytes).map(|_| bytes)
}

pub(crate) fn written_either(packet: Built<'_>, caps: Capabilities) -> Result<Vec<u8>, Error> {
    match packet {
        Built::Client(packet) => written(&packet, caps),
        Built::Server(packet) => written(&packet, caps),
    }
}
