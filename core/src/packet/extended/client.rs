//! The commands that a client sends in 0xBF.

use crate::packet::{
    action::Spell,
    character::ClientFlags,
    creation::Appearance,
    party::PartyRequest,
    prelude::*,
    status::{Lock, Skill, Stat},
};

commands! {
    /// What a [`ClientExtended`](super::ClientExtended) carries.
    pub enum ClientCommand<'a>: u16 {
        /// States the size of the game window.
        0x05 => ScreenSize {
            /// Its width in pixels.
            width: u32,
            /// Its height in pixels.
            height: u32 as Height,
        },
        /// Does something about a party.
        0x06 => Party {
            /// What is done.
            request: PartyRequest<'a>,
        },
        /// Clicks the quest arrow.
        0x07 => QuestArrowClick {
            /// Whether with the right button.
            right_click: bool,
        },
        /// Readies a wrestler's disarm, as servers read it; ClassicUO means a stun.
        0x09 => Disarm,
        /// Readies a wrestler's stun, as servers read it; ClassicUO means a disarm.
        0x0A => Stun,
        /// States the client's language.
        0x0B => Language {
            /// Such as `ENU`.
            language: Text<'a> as Terminated<Narrow>,
        },
        /// Says that a health bar was closed.
        0x0C => CloseStatus {
            /// Whose.
            serial: Serial,
        },
        /// Makes a gesture.
        0x0E => Animate {
            /// The animation.
            action: u32,
        },
        /// States what the client has installed.
        0x0F => ClientType {
            /// 0x0A from the clients seen.
            unknown: u8,
            /// Its maps; ClassicUO sets every bit.
            flags: ClientFlags,
        },
        /// Asks for one tooltip.
        0x10 => TooltipRequest {
            /// The mobile or item.
            serial: Serial,
        },
        /// Asks for a context menu.
        0x13 => ContextMenuRequest {
            /// The mobile or item.
            serial: Serial,
        },
        /// Chooses from a context menu.
        0x15 => ContextMenuReply {
            /// The mobile or item.
            serial: Serial,
            /// The `index` of the entry.
            index: u16,
        },
        /// Sets which way a stat may change.
        0x1A => StatLock {
            /// The stat.
            stat: Stat,
            /// Its new lock.
            lock: Lock,
        },
        /// Casts a spell.
        0x1C => CastSpell {
            /// The book to cast it from, if the player chose one.
            book: Option<Serial> as Spellbook,
            /// The spell.
            spell: Spell,
        },
        /// Asks for the design of a custom house.
        0x1E => HouseDesignRequest {
            /// The house.
            serial: Serial,
        },
        /// Answers an offer to change race.
        0x2A => RaceChangeReply {
            /// The new looks, or `None` to decline.
            appearance: Option<Appearance>,
        },
        /// Uses an item on a target, with no cursor.
        0x2C => UseItemOn {
            /// The item, such as a bandage.
            item: Serial,
            /// The target.
            target: Serial,
        },
        /// Casts a spell at a target, with no cursor.
        0x2D => CastSpellOn {
            /// The spell.
            spell: Spell,
            /// The target.
            target: Serial,
        },
        /// Uses a skill on a target, with no cursor.
        0x2E => UseSkillOn {
            /// The skill.
            skill: Skill,
            /// The target.
            target: Serial,
        },
        /// Uses a tool on the nearest resource.
        0x30 => Harvest {
            /// The tool.
            tool: Serial,
            /// 0 ore, 1 sand, 2 wood, 3 graves, 4 mushrooms.
            resource: u16,
        },
        /// Makes a gargoyle take off or land.
        0x32 => ToggleFlying trailer [0, 1, 0, 0, 0, 0],
        /// Steers a boat with the mouse.
        0x33 => SteerBoat {
            /// The player at the wheel.
            serial: Serial,
            /// Which way to go.
            direction: Direction,
            /// Which way to face; ClassicUO repeats `direction`.
            facing: Direction,
            /// 0 stop, 1 slow, 2 fast.
            speed: u8,
        },
    }
}

/// A word that is 1 if a serial follows.
pub(in crate::packet) struct Spellbook;

impl Wire<'_, Spellbook> for Option<Serial> {
    fn read(reader: &mut Reader<'_, impl Tracer>) -> Result<Self, Error> {
        Ok(if reader.u16()? == 1 { Some(Serial(reader.u32()?)) } else { None })
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        writer.u16(if self.is_some() { 1 } else { 2 });
        <Self as Wire>::write(self, writer)
    }
}

/// ClassicUO gives a height all four bytes. The original client gives it the upper two, and puts
/// something else in the lower.
pub(in crate::packet) struct Height;

converted! {
    u32 as Height => u32: |word| if word > 0xFFFF { word >> 16 } else { word }, |height| height;
}
