//! The player's bot, and the state of the screen around it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use runewire_client::world::{Channel, Message};
use runewire_client::{Bot, Error, Event, GameFiles, World};
use runewire_core::packet::ServerPacket;
use runewire_core::packet::speech::SpeechKind;

use super::actions::Actions;
use super::form::Form;
use super::journal::{Journal, Speaker};
use super::lists::{self, Row};
use super::page::Page;

const MOST_WAITING_EXTRAS: usize = 16;

/// Which part of the screen has the keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Focus {
    Map,
    Backpack,
    Nearby,
}

/// What the server shows, and the bot's world does not keep.
#[derive(Debug)]
enum Extra {
    Book(Page),
    Line(Speaker, String),
}

#[derive(Debug)]
pub(super) struct Game {
    pub(super) name: String,
    pub(super) files: GameFiles,
    pub(super) journal: Journal,
    pub(super) actions: Actions,
    pub(super) focus: Focus,
    /// The row picked in the list that has the focus.
    pub(super) selected: usize,
    /// Speech being typed.
    pub(super) draft: String,
    /// An open book, which covers any gump.
    pub(super) book: Option<Page>,
    /// The newest of the open gumps.
    pub(super) form: Option<Form>,
    bot: Bot,
    extras: Receiver<Extra>,
    has_news: Arc<AtomicBool>,
}

impl Game {
    pub(super) fn new(mut bot: Bot, name: String, files: GameFiles) -> Self {
        let (sender, extras) = mpsc::sync_channel(MOST_WAITING_EXTRAS);
        let has_news = Arc::new(AtomicBool::new(true));
        let news = Arc::clone(&has_news);
        bot.on_packet(move |incoming| {
            news.store(true, Ordering::Relaxed);
            if let Some(extra) = incoming.packet.as_ref().ok().and_then(Extra::of) {
                let _ = sender.try_send(extra);
            }
        });
        let (journal, actions, selected, draft, book, form) = Default::default();
        let focus = Focus::Map;
        Self {
            name,
            files,
            journal,
            actions,
            focus,
            selected,
            draft,
            book,
            form,
            bot,
            extras,
            has_news,
        }
    }

    pub(super) fn world(&self) -> &World {
        self.bot.world()
    }

    pub(super) fn rows(&self, list: Focus) -> Vec<Row<'_>> {
        match list {
            Focus::Map => Vec::new(),
            Focus::Backpack => lists::carried(self.world()),
            Focus::Nearby => lists::nearby(self.world()),
        }
    }

    /// Acts, and listens to the server for a time. Says whether anything may look different.
    pub(super) fn run_for(&mut self, time: Duration) -> Result<bool, Error> {
        let complaint = self.actions.advance(self.bot.now(), self.bot.session_mut());
        if let Some(complaint) = &complaint {
            self.journal.write(Speaker::Client, complaint);
        }
        let outcome = self.bot.wait(time);
        self.take_news();
        let has_other_gump = self.follow_gumps();
        let has_news = self.has_news.swap(false, Ordering::Relaxed);
        outcome.map(|()| has_news || has_other_gump || complaint.is_some())
    }

    fn take_news(&mut self) {
        while let Some(event) = self.bot.session_mut().poll_event() {
            match event {
                Event::Heard(message) => self.hear(&message),
                // It may be a new edition of the one that is shown.
                Event::GumpOpened(_) => self.form = None,
                _ => {}
            }
        }
        for extra in self.extras.try_iter() {
            match extra {
                Extra::Book(page) => self.book = Some(page),
                Extra::Line(speaker, text) => self.journal.write(speaker, text),
            }
        }
    }

    /// Shows the newest gump, and says whether that is a change.
    fn follow_gumps(&mut self) -> bool {
        let newest = self.bot.world().gumps().last();
        let is_other =
            newest.map(|gump| (gump.serial, gump.id)) != self.form.as_ref().map(Form::key);
        if is_other {
            self.form = newest.cloned().map(Form::new);
        }
        is_other
    }

    fn hear(&mut self, message: &Message) {
        let speaker = match message.speaker {
            Some(serial) if serial == self.world().player().serial() => Speaker::Own,
            Some(serial) if serial.is_mobile() => Speaker::Other,
            _ => return self.journal.write(Speaker::Server, &message.text),
        };
        match message.channel {
            Channel::Speech(SpeechKind::EMOTE) => {
                self.journal.write(speaker, format_args!("{} {}", message.name, message.text));
            }
            _ => self.journal.write(speaker, message),
        }
    }
}

impl Extra {
    fn of(packet: &ServerPacket<'_>) -> Option<Self> {
        Some(match packet {
            ServerPacket::BookPages(book) => Self::Book(Page::of_book(book)),
            ServerPacket::Paperdoll(doll) => Self::Line(Speaker::Server, doll.title.to_string()),
            ServerPacket::DyeWindow(_) | ServerPacket::BoardReply(_) | ServerPacket::Menu(_) => {
                let notice = "That opens a window which needs a graphical client.";
                Self::Line(Speaker::Client, notice.into())
            }
            _ => return None,
        })
    }
}
