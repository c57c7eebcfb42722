//! What listeners change the world through. Each change is shown to those who can see it.

use std::fmt;
use std::time::SystemTime;

use runewire_core::Instant;
use runewire_core::packet::ServerPacket;
use runewire_core::packet::speech::{SpeechKind, UnicodeMessage};
use runewire_core::packet::world::PlaySound;
use runewire_core::service::ConnectionId;
use runewire_core::wire::{Facet, Point, Serial, Sound, Text};
use runewire_hub::Network;

use super::state::State;
use super::{Client, Player, Random};
use crate::config::Config;
use crate::event::{Event, SkyChanged};
use crate::terrain::Terrain;
use crate::text;
use crate::view::{GREY, Sight, Sky};
use crate::world::World;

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

    /// The date and time of that.
    pub fn date(&self) -> SystemTime {
        self.shard.started + (self.now() - Instant::START)
    }

    /// The source of chance.
    pub fn random(&mut self) -> &mut Random {
        &mut self.shard.random
    }

    /// The rules of the ground.
    #[inline]
    pub fn terrain(&self) -> &dyn Terrain {
        &*self.shard.terrain
    }

    /// The settings.
    pub fn config(&self) -> &Config {
        &self.shard.config
    }

    /// Every mobile, item and saved value.
    #[inline]
    pub fn world(&self) -> &World {
        &self.shard.world
    }

    /// Every connection, for sending what these methods do not.
    pub fn network(&mut self) -> &mut Network {
        self.network
    }

    /// The characters that are being played, in no set order.
    pub fn online(&self) -> impl ExactSizeIterator<Item = Serial> {
        self.sight().viewers().map(|viewer| viewer.serial)
    }

    /// A character, if it is being played.
    pub fn player(&mut self, mobile: Serial) -> Option<Player<'_>> {
        let id = self.sight().viewer(mobile)?.id;
        Some(Player::new(Client::new(self.reborrow(), id), mobile))
    }

    /// Whether a character is being played.
    pub fn is_online(&self, mobile: Serial) -> bool {
        self.sight().viewer(mobile).is_some()
    }

    /// A connection, while it is open.
    pub fn client(&mut self, id: ConnectionId) -> Option<Client<'_>> {
        self.network.connection(id)?;
        Some(Client::new(self.reborrow(), id))
    }

    /// Keeps the packet, intent or event being handled from every later listener. In a repeating
    /// timer, it ends the timer.
    pub fn stop(&mut self) {
        self.shard.is_stopped = true;
    }

    /// Tells the listeners of an event, once the current one has been handled.
    pub fn emit(&mut self, event: impl Event) {
        self.shard.calls.emit(event);
    }

    /// The light, season and weather.
    pub fn sky(&self) -> Sky {
        self.shard.view.sky()
    }

    /// Changes those for every player, and for those who come later.
    pub fn change_sky(&mut self, edit: impl FnOnce(&mut Sky)) {
        let mut sky = self.sky();
        edit(&mut sky);
        self.presenter().set_sky(sky);
        self.emit(SkyChanged {});
    }

    /// Plays a sound at a spot, for every player that has it in view.
    pub fn play_sound(&mut self, facet: Facet, at: Point, sound: Sound) {
        self.send_near(facet, at, PlaySound { sound, at, ..PlaySound::default() });
    }

    /// Sends a packet, such as a sound or an effect, to every player that has a spot in view.
    pub fn send_near<'p>(&mut self, facet: Facet, at: Point, packet: impl Into<ServerPacket<'p>>) {
        self.network
            .broadcast(self.shard.view.sight.watching(facet, at).map(|viewer| viewer.id), packet);
    }

    /// Sends a packet to every player.
    pub fn send_to_all<'p>(&mut self, packet: impl Into<ServerPacket<'p>>) {
        self.network.broadcast(self.shard.view.sight.viewers().map(|viewer| viewer.id), packet);
    }

    /// Shows every player a system message.
    pub fn tell_all(&mut self, message: &str) {
        self.send_to_all(system_message(message));
    }

    #[inline]
    pub(crate) fn reborrow(&mut self) -> Context<'_> {
        Context { shard: self.shard, network: self.network }
    }

    #[inline]
    pub(super) fn sight(&self) -> &Sight {
        &self.shard.view.sight
    }
}

/// As much of a message as it is any use to send.
pub(super) fn fitted(message: &str) -> Text<'_> {
    /// Far more than a client shows, and far less than a packet holds.
    const LONGEST: usize = 2000;

    text::cut_to(message, LONGEST)
}

pub(super) fn system_message(message: &str) -> UnicodeMessage<'_> {
    UnicodeMessage {
        kind: SpeechKind::SAY,
        hue: GREY,
        name: "System".into(),
        text: fitted(message),
        ..UnicodeMessage::default()
    }
}
