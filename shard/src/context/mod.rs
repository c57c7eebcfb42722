//! What listeners change the world through. Each change is shown to those who can see it.

mod client;
mod items;
mod leaving;

use std::fmt;
use std::time::{Duration, SystemTime};

pub use client::Client;
use runewire_core::Instant;
use runewire_core::packet::ServerPacket;
use runewire_core::packet::speech::{SpeechKind, UnicodeMessage};
use runewire_core::service::ConnectionId;
use runewire_core::wire::{Facet, Point, Serial};
use runewire_hub::Network;

use crate::event::any::AnyEvent;
use crate::hooks::Call;
use crate::shard::State;
use crate::{Config, Player, World, text, view};

/// The whole shard, as a listener has it. [`Client`] and [`Player`] add whom it is dealing with.
pub struct Context<'a> {
    pub(crate) shard: &'a mut State,
    pub(crate) network: &'a mut Network,
}

impl fmt::Debug for Context<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context").field("now", &self.now()).finish_non_exhaustive()
    }
}

impl Context<'_> {
    /// The time of the input that is being handled.
    pub fn now(&self) -> Instant {
        self.network.now()
    }

    /// The settings.
    pub fn config(&self) -> &Config {
        &self.shard.config
    }

    /// Every character and item.
    pub fn world(&self) -> &World {
        &self.shard.world
    }

    /// Every connection, for sending what these methods do not.
    pub fn network(&mut self) -> &mut Network {
        self.network
    }

    /// The characters that are being played, in no set order.
    pub fn online(&self) -> impl ExactSizeIterator<Item = Serial> {
        self.shard.sessions.players()
    }

    /// A character, if it is being played.
    pub fn player(&mut self, mobile: Serial) -> Option<Player<'_>> {
        let id = self.shard.sessions.playing(mobile)?;
        Some(Player::new(Client::new(self.reborrow(), id), mobile))
    }

    /// A connection, while it is open.
    pub fn client(&mut self, id: ConnectionId) -> Option<Client<'_>> {
        self.network.connection(id)?;
        Some(Client::new(self.reborrow(), id))
    }

    /// Keeps the packet, intent or event being handled from every later listener.
    pub fn stop(&mut self) {
        self.shard.is_stopped = true;
    }

    /// Runs `action` after a delay. Timers are not saved.
    pub fn after(
        &mut self,
        delay: Duration,
        action: impl FnOnce(&mut Context<'_>) + Send + 'static,
    ) {
        let due = self.now() + delay;
        self.shard.timers.entry(due).or_default().push_back(Box::new(action));
    }

    /// Sends a packet, such as a sound or an effect, to every player that has a spot in view.
    pub fn send_near<'p>(&mut self, facet: Facet, at: Point, packet: impl Into<ServerPacket<'p>>) {
        self.network.broadcast(self.shard.sessions.watching(facet, at), packet);
    }

    /// Sends a packet to every player.
    pub fn send_to_all<'p>(&mut self, packet: impl Into<ServerPacket<'p>>) {
        let playing = self.shard.sessions.iter().filter(|session| session.player.is_some());
        self.network.broadcast(playing.map(|session| session.id), packet);
    }

    /// Shows every player a system message.
    pub fn tell_all(&mut self, message: &str) {
        self.send_to_all(system_message(message));
    }

    pub(crate) fn reborrow(&mut self) -> Context<'_> {
        Context { shard: self.shard, network: self.network }
    }

    pub(crate) fn date(&self) -> SystemTime {
        self.shard.started + (self.now() - Instant::START)
    }

    pub(crate) fn emit(&mut self, event: impl Into<AnyEvent>) {
        self.defer(Call::Event(event.into()));
    }

    pub(crate) fn defer(&mut self, call: Call) {
        self.shard.calls.push_back((self.shard.cause, call));
    }
}

fn system_message(message: &str) -> UnicodeMessage<'_> {
    /// Far more than a client shows, and far less than a packet holds.
    const LONGEST: usize = 2000;

    let text = text::cut_to(message, LONGEST);
    UnicodeMessage {
        kind: SpeechKind::SAY,
        hue: view::GREY,
        name: "System".into(),
        text,
        ..UnicodeMessage::default()
    }
}
