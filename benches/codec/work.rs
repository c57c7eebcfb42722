//! The work that is timed. Parsing reads every field, character and list item.

use std::hint::black_box;

use runewire_core::Capabilities;
use runewire_core::packet::action::Action;
use runewire_core::packet::extended::ClientCommand;
use runewire_core::packet::mobile::MobileMoving;
use runewire_core::packet::{ClientPacket, Packet, ServerPacket, Side};
use runewire_core::stream::{Framer, huffman};

/// Reads these fields, in a way that the compiler cannot drop.
macro_rules! see {
    ($value:expr; $($field:ident),+) => {{ $(black_box($value.$field);)+ }};
}

#[inline]
fn text(chars: impl Iterator<Item = char>) {
    black_box(chars.fold(0u32, |sum, next| sum.wrapping_add(next.into())));
}

/// Frames and parses a client's stream, and gives the number of packets.
pub(crate) fn parse_client(mut stream: &[u8], caps: Capabilities) -> usize {
    let (framer, mut count) = (Framer::new(caps), 0);
    while let Some(frame) = framer.split(Side::Client, &mut stream).unwrap() {
        match &ClientPacket::try_parse(frame, caps) {
            Ok(packet) => read_client(packet),
            Err(error) => panic!("{error}"),
        }
        count += 1;
    }
    count
}

/// The same for a server's stream.
pub(crate) fn parse_server(mut stream: &[u8], caps: Capabilities) -> usize {
    let (framer, mut count) = (Framer::new(caps), 0);
    while let Some(frame) = framer.split(Side::Server, &mut stream).unwrap() {
        match &ServerPacket::try_parse(frame, caps) {
            Ok(packet) => read_server(packet),
            Err(error) => panic!("{error}"),
        }
        count += 1;
    }
    count
}

/// Writes each packet at the front of `out`, and gives the number of bytes.
pub(crate) fn write(packets: &[&ServerPacket<'_>], caps: Capabilities, out: &mut [u8]) -> usize {
    let write_one = |packet: &ServerPacket<'_>| {
        let length = packet.write(caps, out).unwrap();
        black_box(&out[..length]).len()
    };
    packets.iter().copied().map(write_one).sum()
}

/// Compresses each packet alone, one after another into `out`, and gives the number of bytes.
pub(crate) fn compress(packets: &[&[u8]], out: &mut [u8]) -> usize {
    packets.iter().fold(0, |end, packet| end + huffman::compress(packet, &mut out[end..]).unwrap())
}

/// Decompresses a stream as a socket would deliver it, and gives the number of bytes.
pub(crate) fn decompress(stream: &[u8], out: &mut [u8]) -> usize {
    let mut decompressor = huffman::Decompressor::new();
    stream
        .chunks(4096)
        .fold(0, |end, read| end + decompressor.decompress(read, &mut out[end..]).written)
}

#[inline]
fn read_client(packet: &ClientPacket<'_>) {
    match packet {
        ClientPacket::MoveRequest(packet) => see!(packet; direction, sequence, fastwalk_key),
        ClientPacket::AttackRequest(packet) => see!(packet; target),
        ClientPacket::DoubleClick(packet) => see!(packet; serial),
        ClientPacket::SingleClick(packet) => see!(packet; serial),
        ClientPacket::PickUpItem(packet) => see!(packet; item, amount),
        ClientPacket::DropItem(packet) => {
            see!(packet; item, slot, into);
            see!(packet.at; x, y, z);
        }
        ClientPacket::WearItem(packet) => see!(packet; item, layer, mobile),
        ClientPacket::StatusRequest(packet) => see!(packet; kind, serial),
        ClientPacket::TargetReply(packet) => {
            see!(packet; kind, cursor, purpose, serial, graphic);
            see!(packet.at; x, y, z);
        }
        ClientPacket::WarModeRequest(packet) => see!(packet; war_mode, unknown),
        ClientPacket::Ping(packet) => see!(packet; sequence),
        ClientPacket::TooltipRequest(packet) => {
            packet.serials.iter().for_each(|item| _ = black_box(item));
        }
        ClientPacket::UnicodeSpeech(packet) => {
            see!(packet; kind, hue, font);
            text(packet.language.chars());
            packet.keywords.iter().for_each(|item| _ = black_box(item));
            text(packet.text.chars());
        }
        ClientPacket::GumpReply(packet) => {
            see!(packet; serial, gump, button);
            packet.switches.iter().for_each(|item| _ = black_box(item));
            for entry in packet.entries {
                see!(entry; id);
                text(entry.text.chars());
            }
        }
        ClientPacket::ActionRequest(packet) => match packet.action {
            Action::UseSkill { skill } => _ = black_box(skill),
            other => _ = black_box(other),
        },
        ClientPacket::ClientExtended(packet) => match packet.command {
            ClientCommand::CastSpell { book, spell } => _ = (black_box(book), black_box(spell)),
            ClientCommand::ContextMenuRequest { serial } => _ = black_box(serial),
            ClientCommand::ContextMenuReply { serial, index } => {
                _ = (black_box(serial), black_box(index))
            }
            other => _ = black_box(other),
        },
        other => _ = black_box(*other),
    }
}

#[inline]
fn read_server(packet: &ServerPacket<'_>) {
    match packet {
        ServerPacket::MobileMoving(packet) => read_mobile(packet),
        ServerPacket::MoveAck(packet) => see!(packet; sequence, notoriety),
        ServerPacket::RemoveEntity(packet) => see!(packet; serial),
        ServerPacket::PlayerUpdate(packet) => {
            see!(packet; serial, body, body_offset, hue, flags, server_id, direction);
            see!(packet.at; x, y, z);
        }
        ServerPacket::ContainerItem(packet) => {
            see!(packet; serial, graphic, graphic_offset, amount, x, y, slot, container, hue)
        }
        ServerPacket::WornItem(packet) => {
            see!(packet; serial, graphic, graphic_offset, layer, mobile, hue)
        }
        ServerPacket::PlaySound(packet) => {
            see!(packet; mode, sound, volume);
            see!(packet.at; x, y, z);
        }
        ServerPacket::TooltipRevision(packet) => see!(packet; serial, revision),
        ServerPacket::NewAnimation(packet) => see!(packet; serial, kind, action, delay),
        ServerPacket::UnicodeMessage(packet) => {
            see!(packet; serial, body, kind, hue, font);
            text(packet.language.chars());
            text(packet.name.chars());
            text(packet.text.chars());
        }
        ServerPacket::MobileIncoming(packet) => {
            read_mobile(&packet.mobile);
            packet.equipment.iter().for_each(|item| see!(item; serial, graphic, layer, hue));
        }
        ServerPacket::Tooltip(packet) => {
            see!(packet; serial, revision);
            for property in packet.properties {
                see!(property; cliloc);
                text(property.arguments.chars());
            }
        }
        other => _ = black_box(*other),
    }
}

#[inline]
fn read_mobile(mobile: &MobileMoving) {
    see!(mobile; serial, body, direction, hue, flags, notoriety);
    see!(mobile.at; x, y, z);
}
