//! Bytes written out on one line, with no offset.

use runewire_core::packet::Side;

use crate::text::side_named;

/// Digits with any spaces, pairs joined by `:`, `-` or `,`, or a string with `\x` escapes.
///
/// The message quotes nothing from the line, which may hold a password.
pub(super) fn bare(text: &str) -> Result<Vec<u8>, String> {
    let quoted = between_quotes(text);
    let text = quoted.unwrap_or(text);
    let is_escaped = text.starts_with("\\x") || quoted.is_some() && text.contains("\\x");
    if let Some(bytes) = is_escaped.then(|| unescaped(text)).flatten() {
        return Ok(bytes);
    }
    let is_in_pairs = |mark: &char| text.split(*mark).all(|pair| pair.trim().len() == 2);
    let joined = [':', '-', ','].into_iter().find(is_in_pairs).map(|mark| text.replace(mark, ""));
    let text = joined.as_deref().or(text.strip_prefix("0x")).unwrap_or(text);
    if let Some(index) = text.chars().position(|c| !c.is_ascii_hexdigit() && !c.is_whitespace()) {
        return Err(format!("character {} is not a hex digit or a space", index + 1));
    }
    let digits: String = text.split_whitespace().collect();
    hex::decode(digits).map_err(|_| "it has an odd number of hex digits".to_owned())
}

/// What is inside `"..."`, `b'...'` or backticks, which a backslash may follow.
fn between_quotes(text: &str) -> Option<&str> {
    let text = text.strip_prefix('b').unwrap_or(text).trim_end_matches(['\\', ';', ',', ' ']);
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    ['"', '\'', '`'].into_iter().find_map(inside).filter(|it| !it.trim().is_empty())
}

/// The bytes of a string as Python and Wireshark write them.
fn unescaped(text: &str) -> Option<Vec<u8>> {
    let (mut bytes, mut rest) = (Vec::new(), text.as_bytes());
    loop {
        let (byte, after) = match rest {
            [] => return Some(bytes),
            [b'\\', b'x', high, low, after @ ..] => (hex::decode([*high, *low]).ok()?[0], after),
            [b'\\', b'n', after @ ..] => (b'\n', after),
            [b'\\', b'r', after @ ..] => (b'\r', after),
            [b'\\', b't', after @ ..] => (b'\t', after),
            [b'\\', byte @ (b'\\' | b'\'' | b'"'), after @ ..] => (*byte, after),
            [b'\\' | 0x80.., ..] => return None,
            [byte, after @ ..] => (*byte, after),
        };
        bytes.push(byte);
        rest = after;
    }
}

/// A line of `runewire serve --log-packets`, which ends `client 0x73 Ping 7305`.
pub(super) fn logged_by_us(line: &str) -> Option<(Side, Vec<u8>)> {
    let mut words = line.split_whitespace().rev();
    let (bytes, opcode, from) = (words.next()?, words.nth(1)?, words.next()?);
    let is_opcode = opcode.strip_prefix("0x")?.eq_ignore_ascii_case(bytes.get(..2)?);
    side_named(from).zip(hex::decode(bytes).ok()).filter(|_| is_opcode)
}
