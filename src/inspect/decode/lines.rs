//! Reading text a line at a time, in bounded memory.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// The longest line: many times the hex of the longest packet.
const MAX_LINE: usize = 4 << 20;

/// A line that is not blank.
pub(super) struct Line {
    /// Counted from 1.
    pub(super) number: u64,
    /// Its text with the ends trimmed, or why that cannot be had.
    pub(super) text: Result<String, String>,
}

/// The lines of UTF-8 text, or of whatever its byte order mark says.
pub(super) fn lines(input: impl Read) -> impl Iterator<Item = io::Result<Line>> {
    let mut text = BufReader::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(input));
    let mut number = 0;
    let mut after_cr = false;
    let line = move || {
        let mut bytes = Vec::new();
        let end = match read_line(&mut text, &mut bytes) {
            Ok(None) if bytes.is_empty() => return None,
            Ok(end) => end,
            Err(error) => return Some(Err(error)),
        };
        let completes_crlf = after_cr && bytes.is_empty() && end == Some(b'\n');
        after_cr = end == Some(b'\r');
        number += u64::from(!completes_crlf);
        let text = match bytes.len() > MAX_LINE {
            true => Err(format!("it is longer than the limit of {MAX_LINE} bytes")),
            false => Ok(String::from_utf8_lossy(&bytes).trim().to_owned()),
        };
        Some(Ok(Line { number, text }))
    };
    std::iter::from_fn(line)
        .filter(|line| !matches!(line, Ok(Line { text: Ok(text), .. }) if text.is_empty()))
}

/// Reads up to a CR or LF and says which, keeping only enough to show that a line is too long.
fn read_line(input: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<Option<u8>> {
    loop {
        let ready = input.fill_buf()?;
        let length = memchr::memchr2(b'\r', b'\n', ready).unwrap_or(ready.len());
        let end = ready.get(length).copied();
        if line.len() <= MAX_LINE {
            line.extend(&ready[..length]);
        }
        input.consume(length + usize::from(end.is_some()));
        if end.is_some() || length == 0 {
            return Ok(end);
        }
    }
}
