//! Speech, and messages from the server.

use super::prelude::*;

packets! {
    Client 0xAD variable by_hand "Says something, in any script."
    pub struct UnicodeSpeech<'a> {
        /// How it is said.
        pub kind: SpeechKind,
        /// The colour of the text.
        pub hue: Hue,
        /// Its font.
        pub font: Font,
        /// The speaker's language.
        pub language: Text<'a> as Language = Text::new("ENU"),
        /// The phrases that the client recognised in the text.
        pub keywords: List<'a, Keyword> as Packed,
        /// What is said.
        pub text: Text<'a> as Terminated<Wide>,
        shows has_keywords,
    }

    Client 0x03 variable by_hand "Says something, in Windows-1252."
    pub struct AsciiSpeech<'a> {
        /// How it is said.
        pub kind: SpeechKind,
        /// Whether the client set the keyword bits, though no keywords follow here.
        pub encoded: bool,
        /// The colour of the text.
        pub hue: Hue,
        /// Its font.
        pub font: Font,
        /// What is said.
        pub text: Text<'a> as Terminated<Narrow>,
    }

    Server 0xAE variable "Shows speech or a message, in any script."
    pub struct UnicodeMessage<'a> {
        /// The speaker.
        pub serial: Serial = Serial::WORLD,
        /// The speaker's body, or an item's graphic.
        pub body: Body = Body::SYSTEM,
        /// How it is said.
        pub kind: SpeechKind,
        /// The colour of the text.
        pub hue: Hue,
        /// Its font.
        pub font: Font = Font::NORMAL,
        /// The speaker's language.
        pub language: Text<'a> as Language = Text::new("ENU"),
        /// The speaker's name.
        pub name: Text<'a> as Name,
        /// What is said.
        pub text: Text<'a> as Terminated<Wide>,
    }

    Server 0x1C variable "Shows speech or a message, in Windows-1252."
    pub struct AsciiMessage<'a> {
        /// The speaker.
        pub serial: Serial = Serial::WORLD,
        /// The speaker's body, or an item's graphic.
        pub body: Body = Body::SYSTEM,
        /// How it is said.
        pub kind: SpeechKind,
        /// The colour of the text.
        pub hue: Hue,
        /// Its font.
        pub font: Font = Font::NORMAL,
        /// The speaker's name.
        pub name: Text<'a> as Name,
        /// What is said.
        pub text: Text<'a> as Terminated<Narrow>,
    }

    Server 0xC1 variable "Shows a message from the client's own translations."
    pub struct LocalizedMessage<'a> {
        /// The speaker.
        pub serial: Serial = Serial::WORLD,
        /// The speaker's body, or an item's graphic.
        pub body: Body = Body::SYSTEM,
        /// How it is said.
        pub kind: SpeechKind,
        /// The colour of the text.
        pub hue: Hue,
        /// Its font.
        pub font: Font = Font::NORMAL,
        /// The message.
        pub cliloc: Cliloc,
        /// The speaker's name.
        pub name: Text<'a> as Name,
        /// What fills the message's gaps, separated by tabs.
        pub arguments: Text<'a> as Terminated<WideLe>,
    }

    Server 0xCC variable "Shows a translated message with text before or after it."
    pub struct LocalizedAffix<'a> {
        /// The speaker.
        pub serial: Serial = Serial::WORLD,
        /// The speaker's body, or an item's graphic.
        pub body: Body = Body::SYSTEM,
        /// How it is said.
        pub kind: SpeechKind,
        /// The colour of the text.
        pub hue: Hue,
        /// Its font.
        pub font: Font = Font::NORMAL,
        /// The message.
        pub cliloc: Cliloc,
        /// Where the affix goes.
        pub flags: AffixFlags,
        /// The speaker's name.
        pub name: Text<'a> as Name,
        /// The text to add.
        pub affix: Text<'a> as Terminated<Narrow>,
        /// What fills the message's gaps, separated by tabs.
        pub arguments: Text<'a> as AffixArguments,
    }
}

codes! {
    /// How something is said. From a client it is below 0x40.
    pub struct SpeechKind(u8) {
        /// Aloud.
        SAY = 0,
        /// By the system, in the corner of the screen.
        SYSTEM = 1,
        /// As an action.
        EMOTE = 2,
        /// As the name of what was clicked.
        LABEL = 6,
        /// To the player alone, above the speaker.
        FOCUS = 7,
        /// In a whisper.
        WHISPER = 8,
        /// In a yell.
        YELL = 9,
        /// As the words of a spell.
        SPELL = 0x0A,
        /// To the speaker's guild.
        GUILD = 0x0D,
        /// To the guild's allies.
        ALLIANCE = 0x0E,
        /// As a command to the server.
        COMMAND = 0x0F,
    }

    /// One of the client's fonts.
    pub struct Font(u16) {
        /// The usual one for speech.
        NORMAL = 3,
    }

    /// An entry in the client's list of phrases, such as "bank"; below 0x1000.
    pub struct Keyword(u16) {}
}

flags! {
    /// How a [`LocalizedAffix`] is shown.
    pub struct AffixFlags(u8) {
        /// The affix comes before the message, not after.
        PREPEND = 0x01,
        /// It is a system message.
        SYSTEM = 0x02,
    }
}

impl SpeechKind {
    /// Bits that a client adds to say that keywords follow.
    const ENCODED: u8 = 0xC0;

    #[inline]
    fn read_marked(reader: &mut Reader<'_, impl Tracer>) -> Result<(Self, bool), Error> {
        read!(reader, kind: u8);
        Ok((Self(kind & !Self::ENCODED), kind & Self::ENCODED != 0))
    }

    fn write_marked(self, encoded: bool, writer: &mut Writer<'_>) -> Result<(), Error> {
        writer.check(self.0 & Self::ENCODED == 0, &"kind")?;
        writer.u8(if encoded { self.0 | Self::ENCODED } else { self.0 });
        Ok(())
    }
}

impl UnicodeSpeech<'_> {
    /// Whether there are keywords, in which case the text travels as UTF-8.
    pub const fn has_keywords(&self) -> bool {
        !self.keywords.is_empty()
    }
}

impl<'a> Wire<'a> for UnicodeSpeech<'a> {
    #[inline]
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        let (kind, encoded) = SpeechKind::read_marked(reader)?;
        read!(reader, hue, font, language as Language);
        if encoded {
            read!(reader, keywords as Packed, text as Terminated<Utf8>);
            return Ok(Self { kind, hue, font, language, keywords, text });
        }
        read!(reader, text as Terminated<Wide>);
        Ok(Self { kind, hue, font, language, keywords: List::default(), text })
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        let Self { kind, hue, font, language, keywords, text } = *self;
        kind.write_marked(self.has_keywords(), writer)?;
        put!(writer, hue, font, language as Language);
        if self.has_keywords() {
            put!(writer, keywords as Packed, text as Terminated<Utf8>);
        } else {
            put!(writer, text as Terminated<Wide>);
        }
        Ok(())
    }
}

impl<'a> Wire<'a> for AsciiSpeech<'a> {
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        let (kind, encoded) = SpeechKind::read_marked(reader)?;
        read!(reader, hue, font, text as Terminated<Narrow>);
        Ok(Self { kind, encoded, hue, font, text })
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        let Self { kind, encoded, hue, font, text } = *self;
        kind.write_marked(encoded, writer)?;
        put!(writer, hue, font, text as Terminated<Narrow>);
        Ok(())
    }
}

/// A count and then the keywords, each in 12 bits, padded to a whole byte.
pub(super) struct Packed;

const TWELVE_BITS: u16 = 0xFFF;

impl<'a> Wire<'a, Packed> for List<'a, Keyword> {
    #[inline]
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        let len = usize::from({ *reader }.u16()? >> 4);
        reader.u8()?;
        let start = *reader;
        reader.bytes(1 + len * 3 / 2)?;
        Self::between(start, reader, len, 0)
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        writer.require(self.len() <= TWELVE_BITS.into(), ErrorKind::TooLong)?;
        writer.require(self.iter().all(|keyword| keyword.0 <= TWELVE_BITS), ErrorKind::Invalid)?;
        let mut values = [self.len() as u16].into_iter().chain(self.iter().map(|word| word.0));
        while let Some(first) = values.next() {
            let second = values.next();
            writer.u16(first << 4 | second.unwrap_or(0) >> 8);
            second.into_iter().for_each(|second| writer.u8(second as u8));
        }
        Ok(())
    }
}

impl Element<'_> for Keyword {
    #[inline]
    fn decode(reader: &mut Reader<'_>, form: Form) -> Option<Self> {
        // Every other keyword begins in the middle of a byte, the first among them.
        if form.index.is_multiple_of(2) {
            return Some(Self(reader.u16().ok()? & TWELVE_BITS));
        }
        let word = { *reader }.u16().ok()?;
        reader.at_most(1);
        Some(Self(word >> 4))
    }
}

/// UTF-16 that is little-endian for the Enhanced Client alone.
pub(super) struct AffixArguments;

impl<'a> Wire<'a, AffixArguments> for Text<'a> {
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        match reader.capabilities().has(Capability::ENHANCED) {
            true => <Self as Wire<Terminated<WideLe>>>::read(reader),
            false => <Self as Wire<Terminated<Wide>>>::read(reader),
        }
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        match writer.capabilities().has(Capability::ENHANCED) {
            true => <Self as Wire<Terminated<WideLe>>>::write(self, writer),
            false => <Self as Wire<Terminated<Wide>>>::write(self, writer),
        }
    }
}
