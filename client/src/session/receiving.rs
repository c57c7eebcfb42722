//! From the server's bytes to packets, and to all that follows them.

use runewire_core::connection::Incoming;
use runewire_core::packet::ServerPacket;
use runewire_core::packet::character::CharacterListFlags;
use runewire_core::packet::login::VersionReply;
use runewire_core::stream::{MAX_FRAME, StreamError};
use runewire_core::{Capability, Instant};

use super::Session;
use crate::actor::Actor;
use crate::fault::{Fault, FaultKind, Stage};
use crate::login::{Model, Sequence};

impl Session {
    /// Takes bytes from the server, cut anywhere.
    pub fn handle_input(&mut self, now: Instant, bytes: &[u8]) -> Result<(), Fault> {
        self.handle_input_with(now, bytes, |_| {})
    }

    /// The same, showing each packet to `on_packet`, also one that does not parse or that ends the
    /// session.
    #[inline]
    pub fn handle_input_with(
        &mut self,
        now: Instant,
        bytes: &[u8],
        on_packet: impl FnMut(&Incoming<'_>),
    ) -> Result<(), Fault> {
        self.check()?;
        self.actor.now = now;
        if !bytes.is_empty() {
            self.unanswered_since = None;
        }
        self.read(bytes, on_packet).map_err(|kind| self.fail(kind))?;
        if let Some(request) = self.connection().resync() {
            self.actor.send(request);
        }
        self.act();
        Ok(())
    }

    #[inline]
    fn read(
        &mut self,
        mut input: &[u8],
        mut on_packet: impl FnMut(&Incoming<'_>),
    ) -> Result<(), FaultKind> {
        let Self { actor, sequence, frames, .. } = self;
        if sequence.stage != Stage::Playing {
            sequence.handle_bytes(input)?;
        }
        // What follows a redirect belongs to a connection that is over.
        while !sequence.is_dialling() {
            let room = frames.len();
            match &actor.outbox.connection.receive(&mut input, frames) {
                Ok(None) => break,
                Ok(Some(incoming)) => {
                    on_packet(incoming);
                    if let Ok(packet) = &incoming.packet {
                        handle_packet(actor, packet);
                    }
                    if sequence.stage != Stage::Playing {
                        follow_login(actor, sequence, incoming)?;
                    }
                }
                Err(StreamError::TooLong(_)) if room < MAX_FRAME => frames.resize(2 * room, 0),
                Err(error) => return Err(FaultKind::Garbled(error.to_string())),
            }
        }
        Ok(())
    }
}

#[inline]
fn handle_packet(actor: &mut Actor, packet: &ServerPacket<'_>) {
    match packet {
        ServerPacket::Pong(ping) => actor.outbox.handle_ping(ping.sequence),
        ServerPacket::VersionRequest(_) => state_version(actor),
        _ if actor.model == Model::Off => {}
        _ => actor.world.handle_received(packet, &actor.outbox.connection),
    }
}

#[cold]
fn state_version(actor: &mut Actor) {
    let version = actor.outbox.connection.version().to_string();
    actor.send(VersionReply { version: version.as_str().into() });
}

#[cold]
fn follow_login(
    actor: &mut Actor,
    sequence: &mut Sequence,
    incoming: &Incoming<'_>,
) -> Result<(), FaultKind> {
    sequence.handle_packet(actor.now, incoming, &mut actor.outbox)?;
    if sequence.stage == Stage::Playing {
        let lobby = std::mem::take(&mut sequence.lobby);
        actor.has_tooltips = lobby.flags.contains(CharacterListFlags::TOOLTIPS)
            && actor.outbox.has(Capability::TOOLTIPS);
        actor.handle_entered();
    }
    Ok(())
}
