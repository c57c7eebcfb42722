//! Gathering lines into entries: the bytes of one dump, with what its heading says.

use std::collections::VecDeque;
use std::mem;

use runewire_core::packet::Side;

use super::array::ArrayLine;
use super::heading::{self, Extent, Heading};
use super::hex_line;
use super::row::{self, Row};
use crate::fault::Fault;
use crate::lines::Line;

/// The most bytes in one entry.
const MAX_ENTRY: usize = 2 << 20;

/// How many lines that are not understood may wait to see whether they are a log's own chatter.
const MAX_STRAYS: usize = 1000;

#[derive(Default)]
pub(super) struct Entry {
    /// Where it begins.
    pub(super) line: u64,
    pub(super) heading: Option<Heading>,
    pub(super) bytes: Vec<u8>,
    /// The offset of its first row.
    pub(super) start: usize,
    /// Which end it is from, if it may be a piece of a TCP stream.
    pub(super) peer: Option<Side>,
    /// Whether it may be the first such piece.
    pub(super) may_open: bool,
    /// Whether it is one line of hex, which is most likely one packet.
    pub(super) is_bare: bool,
    /// Whether that line is of an array, which may be wrapped at any width.
    pub(super) is_array: bool,
    /// Why the rest of it cannot be had.
    pub(super) damage: Option<String>,
}

#[derive(Default)]
pub(super) struct Entries {
    pub(super) ready: VecDeque<Result<Entry, Fault>>,
    open: Option<Entry>,
    /// The latest row of the open entry, and whether a `*` has said that it repeats.
    latest_row: Option<(Vec<u8>, bool)>,
    /// The number and the length of the latest line of an open array that has no brackets.
    latest_items: Option<(u64, usize)>,
    /// The indent of the first row of a stream, which is the client's.
    stream_indent: Option<usize>,
    /// Once a heading, a row or an array has been seen, other text is chatter.
    is_log: bool,
    /// Whether any line has been taken for bytes or a heading.
    pub(super) has_content: bool,
    strays: Vec<Fault>,
    pub(super) stray_count: usize,
}

impl Entries {
    pub(super) fn take(&mut self, Line { number, indent, text }: Line) {
        let text = match text {
            Ok(text) => text,
            Err(why) => return self.refuse(number, why),
        };
        let (text, indent) = unquoted(&text, indent);
        let expected = self.open.as_ref().filter(|_| self.latest_row.is_some()).map(Entry::end);
        if text.is_empty() || text.starts_with("```") || text.starts_with("-- --") {
        } else if let Some(row) = Row::parse(text, expected).or_else(|| self.awaited_row(text)) {
            self.add_row(number, indent, row);
        } else if let Some((_, repeats)) = self.latest_row.as_mut().filter(|_| text == "*") {
            *repeats = true;
        } else if let Some(length) = row::offset(text).filter(|it| self.may_end_at(*it)) {
            self.fill_up_to(length);
            self.open.iter_mut().for_each(|it| it.bytes.truncate(length.saturating_sub(it.start)));
            self.close();
        } else if row::is_ruler(text) {
            self.enter_log();
        } else if text.contains("CREDENTIALS HIDDEN") || text.contains("[Censored for") {
            self.open = None;
        } else if let Some(heading) = Heading::parse(text) {
            self.begin(Entry { line: number, heading: Some(heading), ..Entry::default() });
            heading::trailing_bytes(text).into_iter().for_each(|it| self.add_bare(number, it));
        } else if let Some((from, bytes)) = hex_line::logged_by_us(text) {
            let heading = Some(Heading { from, length: None, extent: Extent::Whole });
            self.begin(Entry { line: number, heading, bytes, ..Entry::default() });
            self.close();
        } else if let Some(array) = ArrayLine::parse(text) {
            self.add_array(number, array);
        } else if !text.starts_with('#') && !text.starts_with("//") {
            match hex_line::bare(text) {
                Ok(bytes) => self.add_bare(number, bytes),
                Err(why) if is_nearly_hex(text) && !self.is_log => self.refuse(number, why),
                Err(why) => self.add_stray(Fault::new(why).on_line(number)),
            }
        }
    }

    /// Ends the input.
    pub(super) fn finish(&mut self) {
        self.close();
        self.report_strays();
    }

    fn awaited_row(&self, text: &str) -> Option<Row> {
        let entry = self.open.as_ref().filter(|entry| entry.heading.is_some())?;
        Row::behind_prefix(text, entry.end())
    }

    fn add_row(&mut self, line: u64, indent: usize, row: Row) {
        self.fill_up_to(row.offset);
        let is_headed = self.open.as_ref().is_some_and(|it| it.heading.is_some());
        let client_indent = *self.stream_indent.get_or_insert(indent);
        let peer = if indent > client_indent { Side::Server } else { Side::Client };
        let peer = (row.is_like_stream && !is_headed).then_some(peer);
        match &mut self.open {
            Some(entry) if entry.end() == row.offset && entry.peer == peer => {}
            Some(entry) if is_headed && row.offset > entry.end() => {
                entry.damage.get_or_insert(format!("rows are missing before line {line}"));
            }
            _ => self.begin(Entry {
                line,
                start: row.offset,
                peer,
                may_open: true,
                ..Entry::default()
            }),
        }
        self.append(&row.bytes);
        self.latest_row = Some((row.bytes, false));
    }

    fn add_array(&mut self, line: u64, array: ArrayLine) {
        let ArrayLine { bytes, opens, closes, ends_in_comma, peer, is_first } = array;
        // Only the last line of an array is short, so after a blank line this is another.
        if self.latest_items.is_some_and(|(at, count)| line > at + 1 && bytes.len() > count) {
            self.close();
        }
        let is_awaited = |entry: &Entry| {
            self.latest_row.is_none() && (!opens || entry.bytes.is_empty() && peer.is_none())
        };
        let goes_on = !closes && (opens || ends_in_comma);
        if !self.open.as_ref().is_some_and(is_awaited) {
            let (may_open, is_bare) = (is_first, !opens && !goes_on && !bytes.is_empty());
            self.begin(Entry { line, peer, may_open, is_bare, is_array: true, ..Entry::default() });
            self.latest_items = (!opens).then_some((line, 0));
        }
        self.latest_items.iter_mut().for_each(|it| *it = (line, bytes.len()));
        self.append(&bytes);
        if !goes_on && !self.open.as_ref().is_some_and(Entry::lacks_bytes) {
            self.close();
        }
    }

    fn add_bare(&mut self, line: u64, bytes: Vec<u8>) {
        let is_headed = |entry: &Entry| entry.heading.is_some() && self.latest_row.is_none();
        if !self.open.as_ref().is_some_and(is_headed) {
            self.close();
            self.report_strays();
            self.has_content = true;
            self.open = Some(Entry { line, is_bare: true, ..Entry::default() });
        }
        self.append(&bytes);
        if !self.open.as_ref().is_some_and(Entry::lacks_bytes) {
            self.close();
        }
    }

    fn add_stray(&mut self, fault: Fault) {
        if !self.is_log {
            self.stray_count += 1;
            self.strays.extend((self.strays.len() < MAX_STRAYS).then_some(fault));
        }
    }

    fn refuse(&mut self, line: u64, why: String) {
        self.finish();
        self.has_content = true;
        self.ready.push_back(Err(Fault::new(why).on_line(line)));
    }

    fn report_strays(&mut self) {
        let unnamed = mem::take(&mut self.stray_count) - self.strays.len();
        self.ready.extend(self.strays.drain(..).map(Err));
        let more = (unnamed > 0).then(|| Fault::new(format!("{unnamed} more lines are not hex")));
        self.ready.extend(more.map(Err));
    }

    fn enter_log(&mut self) {
        (self.is_log, self.has_content, self.stray_count) = (true, true, 0);
        self.strays.clear();
    }

    fn begin(&mut self, entry: Entry) {
        self.close();
        self.enter_log();
        self.open = Some(entry);
    }

    fn close(&mut self) {
        (self.latest_row, self.latest_items) = (None, None);
        self.ready.extend(self.open.take().map(Ok));
    }

    fn append(&mut self, bytes: &[u8]) {
        let Some(entry) = self.open.as_mut().filter(|entry| entry.damage.is_none()) else { return };
        match entry.bytes.len() + bytes.len() > MAX_ENTRY {
            true => {
                entry.damage = Some(format!("it is longer than the limit of {MAX_ENTRY} bytes"))
            }
            false => entry.bytes.extend(bytes),
        }
    }

    /// `hexdump` and `od` end with the length alone, which may disown a last byte of padding.
    fn may_end_at(&self, length: usize) -> bool {
        let (Some(entry), Some((_, repeats))) = (&self.open, &self.latest_row) else {
            return false;
        };
        entry.end().abs_diff(length) <= 1 || *repeats && length > entry.end()
    }

    /// Writes out the rows that a `*` stood for.
    fn fill_up_to(&mut self, offset: usize) {
        let (Some(entry), Some((row, true))) = (&self.open, &self.latest_row) else { return };
        let missing = offset.saturating_sub(entry.end()).min(MAX_ENTRY + 1);
        self.append(&Vec::from_iter(row.iter().copied().cycle().take(missing)));
        self.latest_row.iter_mut().for_each(|(_, repeats)| *repeats = false);
    }
}

impl Entry {
    pub(super) fn end(&self) -> usize {
        self.start.saturating_add(self.bytes.len())
    }

    pub(super) fn stated_length(&self) -> Option<usize> {
        self.heading?.length
    }

    fn lacks_bytes(&self) -> bool {
        self.stated_length().is_some_and(|length| self.bytes.len() < length)
    }
}

/// The line without a forum's quotation marks and code tags, or a timestamp in brackets.
fn unquoted(line: &str, indent: usize) -> (&str, usize) {
    let is_note = |note: &str| note.eq_ignore_ascii_case("code") || note.contains(':');
    let mut text = line.trim_start_matches(|c: char| c == '>' || c.is_whitespace());
    let indent = indent + line.len() - text.len();
    if let Some((_, rest)) =
        text.strip_prefix('[').and_then(|it| it.split_once(']')).filter(|(note, _)| is_note(note))
    {
        text = rest.trim_start();
    }
    (text.trim_end_matches("[/code]").trim_end_matches("[/CODE]"), indent)
}

/// Whether it is a line of hex with a slip in it, and not prose.
fn is_nearly_hex(text: &str) -> bool {
    let digits = text.bytes().filter(u8::is_ascii_hexdigit).count();
    let others = text.chars().filter(|c| !c.is_whitespace()).count() - digits;
    digits >= 3 * others
}
