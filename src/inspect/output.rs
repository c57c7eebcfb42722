//! Standard output, made safe for a terminal.

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};
use std::process::ExitCode;

use serde::Serialize;

/// Prints records, one to a line, as text or as JSON.
pub(crate) struct Output {
    stdout: BufWriter<Stdout>,
    json: bool,
    live: bool,
}

impl Output {
    /// With `live`, each line goes out at once.
    pub(crate) fn new(json: bool, live: bool) -> Self {
        Self { stdout: BufWriter::new(io::stdout()), json, live }
    }

    pub(crate) fn print(&mut self, record: &(impl Serialize + Display)) -> io::Result<()> {
        let line = if self.json { serde_json::to_string(record)? } else { record.to_string() };
        // Such characters occur only inside strings, where this escape is JSON's own.
        let mut rest = line.as_str();
        while let Some((at, unsafe_char)) = rest.char_indices().find(|(_, c)| steers_terminal(*c)) {
            write!(self.stdout, "{}\\u{:04x}", &rest[..at], u32::from(unsafe_char))?;
            rest = &rest[at + unsafe_char.len_utf8()..];
        }
        writeln!(self.stdout, "{rest}")?;
        if self.live { self.flush() } else { Ok(()) }
    }

    /// Prints a record that tells of a failure. Its text goes to standard error in any case.
    pub(crate) fn print_error(&mut self, record: &(impl Serialize + Display)) -> io::Result<()> {
        if self.json {
            self.print(record)?;
        }
        self.flush()?;
        writeln!(io::stderr(), "{record}")
    }

    pub(crate) fn flush(&mut self) -> io::Result<()> {
        self.stdout.flush()
    }
}

/// Control codes, line separators, and the marks that reorder text.
pub(crate) fn steers_terminal(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// A reader that has seen enough, as `head` has, is no failure.
pub(crate) fn forgive_closed_pipe(outcome: anyhow::Result<ExitCode>) -> anyhow::Result<ExitCode> {
    outcome.or_else(|error| match error.downcast_ref().map(io::Error::kind) {
        Some(io::ErrorKind::BrokenPipe) => Ok(ExitCode::SUCCESS),
        _ => Err(error),
    })
}

/// Serializes a value as the text that it displays.
pub(crate) fn as_text<S: serde::Serializer>(
    value: &impl Display,
    to: S,
) -> Result<S::Ok, S::Error> {
    to.collect_str(value)
}
