//! Reading a file in whatever format its content shows.

#[cfg(feature = "pcap")]
mod capture;
mod pasted;
mod recorded;

use std::fs::File;
use std::io::{self, Chain, Cursor, Read};
use std::iter::Peekable;
use std::path::Path;
use std::{fmt, mem};

use crate::follow::Conversation;
use crate::lines::Lines;
use crate::options::Options;
use crate::record::Record;
use pasted::Pasted;
use recorded::Header;

/// The packets in a file: a pcap or pcapng capture, a recording, another program's log, or hex.
pub fn read(path: impl AsRef<Path>, options: &Options) -> io::Result<Records<File>> {
    File::open(path).map(|file| read_from(file, options))
}

/// The same for a pipe or a slice. Nothing is read before it is needed.
pub fn read_from<R: Read>(input: R, options: &Options) -> Records<R> {
    Records { source: Source::Unread(input), conversation: Conversation::new(options) }
}

/// The records of an input, in order.
///
/// Damage to the input is a record with a fault. An `Err` means that it could not be read at all,
/// or is in no known format, and is the last item.
pub struct Records<R: Read> {
    source: Source<R>,
    conversation: Conversation,
}

/// The bytes that told the format, and then the rest.
type Input<R> = Chain<Cursor<Vec<u8>>, R>;

enum Source<R: Read> {
    Unread(R),
    #[cfg(feature = "pcap")]
    Capture(Box<capture::Capture<Input<R>>>),
    Recording(Box<Peekable<Lines<Input<R>>>>),
    Pasted(Box<(Peekable<Lines<Input<R>>>, Pasted)>),
    Ended,
}

impl<R: Read> Iterator for Records<R> {
    type Item = io::Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(record) = self.conversation.next_record() {
                return Some(Ok(record));
            }
            if matches!(self.source, Source::Ended) {
                return None;
            }
            if let Some(outcome) = self.step().transpose() {
                return Some(outcome);
            }
        }
    }
}

impl<R: Read> Records<R> {
    /// Reads on a little. That gives a record, or feeds the conversation.
    fn step(&mut self) -> io::Result<Option<Record>> {
        let (mut source, mut record) = (mem::replace(&mut self.source, Source::Ended), None);
        let conversation = &mut self.conversation;
        let goes_on = match &mut source {
            Source::Unread(_) => {
                self.source = source.opened(conversation)?;
                return Ok(None);
            }
            #[cfg(feature = "pcap")]
            Source::Capture(capture) => capture.feed(conversation),
            Source::Recording(lines) => {
                lines.next().transpose()?.is_some_and(|line| recorded::feed(line, conversation))
            }
            Source::Pasted(source) => {
                let (lines, pasted) = &mut **source;
                record = pasted.next_record(conversation);
                record.is_some() || pasted.read_on(lines, conversation)?
            }
            Source::Ended => false,
        };
        match goes_on {
            true => self.source = source,
            false => conversation.close_all(),
        }
        Ok(record)
    }
}

impl<R: Read> Source<R> {
    fn opened(self, conversation: &mut Conversation) -> io::Result<Self> {
        let Self::Unread(mut input) = self else { return Ok(self) };
        let mut magic = Vec::new();
        input.by_ref().take(4).read_to_end(&mut magic)?;
        let is_pcapng = match magic[..] {
            [0xA1, 0xB2, 0xC3, 0xD4] | [0xD4, 0xC3, 0xB2, 0xA1] => Some(false),
            [0xA1, 0xB2, 0x3C, 0x4D] | [0x4D, 0x3C, 0xB2, 0xA1] => Some(false),
            [0x0A, 0x0D, 0x0D, 0x0A] => Some(true),
            _ => None,
        };
        let input = Cursor::new(magic).chain(input);
        match is_pcapng {
            #[cfg(feature = "pcap")]
            Some(is_pcapng) => Ok(Self::Capture(Box::new(capture::Capture::new(input, is_pcapng)))),
            #[cfg(not(feature = "pcap"))]
            Some(_) => Err(io::Error::other("reading a capture needs the feature `pcap`")),
            None => Ok(Self::of_text(Lines::new(input).peekable(), conversation)),
        }
    }

    fn of_text(mut lines: Peekable<Lines<Input<R>>>, conversation: &mut Conversation) -> Self {
        let first = lines.peek().and_then(|line| line.as_ref().ok()?.text.as_deref().ok());
        let Some(first) = first.filter(|line| recorded::begins(line)) else {
            return Self::Pasted(Box::new((lines, Pasted::new(unframe))));
        };
        if let Some(header) = Header::parse(first) {
            let mut options = conversation.options.clone();
            options.client_version = options.client_version.or(header.client_version);
            *conversation = Conversation::new(&options);
            lines.next();
        }
        Self::Recording(Box::new(lines))
    }
}

/// The TCP payload of `bytes`, if they are a whole captured frame.
#[cfg(feature = "pcap")]
use capture::payload_of_frame as unframe;

#[cfg(not(feature = "pcap"))]
fn unframe(_bytes: &[u8]) -> Option<&[u8]> {
    None
}

impl<R: Read> fmt::Debug for Records<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Records").finish_non_exhaustive()
    }
}
