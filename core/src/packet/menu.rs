//! Context menus, and the old menus of items or answers.

use super::prelude::*;

packets! {
    Server 0x7C variable "Opens a menu of items, or of answers if the first has no graphic."
    pub struct Menu<'a> {
        /// What the reply must repeat.
        pub serial: Serial,
        /// This too.
        pub menu: MenuId,
        /// The heading.
        pub question: Text<'a> as Prefixed<u8, Narrow>,
        /// The choices.
        pub entries: List<'a, MenuEntry<'a>> as Counted<u8>,
    }

    Client 0x7D fixed "Says what the player chose from a menu."
    pub struct MenuReply {
        /// The serial from the menu.
        pub serial: Serial,
        /// The id from the menu.
        pub menu: MenuId,
        /// The choice, counted from 1; 0 if the menu was closed.
        pub index: u16,
        /// The art of the choice.
        pub graphic: Graphic,
        /// Its colour.
        pub hue: Hue,
    }
}

records! {
    /// A choice in a [`Menu`].
    pub struct MenuEntry<'a> {
        /// Its art, or 0 in a menu of answers.
        pub graphic: Graphic,
        /// Its colour.
        pub hue: Hue,
        /// Its words.
        pub text: Text<'a> as Prefixed<u8, Narrow>,
    }

    by_hand
    /// What can be done with a mobile or item.
    pub struct ContextMenu<'a> {
        /// How the entries are laid out.
        pub format: ContextMenuFormat = ContextMenuFormat::WIDE,
        /// The mobile or item.
        pub serial: Serial,
        /// The choices.
        pub entries: List<'a, ContextMenuEntry> as Counted<u8>,
    }

    by_hand
    /// A choice in a [`ContextMenu`].
    pub struct ContextMenuEntry {
        /// Its words; from 3,000,000 to 3,065,535 in the compact format.
        pub cliloc: Cliloc,
        /// What the client sends back to choose it.
        pub index: u16,
        /// How it is shown.
        pub flags: EntryFlags,
        /// Its colour, sent only in the compact format and with `COLORED`.
        pub hue: Hue,
    }
}

elements!(MenuEntry<'a>);
elements!(ContextMenuEntry: Plain, Compact);

codes! {
    /// With a serial, ties a [`MenuReply`] to its menu.
    pub struct MenuId(u16) {}

    /// How the entries of a [`ContextMenu`] are laid out.
    pub struct ContextMenuFormat(u16) {
        /// For every client, with a narrow range of clilocs.
        COMPACT = 1,
        /// For clients with `WIDE_CONTEXT_MENUS`.
        WIDE = 2,
    }
}

flags! {
    /// How a [`ContextMenuEntry`] is shown.
    pub struct EntryFlags(u16) {
        /// It is grey, and cannot be chosen.
        DISABLED = 0x01,
        /// It has an arrow.
        ARROW = 0x02,
        /// It stands out. ClassicUO misreads this in the compact format.
        HIGHLIGHTED = 0x04,
        /// It has its own colour.
        COLORED = 0x20,
    }
}

impl ContextMenuFormat {
    /// The best format that a client with `caps` can read.
    pub const fn best(caps: Capabilities) -> Self {
        if caps.has(Capability::WIDE_CONTEXT_MENUS) { Self::WIDE } else { Self::COMPACT }
    }
}

impl<'a> Wire<'a> for ContextMenu<'a> {
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        read!(reader, format, serial);
        if format < ContextMenuFormat::WIDE {
            read!(reader, entries as Counted<u8, Compact>);
            return Ok(Self { format, serial, entries });
        }
        read!(reader, entries as Counted<u8>);
        Ok(Self { format, serial, entries })
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        let Self { format, serial, entries } = *self;
        put!(writer, format, serial);
        if format < ContextMenuFormat::WIDE {
            put!(writer, entries as Counted<u8, Compact>);
        } else {
            put!(writer, entries as Counted<u8>);
        }
        Ok(())
    }
}

impl Wire<'_> for ContextMenuEntry {
    const SIZE: Size = Size::exactly(8);

    fn read(reader: &mut Reader<'_, impl Tracer>) -> Result<Self, Error> {
        read!(reader, cliloc, index, flags);
        Ok(Self { cliloc, index, flags, hue: Hue(0) })
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        let Self { cliloc, index, flags, .. } = *self;
        put!(writer, cliloc, index, flags);
        Ok(())
    }
}

pub(super) struct Compact;

impl Compact {
    pub(super) const FIRST_CLILOC: u32 = 3_000_000;
}

impl Wire<'_, Compact> for ContextMenuEntry {
    const FORM: u8 = 1;

    fn read(reader: &mut Reader<'_, impl Tracer>) -> Result<Self, Error> {
        read!(reader, index, cliloc: u16, flags: EntryFlags);
        let cliloc = Cliloc(Compact::FIRST_CLILOC + u32::from(cliloc));
        if !flags.contains(EntryFlags::COLORED) {
            return Ok(Self { cliloc, index, flags, hue: Hue(0) });
        }
        read!(reader, hue);
        Ok(Self { cliloc, index, flags, hue })
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        let Self { cliloc, index, flags, hue } = *self;
        put!(writer, index);
        let cliloc = cliloc.0.wrapping_sub(Compact::FIRST_CLILOC);
        writer.check(cliloc <= u16::MAX.into(), &"cliloc")?;
        writer.u16(cliloc as u16);
        put!(writer, flags);
        if flags.contains(EntryFlags::COLORED) {
            put!(writer, hue);
        }
        Ok(())
    }
}
