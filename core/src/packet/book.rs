//! Books.

use super::prelude::*;

packets! {
    Server 0xD4 variable "Opens a book."
    pub struct BookHeader<'a> {
        /// The book.
        pub serial: Serial,
        /// One from the servers seen.
        pub flag: u8 = 1,
        /// Whether the player may write in it.
        pub writable: bool,
        /// How many pages it has.
        pub page_count: u16,
        /// Its title.
        pub title: Text<'a> as Prefixed<u16, Utf8, 1>,
        /// Its author.
        pub author: Text<'a> as Prefixed<u16, Utf8, 1>,
    }

    Client 0xD4 variable "Saves a book's title and author."
    pub struct BookHeaderChange<'a> {
        /// The book.
        pub serial: Serial,
        /// The flags and page count that it was opened with; ClassicUO sends zeros.
        pub echo: [u8; 4],
        /// Its title.
        pub title: Text<'a> as Prefixed<u16, Utf8>,
        /// Its author.
        pub author: Text<'a> as Prefixed<u16, Utf8>,
    }

    Server 0x93 fixed "Opens a book, for an older client."
    pub struct BookHeaderOld<'a> {
        /// The book.
        pub serial: Serial,
        /// Whether the player may write in it.
        pub writable: bool,
        /// One, or the same as `writable`.
        pub flag: u8 = 1,
        /// How many pages it has.
        pub page_count: u16,
        /// Its title.
        pub title: Text<'a> as Padded<Utf8, 60>,
        /// Its author.
        pub author: Text<'a> as Padded<Utf8, 30>,
    }

    Client 0x93 fixed "Saves the title and author of a book opened the older way."
    pub struct BookHeaderChangeOld<'a> {
        /// The book.
        pub serial: Serial,
        /// The flags and page count that it was opened with; ClassicUO sends a constant.
        pub echo: [u8; 4] = [0, 1, 0, 0],
        /// Its title.
        pub title: Text<'a> as Padded<Utf8, 60>,
        /// Its author.
        pub author: Text<'a> as Padded<Utf8, 30>,
    }

    Server 0x66 variable "Shows pages of a book."
    pub struct BookPages<'a> {
        /// The book.
        pub serial: Serial,
        /// The pages.
        pub pages: List<'a, Page<'a>> as Counted<u16>,
    }

    Client 0x66 variable "Saves pages of a book, or asks for them."
    pub struct BookPagesChange<'a> {
        /// The book.
        pub serial: Serial,
        /// The pages.
        pub pages: List<'a, Page<'a>> as Counted<u16>,
    }
}

records! {
    /// A page of a book.
    pub struct Page<'a> {
        /// Its number, from 1.
        pub number: u16,
        /// Its lines, or `None` from a client that asks for them.
        pub lines: Option<List<'a, Text<'a>>> as LinesOrRequest,
        shows line_count,
    }
}

elements!(Page<'a>);

impl Page<'_> {
    /// The line count that asks for a page.
    const REQUEST: usize = 0xFFFF;

    /// The count on the wire: that of the lines, or 0xFFFF for a request.
    pub fn line_count(&self) -> usize {
        self.lines.map_or(Self::REQUEST, |lines| lines.len())
    }
}

pub(super) struct LinesOrRequest;

impl<'a> Wire<'a, LinesOrRequest> for Option<List<'a, Text<'a>>> {
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        match u16::read_count(reader)? {
            Page::REQUEST => Ok(None),
            count => List::read_exactly::<BookLine>(reader, count).map(Some),
        }
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        let Some(lines) = self else { return u16::write_count(Page::REQUEST, writer) };
        writer.require(lines.len() < Page::REQUEST, ErrorKind::TooLong)?;
        <_ as Wire<Counted<u16, BookLine>>>::write(lines, writer)
    }
}
