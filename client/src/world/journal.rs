//! What has been said.

use std::fmt;
use std::sync::Arc;

use runewire_core::packet::speech::{AffixFlags, LocalizedAffix, LocalizedMessage, SpeechKind};
use runewire_core::wire::{Cliloc, Hue, Serial, Text};

use super::words::clipped;
use super::{Event, World};

const MOST_MESSAGES: usize = 100;
const LONGEST_MESSAGE: usize = 1024;

/// Speech, or a notice from the server. It displays as a journal shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Message {
    /// The mobile or item that spoke, or `None` for the server.
    pub speaker: Option<Serial>,
    /// The speaker's name.
    pub name: String,
    /// What was said, up to 1,024 bytes. Without the game's files, a translated message reads
    /// `#500000`, then its arguments.
    pub text: String,
    /// The number of a translated message.
    pub cliloc: Option<Cliloc>,
    /// How it came.
    pub channel: Channel,
    /// Its colour.
    pub hue: Hue,
}

/// How a [`Message`] came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Channel {
    /// As speech of this kind, or as a notice.
    Speech(SpeechKind),
    /// To the whole party.
    Party,
    /// From a member of the party, to the player alone.
    PartyPrivate,
}

impl Message {
    pub(super) fn new(serial: Serial, name: Text<'_>, channel: Channel, hue: Hue) -> Self {
        let is_notice = channel == Channel::Speech(SpeechKind::SYSTEM);
        let speaker = Some(serial).filter(|it| !is_notice && (it.is_mobile() || it.is_item()));
        Self { speaker, name: name.to_string(), text: String::new(), cliloc: None, channel, hue }
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.speaker.is_some() && !self.name.is_empty() {
            true => write!(f, "{}: {}", self.name, self.text),
            false => f.write_str(&self.text),
        }
    }
}

impl World {
    /// How many messages there have ever been.
    pub(crate) fn heard_count(&self) -> u64 {
        self.counts.messages
    }

    pub(crate) fn heard_since(
        &self,
        count: u64,
    ) -> impl DoubleEndedIterator<Item = &Arc<Message>> + Clone {
        let newer = usize::try_from(self.counts.messages - count).unwrap_or(usize::MAX);
        self.journal.range(self.journal.len().saturating_sub(newer)..)
    }

    pub(super) fn hear(&mut self, mut message: Message, text: &str) {
        // A label answers a click, which the session makes by itself to learn names.
        if let (Channel::Speech(SpeechKind::LABEL), Some(serial)) =
            (message.channel, message.speaker)
        {
            return self.label(serial, text);
        }
        message.text = clipped(text, LONGEST_MESSAGE).into();
        if self.journal.len() == MOST_MESSAGES {
            self.journal.pop_front();
        }
        self.counts.messages += 1;
        let message = Arc::new(message);
        self.journal.push_back(message.clone());
        self.emit(Event::Heard(message));
    }

    pub(super) fn hear_translated(&mut self, it: &LocalizedMessage<'_>) {
        let message = Message::new(it.serial, it.name, Channel::Speech(it.kind), it.hue);
        let text = self.files.translate(it.cliloc, &it.arguments.to_string());
        self.hear(Message { cliloc: Some(it.cliloc), ..message }, &text);
    }

    pub(super) fn hear_affixed(&mut self, it: &LocalizedAffix<'_>) {
        let kind = if it.flags.contains(AffixFlags::SYSTEM) { SpeechKind::SYSTEM } else { it.kind };
        let message = Message::new(it.serial, it.name, Channel::Speech(kind), it.hue);
        let text = self.files.translate(it.cliloc, &it.arguments.to_string());
        let text = match it.flags.contains(AffixFlags::PREPEND) {
            true => format!("{}{text}", it.affix),
            false => format!("{text}{}", it.affix),
        };
        self.hear(Message { cliloc: Some(it.cliloc), ..message }, &text);
    }
}
