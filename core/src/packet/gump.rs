//! Gumps: windows that the server lays out.

use super::prelude::*;

packets! {
    Server 0xB0 variable "Opens a gump."
    pub struct Gump<'a> {
        /// What the reply must repeat.
        pub serial: Serial,
        /// This too; it names the kind of gump.
        pub gump: GumpId,
        /// Pixels from the left of the screen.
        pub x: i32,
        /// Pixels from the top.
        pub y: i32,
        /// Its controls, such as `{ page 0 }{ text 10 10 0 0 }`.
        pub layout: Text<'a> as Prefixed<u16, Narrow, 1>,
        /// The text that the layout refers to by number.
        pub lines: List<'a, Text<'a>> as OrDefault<Counted<u16, GumpLine>>,
    }

    Server 0xDD variable "Opens a gump whose layout and text are compressed."
    pub struct CompressedGump<'a> {
        /// What the reply must repeat.
        pub serial: Serial,
        /// This too; it names the kind of gump.
        pub gump: GumpId,
        /// Pixels from the left of the screen.
        pub x: i32,
        /// Pixels from the top.
        pub y: i32,
        /// Inflates to the layout and a NUL.
        pub layout: Deflated<'a>,
        /// How many lines of text there are.
        pub line_count: u32 as OrDefault,
        /// Inflates to the lines: each a two-byte count of UTF-16 units, then those, big-endian.
        pub lines: Deflated<'a>,
    }

    Client 0xB1 variable "Says how the player closed a gump."
    pub struct GumpReply<'a> {
        /// The serial from the gump.
        pub serial: Serial,
        /// The id from the gump.
        pub gump: GumpId,
        /// The button pressed, or 0 if the gump was just closed.
        pub button: u32,
        /// The check boxes and radio buttons that are on.
        pub switches: List<'a, u32> as OrDefault<Counted<u32>>,
        /// What was typed.
        pub entries: List<'a, GumpText<'a>> as OrDefault<Counted<u32>>,
    }

    Server 0x8B variable "Shows a sign."
    pub struct SignGump<'a> {
        /// The sign.
        pub serial: Serial,
        /// Its picture.
        pub gump: GumpArt,
        /// What it says.
        pub text: Text<'a> as Prefixed<u16, Narrow, 1>,
        /// Its caption.
        pub caption: Text<'a> as Prefixed<u16, Narrow, 1>,
    }
}

records! {
    /// What was typed into one field of a gump.
    pub struct GumpText<'a> {
        /// The field's id in the layout.
        pub id: u16,
        /// The text.
        pub text: Text<'a> as Prefixed<u16, Wide>,
    }

    by_hand
    /// A zlib stream, left for the caller to inflate. The default is no block at all.
    pub struct Deflated<'a> {
        /// How long the sender says that it is once inflated.
        pub plain_length: u32,
        /// The stream.
        pub zlib: Bytes<'a>,
    }
}

elements!(GumpText<'a>);

codes! {
    /// The kind of a gump, which ties a [`GumpReply`] to it.
    pub struct GumpId(u32) {
        /// The client's own gump of virtues.
        VIRTUES = 0x1CD,
    }

    /// An entry in the client's gump art.
    pub struct GumpArt(u16) {
        /// The inside of a backpack.
        BACKPACK = 0x3C,
        /// A vendor's list of goods.
        VENDOR = 0x30,
        /// A spellbook.
        SPELLBOOK = 0xFFFF,
    }
}

impl<'a> Wire<'a> for Deflated<'a> {
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        // The length counts the four bytes of `plain_length`.
        let length = reader.part("length", <u32 as Wire<OrDefault>>::read)? as usize;
        if length == 0 {
            return Ok(Self::default());
        }
        let length = length.checked_sub(4).ok_or_else(|| reader.error(ErrorKind::Invalid))?;
        let plain_length = reader.part("plain_length", Reader::u32)?;
        let zlib = reader.part("zlib", |reader| reader.bytes(length).map(Bytes))?;
        Ok(Self { plain_length, zlib })
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        if *self == Self::default() {
            return u32::write_count(0, writer);
        }
        u32::write_count(4 + self.zlib.0.len(), writer)?;
        writer.u32(self.plain_length);
        writer.bytes(self.zlib.0);
        Ok(())
    }
}
