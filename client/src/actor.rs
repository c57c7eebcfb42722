//! A player's knowledge and its way to the server, kept in step.

use std::time::Duration;

use runewire_core::Instant;
use runewire_core::connection::SendError;
use runewire_core::packet::ClientPacket;
use runewire_core::packet::item::{DoubleClick, SingleClick};
use runewire_core::packet::status::{StatusQuery, StatusRequest};
use runewire_core::packet::tooltip::TooltipRequest;
use runewire_core::packet::world::ViewRangeRequest;

use crate::login::{Login, Model};
use crate::outbox::Outbox;
use crate::world::{Item, USUAL_VIEW_RANGE, World};

/// As many as a real client puts in one request.
const NAMES_AT_ONCE: usize = 15;
/// Each request for names puts off later ones by this much, beyond a first burst.
const REQUEST_TIME: Duration = Duration::from_millis(40);
const BURST: Duration = Duration::from_millis(400);

#[derive(Debug)]
pub(crate) struct Actor {
    pub(crate) outbox: Outbox,
    pub(crate) world: World,
    pub(crate) model: Model,
    pub(crate) now: Instant,
    pub(crate) has_tooltips: bool,
    /// When the last lift, use or change of war mode was sent.
    pub(crate) last_use: Option<Instant>,
    has_opened_backpack: bool,
    /// When the requests for names so far would have ended, with no burst.
    names_paid: Instant,
    /// The ping that the last of them followed.
    pub(crate) asked_after: Option<u8>,
}

impl Actor {
    pub(crate) fn new(now: Instant, outbox: Outbox, login: &Login) -> Self {
        let (world, model) = (World::new(login.files.clone()), login.model);
        Self {
            outbox,
            world,
            model,
            now,
            has_tooltips: false,
            last_use: None,
            has_opened_backpack: false,
            names_paid: now,
            asked_after: None,
        }
    }

    pub(crate) fn try_send(&mut self, packet: ClientPacket<'_>) -> Result<(), SendError> {
        self.outbox.try_send(packet)?;
        self.handle_sent(&packet);
        Ok(())
    }

    /// For a packet that is known to fit.
    pub(crate) fn send<'a>(&mut self, packet: impl Into<ClientPacket<'a>>) {
        let _ = self.try_send(packet.into());
    }

    pub(crate) fn handle_sent(&mut self, packet: &ClientPacket<'_>) {
        use ClientPacket::{DoubleClick, PickUpItem, WarModeRequest};

        if matches!(packet, PickUpItem(_) | DoubleClick(_) | WarModeRequest(_)) {
            self.last_use = Some(self.now);
        }
        if self.model != Model::Off {
            self.world.handle_sent(packet);
        }
    }

    pub(crate) fn handle_entered(&mut self) {
        if self.model == Model::Active {
            let serial = self.world.player().serial();
            self.send(ViewRangeRequest { range: USUAL_VIEW_RANGE });
            self.send(StatusRequest { kind: StatusQuery::STATUS, serial });
            self.send(StatusRequest { kind: StatusQuery::SKILLS, serial });
        }
    }

    /// Asks for what the server does not show unasked.
    pub(crate) fn inquire(&mut self) {
        if self.model != Model::Active {
            return;
        }
        if !self.has_opened_backpack
            && let Some(serial) = self.world.backpack().map(Item::serial)
        {
            self.has_opened_backpack = true;
            self.send(DoubleClick { serial });
        }
        while self.next_inquiry().is_some_and(|due| due <= self.now) {
            self.ask_names();
        }
    }

    pub(crate) fn next_inquiry(&self) -> Option<Instant> {
        (self.model == Model::Active && self.world.has_unnamed()).then_some(self.names_paid - BURST)
    }

    fn ask_names(&mut self) {
        let serials = std::iter::from_fn(|| self.world.take_unnamed()).take(NAMES_AT_ONCE);
        let serials = Vec::from_iter(serials);
        let requests = if self.has_tooltips { 1 } else { serials.len() as u32 };
        self.names_paid = self.names_paid.max(self.now) + REQUEST_TIME * requests;
        self.asked_after = Some(self.outbox.last_ping);
        match self.has_tooltips {
            true => self.send(TooltipRequest { serials: serials[..].into() }),
            false => serials.into_iter().for_each(|serial| self.send(SingleClick { serial })),
        }
    }
}
