//! All that the player knows and wants, with no I/O.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use runewire_core::packet::ServerPacket;
use runewire_core::packet::item::{DoubleClick, DropItem, LiftRefusal, PickUpItem, SingleClick};
use runewire_core::packet::login::Ping;
use runewire_core::packet::speech::SpeechKind;
use runewire_core::packet::target::{CursorPurpose, TargetRequest};
use runewire_core::packet::tooltip::TooltipRequest;
use runewire_core::wire::{Point, Serial, Text};

use super::journal::{Journal, Voice};
use super::legs::Legs;
use super::naming;
use super::page::Page;
use super::world::{Row, World};
use crate::dialling::Outbox;

/// Servers want half a second between lifts and uses.
const ACTION_DELAY: Duration = Duration::from_millis(600);
const MOST_WAITING_ACTIONS: usize = 4;
const PING_INTERVAL: Duration = Duration::from_secs(10);
/// As many as a real client puts in one request.
const NAMES_AT_ONCE: usize = 15;
/// As a spot in a container, this leaves the choice to the server.
const ANYWHERE: Point = Point::new(u16::MAX, u16::MAX, 0);

/// Which part of the screen has the keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Focus {
    #[default]
    Map,
    Backpack,
    Nearby,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Action {
    Use(Serial),
    Drop(PickUpItem),
    Take(PickUpItem),
}

#[derive(Debug, Default)]
pub(super) struct Game {
    pub(super) name: String,
    pub(super) has_tooltips: bool,
    pub(super) world: World,
    pub(super) journal: Journal,
    pub(super) legs: Legs,
    pub(super) focus: Focus,
    /// The row picked in the list that has the focus.
    pub(super) selected: usize,
    /// Speech being typed.
    pub(super) draft: String,
    pub(super) page: Option<Page>,
    /// The server's request to point at something.
    pub(super) cursor: Option<TargetRequest>,
    actions: VecDeque<Action>,
    opened_backpack: Option<Serial>,
    next_action: Option<Instant>,
    next_ping: Option<Instant>,
}

impl Game {
    pub(super) fn rows(&self, list: Focus) -> Vec<Row<'_>> {
        match list {
            Focus::Map => Vec::new(),
            Focus::Backpack => self.world.carried(),
            Focus::Nearby => self.world.nearby(),
        }
    }

    pub(super) fn want(&mut self, action: Action) {
        if self.actions.len() < MOST_WAITING_ACTIONS {
            self.actions.push_back(action);
        }
    }

    /// Shows `page`, or nothing, closing the one before.
    pub(super) fn turn_to(&mut self, page: Option<Page>, out: &mut Outbox) {
        let closed = std::mem::replace(&mut self.page, page).and_then(|page| page.reply);
        // A gump that replaces itself has not been closed.
        let successor = self.page.as_ref().and_then(|page| page.reply);
        if let Some(reply) = closed.filter(|_| closed != successor) {
            out.send(reply);
        }
    }

    /// Sends whatever has come due.
    pub(super) fn act(&mut self, now: Instant, out: &mut Outbox) {
        let is_due = |time: Option<Instant>| time.is_none_or(|time| time <= now);
        self.legs.act(now, out);
        self.ask_names(out);
        if self.opened_backpack != self.world.backpack {
            self.opened_backpack = self.world.backpack;
            self.actions.extend(self.world.backpack.map(Action::Use));
        }
        if is_due(self.next_action)
            && let Some(action) = self.actions.pop_front()
        {
            self.perform(action, out);
            self.next_action = Some(now + ACTION_DELAY);
        }
        if is_due(self.next_ping) {
            out.send(Ping::default());
            self.next_ping = Some(now + PING_INTERVAL);
        }
    }

    fn ask_names(&mut self, out: &mut Outbox) {
        let serials = std::iter::from_fn(|| self.world.unnamed.pop_first()).take(NAMES_AT_ONCE);
        let serials = Vec::from_iter(serials);
        if !self.has_tooltips {
            serials.into_iter().for_each(|serial| out.send(SingleClick { serial }));
        } else if !serials.is_empty() {
            out.send(TooltipRequest { serials: serials[..].into() });
        }
    }

    fn perform(&mut self, action: Action, out: &mut Outbox) {
        let (lift, at, into) = match (action, self.world.backpack) {
            (Action::Use(serial), _) => return out.send(DoubleClick { serial }),
            (Action::Drop(lift), _) => (lift, out.connection.position(), Serial::WORLD),
            (Action::Take(lift), Some(backpack)) => (lift, ANYWHERE, backpack),
            (Action::Take(_), None) => return,
        };
        out.send(lift);
        out.send(DropItem { item: lift.item, at, into, slot: 0 });
    }

    pub(super) fn receive(&mut self, packet: &ServerPacket<'_>, out: &mut Outbox) {
        self.world.receive(packet);
        match packet {
            ServerPacket::UnicodeMessage(it) => self.hear(it.serial, it.kind, it.name, it.text),
            ServerPacket::AsciiMessage(it) => self.hear(it.serial, it.kind, it.name, it.text),
            ServerPacket::LocalizedMessage(it) if it.kind == SpeechKind::LABEL => {
                self.world.label(it.serial, it.arguments);
            }
            ServerPacket::LocalizedMessage(it) => {
                let text = naming::message(it.cliloc, it.arguments);
                self.hear(it.serial, it.kind, it.name, text.as_str().into());
            }
            ServerPacket::Gump(gump) => self.turn_to(Some(Page::of_gump(gump)), out),
            ServerPacket::CompressedGump(it) => {
                self.turn_to(Some(Page::of_compressed_gump(it)), out)
            }
            ServerPacket::BookPages(book) => {
                let lines = book.pages.iter().flat_map(|page| page.lines.unwrap_or_default());
                let mut page = Page::new(lines.map(|line| line.to_string()));
                if page.lines.iter().all(String::is_empty) {
                    page = Page::new(["The book is blank.".into()]);
                }
                self.turn_to(Some(page), out);
            }
            ServerPacket::TargetRequest(request) => {
                self.cursor = Some(*request).filter(|it| it.purpose != CursorPurpose::CANCEL);
            }
            ServerPacket::Paperdoll(doll) => self.journal.write(Voice::Server, doll.title),
            ServerPacket::LiftRejected(it) if it.reason != LiftRefusal::SILENT => {
                let is_far = it.reason == LiftRefusal::TOO_FAR;
                let why = if is_far { "That is too far away." } else { "You cannot pick that up." };
                self.journal.write(Voice::Server, why);
            }
            ServerPacket::DyeWindow(_) | ServerPacket::BoardReply(_) | ServerPacket::Menu(_) => {
                self.journal
                    .write(Voice::Client, "That opens a window which needs a graphical client.");
            }
            _ => {}
        }
    }

    fn hear(&mut self, speaker: Serial, kind: SpeechKind, name: Text<'_>, text: Text<'_>) {
        let voice = if speaker == self.world.player { Voice::Own } else { Voice::Other };
        match kind {
            SpeechKind::LABEL => self.world.label(speaker, text),
            _ if kind == SpeechKind::SYSTEM || !speaker.is_mobile() => {
                self.journal.write(Voice::Server, text);
            }
            SpeechKind::EMOTE => self.journal.write(voice, format_args!("{name} {text}")),
            _ => self.journal.write(voice, format_args!("{name}: {text}")),
        }
    }
}
