//! Arrays of bytes in source code.

use runewire_core::packet::Side;

const OPENERS: [char; 3] = ['{', '[', '('];
const CLOSERS: [char; 4] = ['}', ']', ')', ';'];

/// A line of an array such as `byte[] step = { 0x02, 0x81, ... };`.
pub(super) struct ArrayLine {
    pub(super) bytes: Vec<u8>,
    pub(super) opens: bool,
    pub(super) closes: bool,
    pub(super) ends_in_comma: bool,
    /// Wireshark names the arrays of a stream `peer0_0`, `peer1_0` and so on.
    pub(super) peer: Option<Side>,
    pub(super) is_first: bool,
}

impl ArrayLine {
    pub(super) fn parse(line: &str) -> Option<Self> {
        let code = without_comments(line).replace("(byte)", "");
        let code = code.trim_end();
        let (before, rest) = match code.find("0x").or_else(|| code.find("0X")) {
            Some(first) => code.split_at(code[..first].rfind(OPENERS).map_or(0, |at| at + 1)),
            None if code.ends_with(['{', '[']) => (code, ""),
            None if code.starts_with(['}', ']', ')']) => ("", code),
            None => return None,
        };
        let (items, after) = rest.split_at(rest.find(CLOSERS).unwrap_or(rest.len()));
        let words =
            items.split(|c: char| c == ',' || c.is_whitespace()).filter(|it| !it.is_empty());
        let is_list = items.contains(',');
        let bytes: Vec<u8> = words.map(|it| byte(it, is_list)).collect::<Option<_>>()?;
        // Prose may put an opcode in brackets.
        if bytes.len() == 1 && !after.is_empty() && before.ends_with(['(', '[']) {
            return None;
        }
        let peers = [("peer0_", Side::Client), ("peer1_", Side::Server)];
        Some(Self {
            bytes,
            opens: !before.is_empty(),
            closes: !after.is_empty(),
            ends_in_comma: items.ends_with(','),
            peer: peers.into_iter().find(|(name, _)| before.contains(name)).map(|(_, side)| side),
            is_first: before.contains("peer0_0["),
        })
    }
}

fn byte(word: &str, may_be_decimal: bool) -> Option<u8> {
    match word.strip_prefix("0x").or(word.strip_prefix("0X")) {
        Some(digits) => u8::from_str_radix(digits, 16).ok().filter(|_| digits.len() <= 2),
        None => word.parse().ok().filter(|_| may_be_decimal),
    }
}

fn without_comments(mut line: &str) -> String {
    let mut code = String::new();
    while let Some(at) = line.find(['/', '#']) {
        code.push_str(&line[..at]);
        line = match &line[at..] {
            rest if rest.starts_with("/*") => rest.split_once("*/").map_or("", |(_, after)| after),
            rest if rest.starts_with("//") || rest.starts_with('#') => "",
            rest => {
                code.push('/');
                &rest[1..]
            }
        };
    }
    code + line
}
