//! Random packets, for this project's tests, fuzz seeds and benchmarks. Not a stable interface.
//!
//! A declaration generates its own samples. What is laid out by hand needs a line here, or the
//! build fails: a layout says which values it carries, and a struct settles its fields.

use super::{
    ClientPacket, ServerPacket, action, board, book, character, chat, container, creation,
    descriptor_of, effect, encoded, extended, freeshard, gateway, gump, item, live_map, login,
    menu, mobile, movement, multi, party, prelude::*, skill, slots, speech, status, system, timed,
    tooltip,
};
use crate::{ClientVersion, wire::codec::sample::*};

pub use crate::wire::codec::sample::Source;

/// A random packet from a client, if `opcode` has a type.
pub fn client<'a>(opcode: Opcode, source: &mut impl Source<'a>) -> Option<ClientPacket<'a>> {
    ClientPacket::sample(descriptor_of(Side::Client, opcode)?.name(), source)
}

/// A random packet from a client, if one has this name. A second form can be had only so.
pub fn client_named<'a>(name: &str, source: &mut impl Source<'a>) -> Option<ClientPacket<'a>> {
    ClientPacket::sample(name, source)
}

/// A random packet from a server, if `opcode` has a type.
pub fn server<'a>(opcode: Opcode, source: &mut impl Source<'a>) -> Option<ServerPacket<'a>> {
    ServerPacket::sample(descriptor_of(Side::Server, opcode)?.name(), source)
}

/// Makes independently sampled fields into a value that the wire can carry.
pub(super) trait Settle<'a> {
    fn settle(&mut self, source: &mut impl Source<'a>);
}

macro_rules! settle {
    ($($type:ty $(=> |$value:ident, $source:ident| $body:expr)?;)*) => {$(
        impl<'a> Settle<'a> for $type {
            fn settle(&mut self, _source: &mut impl Source<'a>) {
                $(let ($value, $source) = (self, _source); $body)?
            }
        }
    )*};
}

settle! {
    character::City<'a>;
    creation::NewCharacter<'a>;
    effect::BuffArguments<'a>;
    gateway::WebIdentity<'a> => |identity, _source| identity.client = "CUOWEB".into();
    gump::Deflated<'a>;
    menu::ContextMenuEntry => |entry, _source| entry.hue = Hue(0);
    mobile::PlayerUpdate;
    movement::MoveReject;
    party::Departure<'a>;
    skill::SkillValue;
    status::Stats;
    speech::AsciiSpeech<'a> => |speech, _source| speech.kind.0 %= 0x40;
    speech::UnicodeSpeech<'a> => |speech, _source| speech.kind.0 %= 0x40;
    freeshard::AssistVersion<'a> => |reply, source| {
        reply.assistant = reply.assistant.map(|number| number >> 3);
        if reply.assistant.is_none() {
            reply.version = text::<Narrow>(source, SHORT, b'\t');
        }
    };
    system::ClientKind<'a> => |client, _source| {
        if !client.version.is_empty() {
            client.kind %= 0x1_0000;
        }
    };
    extended::EquipmentInfo<'a> => |info, source| {
        let unmarked = |attribute: &extended::Attribute| attribute.cliloc.0 < 0xFFFF_FFFC;
        info.attributes = several(source, |source| such_that(source, unmarked)).into();
    };
    item::WorldItemOld => |item, _source| {
        item.serial.0 %= 0x8000_0000;
        item.graphic.0 %= 0x4000;
        item.at = Point::new(item.at.x % 0x8000, item.at.y % 0x4000, item.at.z);
    };
    menu::ContextMenu<'a> => |menu, source| {
        if menu.format < menu::ContextMenuFormat::WIDE {
            menu.entries = several(source, Sample::<menu::Compact>::sample).into();
        }
    };
    mobile::Equipment => |item, source| {
        if !source.capabilities().has(Capability::EQUIPMENT_HUES) {
            item.graphic.0 %= 0x8000;
        }
    };
    multi::Plane<'a> => |plane, _source| {
        (plane.mode, plane.level) = (plane.mode % 16, plane.level % 16);
        plane.plain_length %= 0x1000;
    };
    status::StatLocks => |locks, _source| {
        for lock in [&mut locks.strength, &mut locks.dexterity, &mut locks.intelligence] {
            lock.0 %= 4;
        }
    };
    status::MobileStatus<'a> => |status, _source| {
        status.kind.0 %= 7;
        status.stats = status.stats.and_then(|stats| within(status.kind, stats));
    };
}

/// The part of `stats` that a status of this kind carries.
fn within(kind: status::StatusKind, mut stats: status::Stats) -> Option<status::Stats> {
    let none = status::Stats::default();
    for beyond in kind.0 + 1..=6 {
        match beyond {
            1 => return None,
            2 => stats.stat_cap = 0,
            3 => (stats.followers, stats.followers_max) = (0, 0),
            4 => stats.combat = none.combat,
            5 => (stats.weight_max, stats.race) = (0, none.race),
            _ => (stats.bonuses, stats.enhanced) = (none.bonuses, None),
        }
    }
    Some(stats)
}

samples! {
    for ClientVersion => |source| Self::new(any(source), any(source), any(source), any(source));
    for u8 as action::Decimal => |source| any(source);
    for u8 as action::DecimalOrByte => |source| any(source);
    for status::Skill as action::Decimal => |source| any(source);
    for action::Spell as action::Decimal => |source| any(source);
    for Serial as action::SecondDecimal => |source| any(source);
    for Serial as extended::Spellbook => |source| any(source);
    for status::StatLocks as extended::UnlessAllOnes => |source| any(source);
    for u32 as extended::Height => |source| any::<u16>(source).into();
    for u64 as timed::Clock => |source| any::<u64>(source) >> 16;
    for Graphic as live_map::LittleEndian => |source| any(source);
    for Hue as live_map::LittleEndian => |source| any(source);
    for character::CharacterListFlags as OrDefault => |source| any(source);
    for u32 as encoded::Tagged => |source| any(source);
    for i32 as encoded::Tagged => |source| any(source);
    for item::WorldItem as item::WithOpcode => |source| any(source);

    [const MARK: u8] for Text<'a> as chat::Before<MARK> => |source| text::<Wide>(source, SHORT, MARK);
    for Text<'a> as board::Subject => |source| text::<Utf8>(source, SHORT, 0);
    for List<'a, Text<'a>> as board::Paragraphs =>
        |source| Sample::<Counted<u8, PostedLine>>::sample(source);
    for Bytes<'a> as character::Spare =>
        |source| such_that(source, |bytes: &Self| bytes.0.last() != Some(&0));
    for List<'a, Text<'a>> as gateway::ThreeClaims => |source| {
        let texts: [_; 3] = core::array::from_fn(|_| Sample::<gateway::Claim>::sample(source));
        source.keep(&texts).into()
    };
    for Text<'a> as gateway::Claim => |source| text::<Utf8>(source, 18, 0);
    for Text<'a> as chat::Quoted => |source| text::<Wide>(source, SHORT, b'"');
    for Text<'a> as chat::Braced => |source| text::<Wide>(source, SHORT, b'}');
    for Text<'a> as chat::AfterSpace => |source| text::<Wide>(source, SHORT, 0);
    for Text<'a> as speech::AffixArguments => |source| text::<Wide>(source, SHORT, 0);
    for Text<'a> as tooltip::ByteCounted => |source| text::<Wide>(source, SHORT, 0);

    for List<'a, effect::BuffEffect<'a>> as effect::EffectsOrRemoval =>
        |source| several(source, any).into();
    for List<'a, character::Slot<'a>> as slots::Slots => |source| several(source, any).into();
    for List<'a, Text<'a>> as slots::Slots => |source| Sample::<ToEnd<SlotName>>::sample(source);
    for List<'a, container::ContainerItem> as container::EitherEra =>
        |source| several(source, any).into();
    for List<'a, live_map::LiveMapSize> as live_map::InSevens => |source| several(source, any).into();
    [const N: usize] for List<'a, live_map::LiveTile> as live_map::Exactly<N> => |source| {
        let tiles: [live_map::LiveTile; N] = any(source);
        source.keep(&tiles).into()
    };
    for List<'a, skill::SkillValue> as skill::FromZero =>
        |source| Sample::<ToEnd<skill::Entry<0, true>>>::sample(source);
    for List<'a, timed::TimedStep> as timed::AtLeastOne => |source| {
        let steps: [timed::TimedStep; 3] = any(source);
        let count = 1 + source.below(steps.len());
        source.keep(&steps[..count]).into()
    };
    for List<'a, multi::Plane<'a>> as multi::Measured => |source| several(source, any).into();
    for List<'a, Text<'a>> as book::LinesOrRequest =>
        |source| Sample::<Counted<u16, BookLine>>::sample(source);
    for List<'a, speech::Keyword> as speech::Packed =>
        |source| several(source, |source| speech::Keyword(any::<u16>(source) % 0x1000)).into();

    for login::Features as ByVersion => |source| {
        match source.capabilities().has(Capability::WIDE_FEATURES) {
            true => any(source),
            false => Self(any::<u16>(source).into()),
        }
    };
    [const N: usize] for creation::NewCharacter<'a> as creation::WithSkills<N> => |source| {
        let mut character: Self = any(source);
        character.skills[N..].fill_with(Default::default);
        character
    };
    for menu::ContextMenuEntry as menu::Compact => |source| {
        let entry: Self = any(source);
        let hue = if entry.flags.contains(menu::EntryFlags::COLORED) { any(source) } else { Hue(0) };
        Self { cliloc: Cliloc(menu::Compact::FIRST_CLILOC + entry.cliloc.0 % 0x1_0000), hue, ..entry }
    };
    [const FIRST: u16, const CAP: bool] for skill::SkillValue as skill::Entry<FIRST, CAP> => |source| {
        let entry = such_that(source, |entry: &Self| entry.skill.0 <= u16::MAX - FIRST);
        Self { cap: if CAP { entry.cap } else { 0 }, ..entry }
    };
}
