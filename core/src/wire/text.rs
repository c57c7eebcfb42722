//! Text in any of the wire's encodings.

use core::{
    fmt::{self, Write},
    iter::from_fn,
};
use yore::code_pages::CP1252;

/// Text borrowed from a packet or from a `&str`.
///
/// It is decoded as it is read and compares by its characters, so text heard in one encoding can
/// be put into a field of any other. Broken Unicode reads as U+FFFD.
///
/// ```
/// use runewire_core::wire::Text;
///
/// let text = Text::from("Hail");
/// assert_eq!(text, "Hail");
/// assert_eq!(text.chars().count(), 4);
/// ```
#[derive(Clone, Copy)]
pub struct Text<'a>(pub(crate) Encoded<'a>);

#[derive(Clone, Copy)]
pub(crate) enum Encoded<'a> {
    Str(&'a str),
    Narrow(&'a [u8]),
    Utf8(&'a [u8]),
    Wide(&'a [[u8; 2]]),
    WideLe(&'a [[u8; 2]]),
}

impl<'a> Text<'a> {
    /// The text of a string.
    #[inline]
    pub const fn new(text: &'a str) -> Self {
        Self(Encoded::Str(text))
    }

    /// Its characters.
    #[inline]
    pub const fn chars(&self) -> Chars<'a> {
        Chars(*self)
    }

    /// Whether Windows-1252 has every character. A narrow field gets `?` for those it lacks.
    pub fn is_narrow(&self) -> bool {
        self.chars().all(|character| CP1252.encode_char(character).is_some())
    }

    /// Whether it has no characters.
    #[inline]
    pub const fn is_empty(&self) -> bool {
        match self.0 {
            Encoded::Str(text) => text.is_empty(),
            Encoded::Narrow(bytes) | Encoded::Utf8(bytes) => bytes.is_empty(),
            Encoded::Wide(units) | Encoded::WideLe(units) => units.is_empty(),
        }
    }
}

/// The characters of a [`Text`].
#[derive(Clone, Debug)]
pub struct Chars<'a>(Text<'a>);

impl Iterator for Chars<'_> {
    type Item = char;

    #[inline]
    fn next(&mut self) -> Option<char> {
        match &mut self.0.0 {
            Encoded::Str(text) => {
                let mut chars = text.chars();
                let first = chars.next();
                *text = chars.as_str();
                first
            }
            Encoded::Narrow(bytes) => bytes.split_off_first().map(|&byte| CP1252.decode_byte(byte)),
            Encoded::Utf8(bytes) => next_utf8(bytes),
            Encoded::Wide(units) => next_utf16(units, u16::from_be_bytes),
            Encoded::WideLe(units) => next_utf16(units, u16::from_le_bytes),
        }
    }

    /// Looks at the encoding once, not for every character.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fold<B, F: FnMut(B, char) -> B>(self, start: B, step: F) -> B {
        match self.0.0 {
            Encoded::Str(text) => text.chars().fold(start, step),
            Encoded::Narrow(bytes) => {
                bytes.iter().map(|&byte| CP1252.decode_byte(byte)).fold(start, step)
            }
            Encoded::Utf8(mut bytes) => from_fn(|| next_utf8(&mut bytes)).fold(start, step),
            Encoded::Wide(mut units) => {
                from_fn(|| next_utf16(&mut units, u16::from_be_bytes)).fold(start, step)
            }
            Encoded::WideLe(mut units) => {
                from_fn(|| next_utf16(&mut units, u16::from_le_bytes)).fold(start, step)
            }
        }
    }
}

#[inline]
fn next_utf8(bytes: &mut &[u8]) -> Option<char> {
    let (first, length) = match *bytes.first()? {
        ascii @ ..0x80 => (char::from(ascii), 1),
        _ => {
            let chunk = bytes[..bytes.len().min(char::MAX_LEN_UTF8)].utf8_chunks().next()?;
            let broken = (char::REPLACEMENT_CHARACTER, chunk.invalid().len());
            chunk.valid().chars().next().map_or(broken, |first| (first, first.len_utf8()))
        }
    };
    *bytes = &bytes[length..];
    Some(first)
}

#[inline]
fn next_utf16(units: &mut &[[u8; 2]], order: impl Fn([u8; 2]) -> u16) -> Option<char> {
    if let Some(alone) = char::from_u32(order(*units.first()?).into()) {
        *units = &units[1..];
        return Some(alone);
    }
    core::hint::cold_path();
    let first = char::decode_utf16(units.iter().map(|&unit| order(unit))).next()?;
    let first = first.unwrap_or(char::REPLACEMENT_CHARACTER);
    *units = &units[first.len_utf16()..];
    Some(first)
}

impl Default for Text<'_> {
    #[inline]
    fn default() -> Self {
        Self::new("")
    }
}

impl<'a> From<&'a str> for Text<'a> {
    #[inline]
    fn from(text: &'a str) -> Self {
        Self::new(text)
    }
}

impl PartialEq<Text<'_>> for Text<'_> {
    fn eq(&self, other: &Text<'_>) -> bool {
        self.chars().eq(other.chars())
    }
}

impl Eq for Text<'_> {}

impl PartialEq<str> for Text<'_> {
    fn eq(&self, other: &str) -> bool {
        self.chars().eq(other.chars())
    }
}

impl PartialEq<&str> for Text<'_> {
    fn eq(&self, other: &&str) -> bool {
        self == *other
    }
}

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.chars().try_for_each(|character| f.write_char(character))
    }
}

impl fmt::Debug for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        self.chars().flat_map(char::escape_debug).try_for_each(|shown| f.write_char(shown))?;
        f.write_char('"')
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Text<'_> {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_compares_by_its_characters() {
        assert_eq!(Text(Encoded::Narrow(b"\x805 caf\xE9")), "€5 café");
        assert_eq!(Text(Encoded::Utf8("é🐉".as_bytes())), "é🐉");
        assert_eq!(Text(Encoded::Wide(&[[0, 0xE9], [0xD8, 0x3D], [0xDC, 0x09]])), "é🐉");
        assert_eq!(Text(Encoded::WideLe(&[[0xE9, 0], [0x3D, 0xD8], [0x09, 0xDC]])), "é🐉");
    }

    #[test]
    fn broken_unicode_costs_only_the_broken_character() {
        assert_eq!(Text(Encoded::Utf8(b"a\xF0\x9Fb\xFF")), "a\u{FFFD}b\u{FFFD}");
        assert_eq!(Text(Encoded::Wide(&[[0xD8, 0x3D], [0, b'b']])), "\u{FFFD}b");
    }
}
