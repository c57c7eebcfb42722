//! The opcode and length around the body of a packet.

use super::{Descriptor, Length};
use crate::{
    Capabilities,
    wire::{Error, ErrorKind, Reader, Writer, codec::Tracer, codec::Wire},
};

/// A struct that `packets!` declared. The supertrait fails the build if the table omits it.
pub(super) trait Declared<'a>: Wire<'a> + super::Packet {
    const DESCRIPTOR: &'static Descriptor;
}

/// The bytes before the body of a variable packet.
const HEADER: usize = 3;

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn parse<'a, P: Declared<'a>>(bytes: &'a [u8], caps: Capabilities) -> Result<P, Error> {
    read(&mut Reader::new(bytes, caps))
}

/// Reads a packet for what its tracer is told, and gives the number of bytes that it took.
pub(super) fn trace<'a, P: Declared<'a>>(
    mut reader: Reader<'a, impl Tracer>,
) -> Result<usize, Error> {
    read::<P>(&mut reader).map(|_| reader.offset())
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn read<'a, P: Declared<'a>>(reader: &mut Reader<'a, impl Tracer>) -> Result<P, Error> {
    let (opcode, bytes, caps) = (P::DESCRIPTOR.opcode(), reader.remaining(), reader.capabilities());
    // After this one check, the compiler drops those of every field at a known offset.
    let header = match (P::DESCRIPTOR.length(caps), bytes) {
        (Length::Fixed(length), &[first, ..]) if bytes.len() == length.into() => {
            (first == opcode.0).then_some(1)
        }
        (Length::Variable, &[first, high, low, ..]) => {
            let declared = usize::from(u16::from_be_bytes([high, low]));
            (first == opcode.0 && declared == bytes.len()).then_some(HEADER)
        }
        _ => None,
    };
    let Some(header) = header else {
        return Err(misframed(P::DESCRIPTOR, bytes, caps, skim::<P>));
    };
    reader.at_most(header);
    P::read(reader).map_err(|error| error.in_packet(opcode))
}

/// A function of its own for each packet, so that each stores only its own part of the enum.
#[inline(never)]
pub(super) fn parse_into<'a, P: Declared<'a>, Enum: From<P>>(
    bytes: &'a [u8],
    caps: Capabilities,
) -> Result<Enum, Error> {
    parse::<P>(bytes, caps).map(Enum::from)
}

fn skim<'a, P: Declared<'a>>(reader: &mut Reader<'a>) -> Option<Error> {
    // Only a fixed packet is blamed on a field, so no second copy of the others is compiled.
    let fixed = const { matches!(P::DESCRIPTOR.length(Capabilities::NONE), Length::Fixed(_)) };
    if fixed { P::read(reader).err() } else { None }
}

/// Finds what is wrong with a packet whose opcode or length is.
#[cold]
fn misframed<'a>(
    descriptor: &Descriptor,
    bytes: &'a [u8],
    caps: Capabilities,
    skim: fn(&mut Reader<'a>) -> Option<Error>,
) -> Error {
    let mut reader = Reader::new(bytes, caps);
    if reader.u8() != Ok(descriptor.opcode().0) {
        return unknown(bytes);
    }
    let error = skim(&mut reader)
        .unwrap_or_else(|| reader.error(ErrorKind::WrongLength).in_field(&"length"));
    error.in_packet(descriptor.opcode())
}

/// The error for bytes that do not begin with an expected opcode.
#[cold]
pub(super) fn unknown(bytes: &[u8]) -> Error {
    let (kind, opcode) = match bytes.first() {
        Some(&opcode) => (ErrorKind::UnknownOpcode, opcode),
        None => (ErrorKind::Truncated, 0),
    };
    Error::new(kind, 0).in_field(&"opcode").in_packet(super::Opcode(opcode))
}

/// Lays the packet out in `out`, as far as it fits, and returns its whole length.
#[cfg_attr(not(debug_assertions), inline(always))]
fn lay_out<'a, P: Declared<'a>>(
    packet: &P,
    caps: Capabilities,
    out: &mut [u8],
) -> Result<usize, Error> {
    let opcode = P::DESCRIPTOR.opcode();
    let variable = P::DESCRIPTOR.length(caps) == Length::Variable;
    let mut writer = Writer::new(out, caps);
    writer.u8(opcode.0);
    if variable {
        writer.u16(0);
    }
    Wire::write(packet, &mut writer).map_err(|error| error.in_packet(opcode))?;
    let length = writer.offset();
    if variable {
        let too_long = || Error::new(ErrorKind::TooLong, 1).in_field(&"length").in_packet(opcode);
        writer.back_at(1).u16(length.try_into().map_err(|_| too_long())?);
    }
    Ok(length)
}

#[inline]
pub(super) fn length<'a, P: Declared<'a>>(packet: &P, caps: Capabilities) -> Result<usize, Error> {
    lay_out(packet, caps, &mut [])
}

#[inline]
pub(super) fn write<'a, P: Declared<'a>>(
    packet: &P,
    caps: Capabilities,
    out: &mut [u8],
) -> Result<usize, Error> {
    let room = out.len();
    let too_small = || {
        let error = Error::new(ErrorKind::BufferTooSmall, room).in_field(&"length");
        error.in_packet(P::DESCRIPTOR.opcode())
    };
    // Cutting the buffer to a constant length lets the compiler drop every later check.
    let out = match P::DESCRIPTOR.length(caps) {
        Length::Fixed(length) => out.get_mut(..length.into()).ok_or_else(too_small)?,
        Length::Variable => out,
    };
    let length = lay_out(packet, caps, out)?;
    if length <= room { Ok(length) } else { Err(too_small()) }
}
