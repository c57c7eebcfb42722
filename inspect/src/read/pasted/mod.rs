//! Text as people paste it: other programs' packet logs, hex dumps, arrays and bare hex.

mod array;
mod entries;
mod heading;
mod hex_line;
mod row;
mod splitter;
mod stream;
mod wrapped;

use std::collections::VecDeque;
use std::io;

use runewire_core::ClientVersion;
use runewire_core::packet::Side;

use crate::fault::Fault;
use crate::follow::Conversation;
use crate::lines::Line;
use crate::options::Options;
use crate::record::Record;
use entries::{Entries, Entry};
use heading::Extent;
use splitter::{Splitter, is_run_of_packets};
use stream::Stream;
use wrapped::Wrapped;

/// Gives the TCP payload of bytes that are a whole captured frame.
type Unframe = fn(&[u8]) -> Option<&[u8]>;

pub(super) struct Pasted {
    entries: Entries,
    wrapped: Wrapped,
    stream: Stream,
    /// Entries that are known to be no part of a stream.
    loose: VecDeque<Result<Entry, Fault>>,
    splitter: Option<Splitter>,
    /// The version that the log's client has stated.
    stated: Option<ClientVersion>,
    /// The client's latest entry, of which Sphere repeats the tail.
    latest_read: Vec<u8>,
    unframe: Unframe,
    has_ended: bool,
}

impl Pasted {
    pub(super) fn new(unframe: Unframe) -> Self {
        Self {
            entries: Entries::default(),
            wrapped: Wrapped::default(),
            stream: Stream::default(),
            loose: VecDeque::new(),
            splitter: None,
            stated: None,
            latest_read: Vec::new(),
            unframe,
            has_ended: false,
        }
    }

    /// Takes in another entry or line, and says whether there may be more.
    pub(super) fn read_on(
        &mut self,
        lines: &mut impl Iterator<Item = io::Result<Line>>,
        conversation: &mut Conversation,
    ) -> io::Result<bool> {
        let next = self.entries.ready.pop_front();
        if next.is_none() && !self.has_ended {
            match lines.next().transpose()? {
                Some(line) => self.entries.take(line),
                None => self.end(&conversation.options)?,
            }
            return Ok(true);
        }
        let (is_last, version) =
            (next.is_none(), self.version(&conversation.options).unwrap_or_default());
        let is_sound = |bytes: &[u8]| is_sound_from_either(bytes, version);
        let (entries, fault) = match next.transpose() {
            Ok(Some(entry)) => (self.wrapped.take(entry, is_sound), None),
            other => (self.wrapped.settle(is_sound), other.err()),
        };
        let loose = entries.into_iter().flat_map(|entry| self.stream.take(entry, conversation));
        self.loose.extend(loose.map(Ok).chain(fault.map(Err)));
        if is_last {
            self.loose.extend(self.stream.give_up().into_iter().map(Ok));
        }
        Ok(!is_last || !self.loose.is_empty())
    }

    /// The next record of the entries that are no part of a conversation.
    pub(super) fn next_record(&mut self, conversation: &Conversation) -> Option<Record> {
        let options = &conversation.options;
        loop {
            if let Some(splitter) = &mut self.splitter {
                if let Some(record) = splitter.next(options) {
                    return Some(record);
                }
                self.stated = self.splitter.take().and_then(|done| done.version());
            }
            match self.loose.pop_front()?.and_then(|entry| self.split(entry, options)) {
                Ok(splitter) => self.splitter = splitter,
                Err(fault) => return Some(Record::of_fault(None, fault)),
            }
        }
    }

    fn version(&self, options: &Options) -> Option<ClientVersion> {
        self.stated.or(options.client_version)
    }

    fn end(&mut self, options: &Options) -> io::Result<()> {
        // Given a sender, it was meant as hex, and each line is blamed for itself.
        if !self.entries.has_content && options.from.is_none() {
            let why = match self.entries.stray_count {
                0 => "the input is empty",
                _ => "the input is not a pcap or pcapng capture, a recording, a packet log or hex",
            };
            return Err(io::Error::new(io::ErrorKind::InvalidData, why));
        }
        self.entries.finish();
        self.has_ended = true;
        Ok(())
    }

    /// `None` for an entry with nothing new to show.
    fn split(&mut self, mut entry: Entry, options: &Options) -> Result<Option<Splitter>, Fault> {
        if entry.start > 0 {
            let why =
                format!("the dump begins at offset 0x{:X}: its start is cut off", entry.start);
            return Err(Fault::new(why).on_line(entry.line));
        }
        if let Some(length) = entry.stated_length() {
            let count = entry.bytes.len();
            entry.bytes.truncate(length);
            let cut = || format!("the entry is cut off after {count} of its {length} bytes");
            entry.damage = entry.damage.or_else(|| (count < length).then(cut));
        }
        let version = self.version(options);
        match entry.heading {
            Some(it)
                if it.extent == Extent::MayRepeat && self.latest_read.ends_with(&entry.bytes) =>
            {
                return Ok(None);
            }
            Some(it) if it.from == Side::Client => self.latest_read.clone_from(&entry.bytes),
            Some(_) => {}
            None => {
                let is_sound = || is_sound_from_either(&entry.bytes, version.unwrap_or_default());
                let payload = (self.unframe)(&entry.bytes).filter(|_| !is_sound());
                entry.bytes = payload.map(Vec::from).unwrap_or(entry.bytes);
                let is_hidden = !options.shows(None, entry.bytes.first()) && entry.is_bare;
                if entry.bytes.is_empty() || is_hidden && options.from.is_none() {
                    return entry
                        .damage
                        .map_or(Ok(None), |why| Err(Fault::new(why).on_line(entry.line)));
                }
            }
        }
        Splitter::new(entry, version, options).map(Some)
    }
}

fn is_sound_from_either(bytes: &[u8], version: ClientVersion) -> bool {
    [Side::Client, Side::Server]
        .into_iter()
        .any(|from| is_run_of_packets(from, bytes, version.into()))
}
