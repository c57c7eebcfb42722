//! Looking packets up by side and opcode.

use super::{Descriptor, Length, Opcode, Side, sides};
use crate::{Capabilities, Capability, wire::codec::Size};

/// Every typed packet: the client's and then the server's, each in order of opcode.
pub fn descriptors() -> impl Iterator<Item = &'static Descriptor> + Clone {
    TYPED.iter().flatten().copied().flatten()
}

/// The typed packet that `side` sends with `opcode`.
#[inline]
pub fn descriptor_of(side: Side, opcode: Opcode) -> Option<&'static Descriptor> {
    TYPED[side as usize][usize::from(opcode.0)]
}

/// The length of what `side` sends with `opcode`, typed or not; `None` if nobody uses the opcode.
#[inline]
pub fn length_of(side: Side, opcode: Opcode, caps: Capabilities) -> Option<Length> {
    let Framing { old, gate, new } = FRAMING[side as usize][usize::from(opcode.0)];
    match if caps.has(gate) { new } else { old } {
        NO => None,
        V => Some(Length::Variable),
        bytes => Some(Length::Fixed(bytes)),
    }
}

static TYPED: [[Option<&Descriptor>; 256]; 2] = [index(sides::CLIENT), index(sides::SERVER)];

static FRAMING: [[Framing; 256]; 2] = [framing(Side::Client), framing(Side::Server)];

const fn index(packets: &[&'static Descriptor]) -> [Option<&'static Descriptor>; 256] {
    let (mut table, mut next) = ([None; 256], 0);
    while next < packets.len() {
        let entry = &mut table[packets[next].opcode().0 as usize];
        assert!(entry.is_none(), "two packets from one side share an opcode");
        *entry = Some(packets[next]);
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

    const fn of(packet: Option<&Descriptor>) -> Option<Self> {
        let Some(packet) = packet else { return None };
        Some(match packet.size {
            Size::Known { base, extra, gate } => Self { old: base, gate, new: base + extra },
            Size::Varies => Self::always(V),
        })
    }
}

const fn framing(side: Side) -> [Framing; 256] {
    let (own, other) = (&TYPED[side as usize], &TYPED[1 - side as usize]);
    let (mut table, mut opcode) = ([Framing::always(NO); 256], 0);
    while opcode < table.len() {
        // Clients frame both directions by one table, so the other side's packet gives a length too.
        table[opcode] = match (Framing::of(own[opcode]), Framing::of(other[opcode])) {
            (Some(typed), _) | (None, Some(typed)) => typed,
            (None, None) => Framing::always(untyped(opcode as u8)),
        };
        opcode += 1;
    }
    // Opcodes that meant something else to older clients.
    table[0x0B] = Framing { old: 266, gate: Capability::DAMAGE_PACKET, new: 7 };
    table[0x16] = Framing { old: 1, gate: Capability::LONG_16_AND_31, new: V };
    table[0x31] = table[0x16];
    if matches!(side, Side::Server) {
        table[0xF1] = Framing { old: V, gate: Capability::HIGH_SEAS, new: 9 };
    }
    table
}

/// Variable.
const V: u16 = u16::MAX;

/// Not in use.
const NO: u16 = 0;

const fn untyped(opcode: u8) -> u16 {
    #[rustfmt::skip]
    const LENGTHS: [u16; 256] = [
    /* 00 */ 106,   5,   7,   V,   2,   5,   5,   7,  15,   5,  11,   7,   V,   3,   V,  61,
    /* 10 */ 215,   V,   V,  10,   6,   9,   V,   V,   V,   V,   V,  37,   V,   5,   4,   8,
    /* 20 */  19,   8,   3,  26,   9,  21,   5,   2,   5,   1,   5,   2,   2,  17,  15,  10,
    /* 30 */   5,   V,   2,   2,  10, 653,   V,   8,   7,   9,   V,   V,   V,   2,  37,   V,
    /* 40 */ 201,   V,   V, 553, 713,   5,   V,  11,  73,  93,   5,   9,   V,   V,   6,   2,
    /* 50 */   V,   V,   V,   2,  12,   1,  11, 110, 106,   V,   V,   4,   2,  73,   V,  49,
    /* 60 */   5,   9,  15,  13,   1,   4,   V,  21,   V,   V,   3,   9,  19,   3,  14,   V,
    /* 70 */  28,   V,   5,   2,   V,  35,  16,  17,   V,   9,   V,   2,   V,  13,   2,   V,
    /* 80 */  62,   V,   2,  39,  69,   2,   V,   V,  66,   V,   V,   V,  11,   V,   V,   V,
    /* 90 */  19,  65,   V,  99,   V,   9,   V,   2,   V,  30,   V, 258, 309,  51,   V,   V,
    /* A0 */   3,   9,   9,   9, 149,   V,   V,   4,   V,   V,   5,   V,   V,   V,   V,  13,
    /* B0 */   V,   V,   V,   V,   V,  64,   9,   V,   V,   5,  10,   9,   3,   V,   V,   V,
    /* C0 */  36,   V,   V,   V,   6, 203,   1,  49,   2,   6,   6,   7,   V,   1,   V,  78,
    /* D0 */   V,   2,  25,   V,   V,   9,   V,   V,   V, 268,   V,   V,   9,   V,   V,   V,
    /* E0 */   V,   V,  10,   V,   V,   V,   5,  12,  13,  75,   3,   V,   V,   V,  10,  21,
    /* F0 */   V,   9,  25,  26,   V,  21,   V,   V, 106,   V,   1,   2,   V,   2,   V,   V,
    ];
    LENGTHS[opcode as usize]
}
