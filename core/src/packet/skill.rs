//! The skill window.

use super::{
    prelude::*,
    status::{Lock, Skill},
};

packets! {
    Server 0x3A variable "Fills the skill window, or updates one skill."
    pub struct Skills<'a> {
        /// What is sent.
        pub update: SkillUpdate<'a>,
    }

    Client 0x3A variable "Sets which way a skill may change."
    pub struct SkillLock {
        /// The skill.
        pub skill: Skill,
        /// Its new lock.
        pub lock: Lock,
    }
}

commands! {
    /// The forms of [`Skills`].
    pub enum SkillUpdate<'a>: u8 {
        /// Every skill, without caps.
        0x00 => All {
            /// The skills.
            skills: List<'a, SkillValue> as UntilZero<2, Entry<1, false>>,
        },
        /// Every skill, in a window that opens unasked. ClassicUO reads caps here too.
        0x01 => Shown {
            /// The skills.
            skills: List<'a, SkillValue> as FromZero,
            /// Whether two zeros follow them, which ClassicUO does not need.
            is_terminated: bool as Terminator,
        },
        /// Every skill.
        0x02 => AllWithCaps {
            /// The skills.
            skills: List<'a, SkillValue> as UntilZero<2, Entry<1, true>>,
        },
        /// Every skill, in a window that opens unasked.
        0x03 => ShownWithCaps {
            /// The skills.
            skills: List<'a, SkillValue> as FromZero,
            /// Whether two zeros follow them, which ClassicUO does not need.
            is_terminated: bool as Terminator,
        },
        /// One skill.
        0xDF => OneWithCap {
            /// The skill.
            skill: SkillValue as Entry<0, true>,
        },
        /// Replaces the names of the skills.
        0xFE => Names {
            /// One for each skill, in order.
            names: List<'a, SkillName<'a>> as Counted<u16>,
        },
        /// One skill, without its cap.
        0xFF => One {
            /// The skill.
            skill: SkillValue as Entry<0, false>,
        },
    }
}

records! {
    by_hand
    /// A line of the skill window. Values are in tenths of a point.
    pub struct SkillValue {
        /// The skill, counted from 0 even where the wire counts from 1.
        pub skill: Skill,
        /// Its value with all bonuses.
        pub value: u16,
        /// Its value without them.
        pub base: u16,
        /// Which way it may change.
        pub lock: Lock,
        /// The most that it can reach; 0 if that was not sent.
        pub cap: u16,
        shows number,
    }

    /// What a skill is called.
    pub struct SkillName<'a> {
        /// Whether the window has a button to use it.
        pub usable: bool,
        /// Its name.
        pub name: Text<'a> as Prefixed<u8, Narrow>,
    }
}

elements!(SkillValue: Entry<1, false>, Entry<1, true>, Entry<0, true>);
elements!(SkillName<'a>);

impl<'a> Skills<'a> {
    /// The whole window, with caps if the client can show them.
    pub const fn all(skills: List<'a, SkillValue>, caps: Capabilities) -> Self {
        match caps.has(Capability::SKILL_CAPS) {
            true => Self { update: SkillUpdate::AllWithCaps { skills } },
            false => Self { update: SkillUpdate::All { skills } },
        }
    }

    /// One line of the window, with its cap if the client can show it.
    pub const fn one(skill: SkillValue, caps: Capabilities) -> Self {
        match caps.has(Capability::SKILL_CAPS) {
            true => Self { update: SkillUpdate::OneWithCap { skill } },
            false => Self { update: SkillUpdate::One { skill } },
        }
    }
}

impl SkillValue {
    /// The skill counted from 1, as full lists have it on the wire.
    pub const fn number(&self) -> u32 {
        self.skill.0 as u32 + 1
    }
}

/// A skill whose number counts from `FIRST`, with or without its cap.
pub(super) struct Entry<const FIRST: u16, const CAP: bool>;

impl<const FIRST: u16, const CAP: bool> Wire<'_, Entry<FIRST, CAP>> for SkillValue {
    const SIZE: Size = Size::exactly(if CAP { 9 } else { 7 });
    const FORM: u8 = 2 * FIRST as u8 + CAP as u8;

    fn read(reader: &mut Reader<'_, impl Tracer>) -> Result<Self, Error> {
        read!(reader, skill: u16, value, base, lock);
        let entry = Self { skill: Skill(skill.wrapping_sub(FIRST)), value, base, lock, cap: 0 };
        if !CAP {
            return Ok(entry);
        }
        read!(reader, cap as OrDefault);
        Ok(Self { cap, ..entry })
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        let Self { skill, value, base, lock, cap } = *self;
        writer.check(skill.0 <= u16::MAX - FIRST, &"skill")?;
        writer.u16(skill.0 + FIRST);
        put!(writer, value, base, lock);
        if CAP {
            put!(writer, cap);
        }
        Ok(())
    }
}

/// Skills with caps, up to the last two bytes of the packet. They count from 0, so 0 ends nothing.
pub(super) struct FromZero;

impl<'a> Wire<'a, FromZero> for List<'a, SkillValue> {
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        Self::read_until::<Entry<0, true>>(reader, |rest| rest.len() <= 2)
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        self.write_all::<Entry<0, true>>(writer)
    }
}

/// Two zeros, or nothing.
struct Terminator;

impl Wire<'_, Terminator> for bool {
    fn read(reader: &mut Reader<'_, impl Tracer>) -> Result<Self, Error> {
        Ok(reader.skip_over(&[0, 0]))
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        writer.zeros(2 * usize::from(*self));
        Ok(())
    }
}
