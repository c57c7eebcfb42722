//! Reading text a line at a time, in bounded memory.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// The longest line: many times the hex of the longest packet.
const MAX_LINE: usize = 4 << 20;

/// A line of text.
pub(crate) struct Line {
    /// Counted from 1.
    pub(crate) number: u64,
    /// How many characters of white space it began with.
    pub(crate) indent: usize,
    /// Its text with the ends trimmed, or why that cannot be had.
    pub(crate) text: Result<String, String>,
}

/// The lines of UTF-8 text, or of whatever its byte order mark says. Blank ones are left out.
pub(crate) struct Lines<R> {
    text: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    number: u64,
    is_after_cr: bool,
}

impl<R: Read> Lines<R> {
    pub(crate) fn new(input: R) -> Self {
        let text = BufReader::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(input));
        Self { text, number: 0, is_after_cr: false }
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let mut bytes = Vec::new();
            let end = match read_line(&mut self.text, &mut bytes) {
                Ok(None) if bytes.is_empty() => return None,
                Ok(end) => end,
                Err(error) => return Some(Err(error)),
            };
            let completes_crlf = self.is_after_cr && bytes.is_empty() && end == Some(b'\n');
            self.is_after_cr = end == Some(b'\r');
            self.number += u64::from(!completes_crlf);
            let whole = String::from_utf8_lossy(&bytes);
            let text = match whole.trim() {
                _ if bytes.len() > MAX_LINE => {
                    Err(format!("it is longer than the limit of {MAX_LINE} bytes"))
                }
                "" => continue,
                text => Ok(text.to_owned()),
            };
            let indent = whole.chars().take_while(|c| c.is_whitespace()).count();
            return Some(Ok(Line { number: self.number, indent, text }));
        }
    }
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
