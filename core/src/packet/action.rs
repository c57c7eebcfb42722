//! Skills, spells and gestures that a client asks for in decimal text.

use super::{prelude::*, status::Skill};

packets! {
    Client 0x12 variable "Uses a skill, casts a spell, opens a door or makes a gesture."
    pub struct ActionRequest<'a> {
        /// What is asked.
        pub action: Action<'a>,
        shows text,
    }

    Client 0xEB fixed "Presses a button on the Enhanced Client's hotbar."
    pub struct UseHotbar {
        /// Servers ignore these.
        pub unknown: [u16; 2] = [1, 6],
        /// 1 spell, 2 weapon ability, 3 skill, 4 item, 5 virtue.
        pub kind: u8,
        pad [0],
        /// The number of the spell or the like, or the item's serial.
        pub subject: u32,
    }
}

commands! {
    /// What an [`ActionRequest`] asks for.
    pub enum Action<'a>: u8 {
        /// Uses a skill.
        0x24 => UseSkill {
            /// The skill.
            skill: Skill as Decimal,
        } trailer [b' ', b'0', 0],
        /// Casts a spell from a book.
        0x27 => CastFromBook {
            /// The spell.
            spell: Spell as Decimal,
            /// The book, or [`Serial::NONE`].
            book: Serial as SecondDecimal,
        } trailer [0],
        /// Opens a spellbook.
        0x43 => OpenSpellbook {
            /// Its school: 1 magery, 2 necromancy, 3 chivalry, and so on.
            school: u8 as DecimalOrByte,
        } trailer [0],
        /// Casts a spell.
        0x56 => CastSpell {
            /// The spell.
            spell: Spell as Decimal,
        } trailer [0],
        /// Opens the door in front.
        0x58 => OpenDoor trailer [0],
        /// Makes a gesture.
        0xC7 => Animate {
            /// `bow` or `salute`.
            name: Text<'a> as Terminated<Narrow>,
        },
        /// Invokes a virtue.
        0xF4 => InvokeVirtue {
            /// 1 honour, 2 sacrifice, 3 valour, and so on.
            virtue: u8 as Decimal,
        } trailer [0],
    }
}

codes! {
    /// A spell or special move, counted from 1.
    pub struct Spell(u16) {}
}

#[cfg(feature = "serde")]
impl ActionRequest<'_> {
    /// The action's arguments, as the wire has them.
    fn text(&self) -> impl serde::Serialize {
        struct Arguments<'a>(Action<'a>);

        impl serde::Serialize for Arguments<'_> {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                if let Action::Animate { name } = self.0 {
                    return name.serialize(to);
                }
                let mut buffer = [0; 32];
                let mut writer = Writer::new(&mut buffer, Capabilities::NONE);
                let length = self.0.write(&mut writer).and_then(|()| writer.finish());
                Narrow::decode(&buffer[1..length.unwrap_or(1)]).0.serialize(to)
            }
        }

        Arguments(self.action)
    }
}

/// A number in ASCII digits.
pub(super) struct Decimal;

/// A space and a number, read as 0 if there is none.
pub(super) struct SecondDecimal;

/// A number in digits, which ClassicUO sends as one raw byte instead.
pub(super) struct DecimalOrByte;

fn read_decimal<T: core::str::FromStr>(reader: &mut Reader<'_, impl Tracer>) -> Result<T, Error> {
    let invalid = reader.error(ErrorKind::Invalid);
    let count = reader.remaining().iter().take_while(|byte| byte.is_ascii_digit()).count();
    str::from_utf8(reader.at_most(count)).ok().and_then(|digits| digits.parse().ok()).ok_or(invalid)
}

fn write_decimal(number: u32, writer: &mut Writer<'_>) -> Result<(), Error> {
    for place in (0..=number.checked_ilog10().unwrap_or(0)).rev() {
        writer.u8(b'0' + (number / 10u32.pow(place) % 10) as u8);
    }
    Ok(())
}

macro_rules! decimal {
    ($($type:ty: $wrap:expr, $unwrap:expr;)*) => {$(
        impl Wire<'_, Decimal> for $type {
            fn read(reader: &mut Reader<'_, impl Tracer>) -> Result<Self, Error> {
                read_decimal(reader).map($wrap)
            }

            fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
                write_decimal(Some(*self).map_or(0, $unwrap), writer)
            }
        }
    )*};
}

decimal! {
    u8: |number| number, u32::from;
    Skill: Skill, |skill| skill.0.into();
    Spell: Spell, |spell| spell.0.into();
}

impl Wire<'_, SecondDecimal> for Serial {
    fn read(reader: &mut Reader<'_, impl Tracer>) -> Result<Self, Error> {
        if reader.skip_over(b" ") { read_decimal(reader).map(Self) } else { Ok(Self::NONE) }
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        writer.u8(b' ');
        write_decimal(self.0, writer)
    }
}

impl Wire<'_, DecimalOrByte> for u8 {
    fn read(reader: &mut Reader<'_, impl Tracer>) -> Result<Self, Error> {
        match reader.remaining() {
            [b'0'..=b'9', ..] => read_decimal(reader),
            _ => reader.u8(),
        }
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        write_decimal((*self).into(), writer)
    }
}
