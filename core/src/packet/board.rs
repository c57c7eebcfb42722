//! Bulletin boards.

use super::prelude::*;

packets! {
    Client 0x71 variable "Reads or changes a bulletin board."
    pub struct BoardRequest<'a> {
        /// What is asked.
        pub command: BoardCommand<'a>,
    }

    Server 0x71 variable "Shows a bulletin board or one of its posts."
    pub struct BoardReply<'a> {
        /// What is shown.
        pub view: BoardView<'a>,
    }
}

commands! {
    /// What a client asks of a board.
    pub enum BoardCommand<'a>: u8 {
        /// Asks for the text of a post.
        3 => Read {
            /// The board.
            board: Serial,
            /// The post.
            post: Serial,
        },
        /// Asks for a post's line in the list.
        4 => Summarize {
            /// The board.
            board: Serial,
            /// The post.
            post: Serial,
        },
        /// Adds a post.
        5 => Post {
            /// The board.
            board: Serial,
            /// The post that it answers, or [`Serial::NONE`].
            parent: Serial,
            /// Its subject.
            subject: Text<'a> as Subject,
            /// Its text. ClassicUO sends a paragraph as one line, however long, and those are
            /// written back as they came. Any other line can have 254 bytes.
            lines: List<'a, Text<'a>> as Paragraphs,
        },
        /// Removes a post.
        6 => Remove {
            /// The board.
            board: Serial,
            /// The post.
            post: Serial,
        },
    }

    /// What a server shows of a board.
    pub enum BoardView<'a>: u8 {
        /// Opens the board; its posts follow as the contents of a container.
        0 => Open {
            /// The board.
            board: Serial,
            /// Its name.
            name: Text<'a> as LastName<Utf8>,
        },
        /// A post's line in the list.
        1 => Summary {
            /// The board.
            board: Serial,
            /// The post.
            post: Serial,
            /// The post that it answers, or [`Serial::NONE`].
            parent: Serial,
            /// Who wrote it.
            poster: Text<'a> as Prefixed<u8, Utf8, 1>,
            /// Its subject.
            subject: Text<'a> as Prefixed<u8, Utf8, 1>,
            /// When, in words.
            time: Text<'a> as Prefixed<u8, Utf8, 1>,
        },
        /// A whole post.
        2 => Post {
            /// The board.
            board: Serial,
            /// The post.
            post: Serial,
            /// Who wrote it.
            poster: Text<'a> as Prefixed<u8, Utf8, 1>,
            /// Its subject.
            subject: Text<'a> as Prefixed<u8, Utf8, 1>,
            /// When, in words.
            time: Text<'a> as Prefixed<u8, Utf8, 1>,
            /// The writer's body.
            body: Body,
            /// The colour of the writer's skin.
            hue: Hue,
            /// What the writer wore.
            equipment: List<'a, Garment> as Counted<u8>,
            /// Its text.
            lines: List<'a, Text<'a>> as Counted<u8, ShownLine>,
        },
    }
}

records! {
    /// Something that the writer of a post wore.
    pub struct Garment {
        /// Its art.
        pub graphic: Graphic,
        /// Its colour.
        pub hue: Hue,
    }
}

elements!(Garment);

/// Posted text that its length byte could count, and so can be written again.
pub(super) struct Subject;

impl<'a> Wire<'a, Subject> for Text<'a> {
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        let start = *reader;
        let text = <Self as Wire<Posted>>::read(reader)?;
        match Utf8::decode(&start.remaining()[1..reader.offset() - start.offset()]).1 {
            ..=Posted::LONGEST => Ok(text),
            _ => Err(start.error(ErrorKind::TooLong)),
        }
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        let (start, too_long) = (writer.offset(), writer.error(ErrorKind::TooLong));
        <Self as Wire<Posted>>::write(self, writer)?;
        if writer.offset() - start - 2 > Posted::LONGEST { Err(too_long) } else { Ok(()) }
    }
}

/// Counted lines, which keep the length bytes that they were read with.
pub(super) struct Paragraphs;

impl<'a> Wire<'a, Paragraphs> for List<'a, Text<'a>> {
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        <Self as Wire<Counted<u8, PostedLine>>>::read(reader)
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        let Some(bytes) = self.as_read::<PostedLine>() else {
            return <Self as Wire<Counted<u8, PostedLine>>>::write(self, writer);
        };
        u8::write_count(self.len(), writer).map(|()| writer.bytes(bytes))
    }
}
