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
    (1..)
        .map_while(move |number| next_line(&mut text, number).transpose())
        .filter(|line| !matches!(line, Ok(Line { text: Ok(text), .. }) if text.is_empty()))
}

fn next_line(input: &mut impl BufRead, number: u64) -> io::Result<Option<Line>> {
    let mut bytes = Vec::new();
    let length = input.take(MAX_LINE as u64 + 1).read_until(b'\n', &mut bytes)?;
    let text = if length > MAX_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        Err(format!("it is longer than the limit of {MAX_LINE} bytes"))
    } else {
        Ok(String::from_utf8_lossy(&bytes).trim().to_owned())
    };
    Ok((length > 0).then_some(Line { number, text }))
}
