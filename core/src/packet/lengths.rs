//! Looking packets up by side and opcode.

use super::{Descriptor, Length, Opcode, Side, sides};
use crate::{Capabilities, Capability, wire::codec::Size};

/// A packet for each side and opcode that has a type: the client's and then the server's, each in
/// order of opcode. See also [`second_forms`].
pub fn descriptors() -> impl Iterator<Item = &'static Descriptor> + Clone {
    TYPED.iter().flatten().copied().flatten()
}

/// The packets that share a side and an opcode with one of [`descriptors`], and are told from it by
/// their bytes.
pub fn second_forms() -> impl Iterator<Item = &'static Descriptor> + Clone {
    let listed = sides::CLIENT.iter().chain(sides::SERVER);
    listed.filter(|(_, is_second)| *is_second).map(|(packet, _)| *packet)
}

/// The typed packet that `side` sends with `opcode`.
#[inline]
pub fn descriptor_of(side: Side, opcode: Opcode) -> Option<&'static Descriptor> {
    TYPED[side as usize][usize::from(opcode.0)]
}

/// The length of what `side` sends with `opcode`, typed or not; `None` if nobody uses the opcode.
#[inline]
pub fn length_of(side: Side, opcode: Opcode, caps: Capabilities) -> Option<Length> {
    match LENGTHS[side as usize][caps.era()][usize::from(opcode.0)] {
        NO => None,
        V => Some(Length::Variable),
        bytes => Some(Length::Fixed(bytes)),
    }
}

static TYPED: [[Option<&Descriptor>; 256]; 2] = [index(sides::CLIENT), index(sides::SERVER)];

/// Spelled out for every era, since the next packet cannot be found until this look-up is done.
static LENGTHS: [[[u16; 256]; Capabilities::ERAS]; 2] =
    [by_era(framing(Side::Client)), by_era(framing(Side::Server))];

const fn by_era(framing: [Framing; 256]) -> [[u16; 256]; Capabilities::ERAS] {
    let (mut table, mut next) = ([[NO; 256]; Capabilities::ERAS], 0);
    while next < 256 * Capabilities::ERAS {
        let (era, opcode) = (next / 256, next % 256);
        let Framing { old, gate, new } = framing[opcode];
        table[era][opcode] = if Capabilities::of_era(era).has(gate) { new } else { old };
        next += 1;
    }
    table
}

const fn index(packets: &[(&'static Descriptor, bool)]) -> [Option<&'static Descriptor>; 256] {
    let (mut table, mut next) = ([None; 256], 0);
    while next < packets.len() {
        if let (packet, false) = packets[next] {
            let entry = &mut table[packet.opcode().0 as usize];
            assert!(entry.is_none(), "two packets from one side share an opcode");
            *entry = Some(packet);
        }
        next += 1;
    }
    table
}

/// The length before a capability, and from it on.
#[derive(Clone, Copy)]
struct Framing {
    old: u16,
    gate: Capability,
    new: u16,
}

impl Framing {
    const fn always(length: u16) -> Self {
        Self { old: length, gate: Capability::ENHANCED, new: length }
    }

    const fn of(size: Size) -> Self {
        match size {
            Size::Known { base, extra, gate } => Self { old: base, gate, new: base + extra },
            Size::Varies => Self::always(V),
        }
    }
}

const fn framing(side: Side) -> [Framing; 256] {
    let (own, other) = (&TYPED[side as usize], &TYPED[1 - side as usize]);
    let (mut table, mut next) = ([Framing::always(NO); 256], 0);
    while next < table.len() {
        // Clients frame both directions by one table, so the other side's packet gives a length too.
        if let (Some(packet), _) | (None, Some(packet)) = (own[next], other[next]) {
            table[next] = Framing::of(packet.size);
        }
        if next < UNTYPED.len() {
            let (opcode, length) = UNTYPED[next];
            assert!(own[opcode as usize].is_none(), "an opcode with a type is listed as untyped");
            table[opcode as usize] = Framing::always(length);
        }
        next += 1;
    }
    // Opcodes that meant something else to older clients.
    table[0x0B] = Framing { old: 266, gate: Capability::DAMAGE_PACKET, new: 7 };
    table[0x16] = Framing { old: 1, gate: Capability::LONG_16_AND_31, new: V };
    table[0x31] = table[0x16];
    // Clients frame these otherwise than they send them.
    if matches!(side, Side::Server) {
        table[0xEB] = Framing::always(V);
        table[0xF1] = Framing { old: V, gate: Capability::HIGH_SEAS, new: 9 };
    }
    table
}

/// Variable.
const V: u16 = u16::MAX;

/// Not in use.
const NO: u16 = 0;

/// Opcodes with no type here: the game masters' client's, Kingdom Reborn's, Orion's 0xFC, and
/// retired ones.
#[rustfmt::skip]
const UNTYPED: &[(u8, u16)] = &[
    (0x04, 2), (0x0A, 11), (0x0D, 3), (0x0F, 61), (0x10, 215), (0x14, 6), (0x1E, 4), (0x1F, 8),
    (0x2A, 5), (0x30, 5), (0x32, 2), (0x33, 2), (0x35, 653), (0x37, 8), (0x3D, 2), (0x3E, 37),
    (0x43, 553), (0x44, 713), (0x45, 5), (0x47, 11), (0x48, 73), (0x49, 93), (0x4A, 5),
    (0x4B, 9), (0x57, 110), (0x58, 106), (0x5C, 2), (0x5F, 49), (0x60, 5), (0x61, 9), (0x62, 15),
    (0x63, 13), (0x64, 1), (0x67, 21), (0x6A, 3), (0x6B, 9), (0x79, 9), (0x7E, 2), (0x84, 69),
    (0x96, V), (0x9C, 309), (0x9D, 51), (0xBB, 9), (0xC5, 203), (0xCD, 1), (0xCF, 78), (0xD0, V),
    (0xD5, 9), (0xDB, V), (0xE0, V), (0xE3, V), (0xE4, V), (0xE7, 12), (0xE8, 13), (0xE9, 75),
    (0xEA, 3), (0xEE, 10), (0xF9, V), (0xFC, V),
];
