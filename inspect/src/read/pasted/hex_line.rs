//! Bytes written out with no offsets: bare hex, and arrays from source code.

use runewire_core::packet::Side;

use crate::text::side_named;

/// Digits with any spaces, or pairs joined by `:` or `-`, or each after `\x`.
///
/// The message quotes nothing from the line, which may hold a password.
pub(super) fn bare(text: &str) -> Result<Vec<u8>, String> {
    let escaped = text.trim_start_matches('b').trim_matches(['"', '\'']).strip_prefix("\\x");
    let pairs = [(text, ":"), (text, "-"), (escaped.unwrap_or_default(), "\\x")];
    let is_in_pairs = |(text, mark): &(&str, &str)| text.split(mark).all(|pair| pair.len() == 2);
    let joined = pairs.into_iter().find(is_in_pairs).map(|(text, mark)| text.replace(mark, ""));
    let text = joined.as_deref().unwrap_or(text);
    if let Some(index) = text.chars().position(|c| !c.is_ascii_hexdigit() && !c.is_whitespace()) {
        return Err(format!("character {} is not a hex digit or a space", index + 1));
    }
    let digits: String = text.split_whitespace().collect();
    hex::decode(digits).map_err(|_| "it has an odd number of hex digits".to_owned())
}

/// A line of an array such as `byte[] step = { 0x02, 0x81, ... };`.
pub(super) struct ArrayLine {
    pub(super) bytes: Vec<u8>,
    pub(super) opens: bool,
    pub(super) goes_on: bool,
    /// Wireshark names the arrays of a stream `peer0_0`, `peer1_0` and so on.
    pub(super) peer: Option<Side>,
    pub(super) is_first: bool,
}

impl ArrayLine {
    pub(super) fn parse(line: &str) -> Option<Self> {
        let code = ["//", "/*", "#"].iter().fold(line, |line, mark| {
            line.split_once(mark).map_or(line, |(code, _)| code).trim_end()
        });
        let items = code.trim_end_matches(['}', ']', ')', ';', ',', ' ']);
        let closes = code[items.len()..].contains(['}', ']', ')', ';']);
        let (opens, items) =
            items.rsplit_once(['{', '[']).map_or((false, items), |it| (true, it.1));
        let items = items.replace("(byte)", "");
        let items = items.split([',', ' ', '\t', '\u{A0}']).filter(|item| !item.is_empty());
        let byte = |item: &str| {
            let digits = item.strip_prefix("0x").or(item.strip_prefix("0X"))?;
            u8::from_str_radix(digits, 16).ok().filter(|_| digits.len() <= 2)
        };
        let bytes: Vec<u8> = items.map(byte).collect::<Option<_>>()?;
        let peers = [("peer0_", Side::Client), ("peer1_", Side::Server)];
        let peer = peers.into_iter().find(|(name, _)| code.contains(name)).map(|(_, side)| side);
        let goes_on = !closes && (opens || code.ends_with(','));
        let is_first = code.contains("peer0_0[");
        (opens || closes || !bytes.is_empty()).then_some(Self {
            bytes,
            opens,
            goes_on,
            peer,
            is_first,
        })
    }
}

/// A line of `runewire serve --log-packets`, which ends `client 0x73 Ping 7305`.
pub(super) fn logged_by_us(line: &str) -> Option<(Side, Vec<u8>)> {
    let mut words = line.split_whitespace().rev();
    let (bytes, opcode, from) = (words.next()?, words.nth(1)?, words.next()?);
    let is_opcode = opcode.strip_prefix("0x")?.eq_ignore_ascii_case(bytes.get(..2)?);
    side_named(from).zip(hex::decode(bytes).ok()).filter(|_| is_opcode)
}
