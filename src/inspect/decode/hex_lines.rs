//! Packets written in hex, one to a line.

use std::fmt;
use std::io;

use runewire_core::Capabilities;
use runewire_core::packet::Side;
use serde::Serialize;

use super::lines::Line;
use crate::inspect::description::{Description, Fault};
use crate::inspect::output::Output;
use crate::inspect::view::View;

/// How to read each line.
pub(super) struct HexLines<'a> {
    pub(super) from: Side,
    pub(super) caps: Capabilities,
    pub(super) view: &'a View,
}

#[derive(Serialize)]
struct BadLine {
    #[serde(flatten)]
    why: Why,
    line: u64,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Why {
    Packet(Fault),
    Text { error: String },
}

impl HexLines<'_> {
    /// Prints each line's packet or fault, and says whether every one parsed.
    pub(super) fn print(
        &self,
        lines: impl Iterator<Item = io::Result<Line>>,
        output: &mut Output,
    ) -> io::Result<bool> {
        let mut all_parsed = true;
        for line in lines {
            let Line { number, text } = line?;
            match self.describe(text) {
                Ok(Some(description)) => output.print(&description)?,
                Ok(None) => {}
                Err(why) => {
                    all_parsed = false;
                    output.print_error(&BadLine { why, line: number })?;
                }
            }
        }
        output.flush()?;
        Ok(all_parsed)
    }

    fn describe(&self, text: Result<String, String>) -> Result<Option<Description>, Why> {
        let frame = text.and_then(|text| bytes_of(&text)).map_err(|error| Why::Text { error })?;
        let is_wanted = self.view.shows(self.from, frame.first());
        let describe = || Description::of(self.from, &frame, self.caps, self.view.secrets());
        is_wanted.then(describe).transpose().map_err(Why::Packet)
    }
}

/// The message quotes nothing from the line, which may hold a password.
fn bytes_of(text: &str) -> Result<Vec<u8>, String> {
    if let Some(index) = text.chars().position(|c| !c.is_ascii_hexdigit() && !c.is_whitespace()) {
        return Err(format!("character {} is not a hex digit or a space", index + 1));
    }
    let digits: String = text.split_whitespace().collect();
    hex::decode(digits).map_err(|_| "it has an odd number of hex digits".to_owned())
}

impl fmt::Display for BadLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let why: &dyn fmt::Display = match &self.why {
            Why::Packet(fault) => fault,
            Why::Text { error } => error,
        };
        write!(f, "error: line {}: {why}", self.line)
    }
}
