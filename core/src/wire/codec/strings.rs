//! Layouts of text: a character set, and a way to find where the text ends.
//!
//! Text ends at its first NUL in every layout, so text that holds one cannot be written.

use super::{Count, Size, Tracer, Wire};
use crate::wire::{Error, ErrorKind, Reader, Text, Writer, text::Encoded};
use core::marker::PhantomData;
use yore::code_pages::CP1252;

/// Windows-1252. A character outside it is written as `?`, as clients do.
pub(crate) struct Narrow;

/// UTF-8.
pub(crate) struct Utf8;

/// UTF-16 in either byte order.
pub(crate) struct Utf16<const BIG_ENDIAN: bool>;

/// UTF-16, big-endian.
pub(crate) type Wide = Utf16<true>;

/// UTF-16, little-endian.
pub(crate) type WideLe = Utf16<false>;

pub(crate) trait Charset {
    /// Bytes in a code unit, and so in a NUL.
    const UNIT: usize;

    /// The text before the first NUL in `bytes`, and how many bytes it takes.
    fn decode(bytes: &[u8]) -> (Text<'_>, usize);

    /// Writes the text and nothing after it.
    fn encode(text: Text<'_>, writer: &mut Writer<'_>) -> Result<(), Error>;
}

/// The code units before the first NUL. Texts are short, so this looks at a word at a time in line.
#[inline]
fn before_nul<const UNIT: usize>(bytes: &[u8]) -> &[[u8; UNIT]] {
    let lowest_bits = u64::MAX / (u64::MAX >> (64 - 8 * UNIT));
    let highest_bits = lowest_bits << (8 * UNIT - 1);
    let ((units, _), (words, _)) = (bytes.as_chunks(), bytes.as_chunks::<8>());
    let mut length = 0;
    for word in words.iter().copied().map(u64::from_le_bytes) {
        // Taking 1 from every unit sets a highest bit that was clear first of all in a NUL.
        let nuls = word.wrapping_sub(lowest_bits) & !word & highest_bits;
        if nuls != 0 {
            return &units[..length + nuls.trailing_zeros() as usize / (8 * UNIT)];
        }
        length += 8 / UNIT;
    }
    &units[..length + units[length..].iter().take_while(|unit| **unit != [0; UNIT]).count()]
}

#[inline]
fn encode_chars(
    text: Text<'_>,
    writer: &mut Writer<'_>,
    put: impl Fn(char, &mut Writer<'_>),
) -> Result<(), Error> {
    for character in text.chars() {
        writer.require(character != '\0', ErrorKind::Invalid)?;
        put(character, writer);
    }
    Ok(())
}

/// The bytes of text that is all ASCII with no NUL, which every character set can copy.
#[inline]
fn plain_ascii(text: Text<'_>) -> Option<&[u8]> {
    let bytes = match text.0 {
        Encoded::Str(text) => text.as_bytes(),
        Encoded::Narrow(bytes) | Encoded::Utf8(bytes) => bytes,
        Encoded::Wide(_) | Encoded::WideLe(_) => return None,
    };
    // No early exit, so that the loop is vectorised.
    bytes.iter().fold(true, |plain, byte| plain & matches!(byte, 1..0x80)).then_some(bytes)
}

impl Charset for Narrow {
    const UNIT: usize = 1;

    #[inline]
    fn decode(bytes: &[u8]) -> (Text<'_>, usize) {
        let bytes = before_nul::<1>(bytes).as_flattened();
        (Text(Encoded::Narrow(bytes)), bytes.len())
    }

    fn encode(text: Text<'_>, writer: &mut Writer<'_>) -> Result<(), Error> {
        if let (Encoded::Narrow(bytes), _) | (_, Some(bytes)) = (text.0, plain_ascii(text)) {
            writer.bytes(bytes);
            return Ok(());
        }
        encode_chars(text, writer, |c, writer| writer.u8(CP1252.encode_char(c).unwrap_or(b'?')))
    }
}

impl Charset for Utf8 {
    const UNIT: usize = 1;

    #[inline]
    fn decode(bytes: &[u8]) -> (Text<'_>, usize) {
        let bytes = before_nul::<1>(bytes).as_flattened();
        (Text(Encoded::Utf8(bytes)), bytes.len())
    }

    fn encode(text: Text<'_>, writer: &mut Writer<'_>) -> Result<(), Error> {
        if let (Encoded::Utf8(bytes), _) | (_, Some(bytes)) = (text.0, plain_ascii(text)) {
            writer.bytes(bytes);
            return Ok(());
        }
        encode_chars(text, writer, |c, writer| writer.bytes(c.encode_utf8(&mut [0; 4]).as_bytes()))
    }
}

impl<const BIG_ENDIAN: bool> Charset for Utf16<BIG_ENDIAN> {
    const UNIT: usize = 2;

    #[inline]
    fn decode(bytes: &[u8]) -> (Text<'_>, usize) {
        let units = before_nul(bytes);
        let encoded = if BIG_ENDIAN { Encoded::Wide(units) } else { Encoded::WideLe(units) };
        (Text(encoded), 2 * units.len())
    }

    fn encode(text: Text<'_>, writer: &mut Writer<'_>) -> Result<(), Error> {
        let order = |unit: u16| if BIG_ENDIAN { unit.to_be_bytes() } else { unit.to_le_bytes() };
        if let (Encoded::Wide(units), true) | (Encoded::WideLe(units), false) = (text.0, BIG_ENDIAN)
        {
            writer.bytes(units.as_flattened());
        } else if let Some(ascii) = plain_ascii(text) {
            let (units, _) = writer.reserve(2 * ascii.len()).unwrap_or_default().as_chunks_mut();
            units.iter_mut().zip(ascii).for_each(|(unit, &byte)| *unit = order(byte.into()));
        } else {
            encode_chars(text, writer, |c, writer| {
                c.encode_utf16(&mut [0; 2]).iter().for_each(|&unit| writer.bytes(&order(unit)));
            })?;
        }
        Ok(())
    }
}

/// Always `BYTES` long: filled up with zeros, or full with no NUL.
pub(crate) struct Padded<C, const BYTES: usize>(PhantomData<C>);

impl<'a, C: Charset, const BYTES: usize> Wire<'a, Padded<C, BYTES>> for Text<'a> {
    const SIZE: Size = Size::exactly(BYTES);

    #[inline]
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        reader.bytes(BYTES).map(|bytes| C::decode(bytes).0)
    }

    #[inline]
    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        let start = writer.offset();
        writer.zeros(BYTES);
        let mut field = writer.back_at(start);
        C::encode(*self, &mut field)?;
        if field.offset() - start > BYTES {
            return Err(Error::new(ErrorKind::TooLong, start));
        }
        Ok(())
    }
}

/// Runs to a NUL or to the end of the packet. `NULS` of them are written after it.
pub(crate) struct Terminated<C, const NULS: usize = 1>(PhantomData<C>);

impl<'a, C: Charset, const NULS: usize> Wire<'a, Terminated<C, NULS>> for Text<'a> {
    #[inline]
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        let (text, length) = C::decode(reader.remaining());
        reader.at_most(length + C::UNIT);
        Ok(text)
    }

    #[inline]
    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        C::encode(*self, writer)?;
        writer.zeros(NULS * C::UNIT);
        Ok(())
    }
}

/// Follows its length in code units. As many of `NULS` as the length has room for are added.
pub(crate) struct Prefixed<N, C, const NULS: usize = 0>(PhantomData<(N, C)>);

impl<'a, N: Count, C: Charset, const NULS: usize> Wire<'a, Prefixed<N, C, NULS>> for Text<'a> {
    #[inline]
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        let units = N::read_count(reader)?;
        reader.bytes(units * C::UNIT).map(|bytes| C::decode(bytes).0)
    }

    #[inline]
    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        let start = writer.offset();
        writer.zeros(size_of::<N>());
        C::encode(*self, writer)?;
        let units = (writer.offset() - start - size_of::<N>()) / C::UNIT;
        let nuls = NULS.min(N::MAX.saturating_sub(units));
        writer.zeros(nuls * C::UNIT);
        N::write_count(units + nuls, &mut writer.back_at(start))
    }
}

/// The name of a mobile or an account, or a password.
pub(crate) type Name = Padded<Narrow, 30>;

/// A three-letter language code, such as `ENU`.
pub(crate) type Language = Padded<Narrow, 4>;

/// A name that ends a packet, whose padding some servers leave off.
pub(crate) struct LastName<C = Narrow>(PhantomData<C>);

impl<'a, C: Charset> Wire<'a, LastName<C>> for Text<'a> {
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        Ok(C::decode(reader.at_most(30)).0)
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        <Self as Wire<Padded<C, 30>>>::write(self, writer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_ends_at_the_first_nul_wherever_that_is() {
        for filler in [[1, 1], [0x80, 0x80], [0xFF, 0xFF], [0, 1], [1, 0], [0, 0x80]] {
            for place in 0..=19 {
                let mut units = [filler; 19];
                units.iter_mut().skip(place).step_by(2).for_each(|unit| *unit = [0, 0]);
                let bytes = units.as_flattened();
                assert_eq!(before_nul::<2>(bytes), &units[..place]);
                assert_eq!(
                    before_nul::<1>(bytes).len(),
                    bytes.iter().take_while(|byte| **byte != 0).count()
                );
            }
        }
    }
}
