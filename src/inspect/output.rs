//! Standard output, made safe for a terminal.

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};
use std::process::ExitCode;

use runewire_inspect::Record;
use serde::Serialize;

use crate::printable::steers_terminal;

/// Prints things as text, or as one line of JSON each.
pub(super) struct Output {
    stdout: BufWriter<Stdout>,
    json: bool,
    live: bool,
    has_complained: bool,
}

impl Output {
    /// With `live`, each line goes out at once.
    pub(super) fn new(json: bool, live: bool) -> Self {
        Self { stdout: BufWriter::new(io::stdout()), json, live, has_complained: false }
    }

    pub(super) fn print(&mut self, thing: &(impl Serialize + Display)) -> io::Result<()> {
        let text = if self.json { serde_json::to_string(thing)? } else { thing.to_string() };
        // Such characters occur only inside strings, where this escape is JSON's own, and where a
        // line feed has been escaped already.
        let is_unsafe = |(_, c): &(usize, char)| *c != '\n' && steers_terminal(*c);
        let mut rest = text.as_str();
        while let Some((at, unsafe_char)) = rest.char_indices().find(is_unsafe) {
            write!(self.stdout, "{}\\u{:04x}", &rest[..at], u32::from(unsafe_char))?;
            rest = &rest[at + unsafe_char.len_utf8()..];
        }
        writeln!(self.stdout, "{rest}")?;
        if self.live { self.stdout.flush() } else { Ok(()) }
    }

    /// Prints a record. A fault goes to standard error too, or only there if it is bare text.
    pub(super) fn print_record(&mut self, record: &Record) -> io::Result<()> {
        if self.json || !record.is_bare_fault() {
            self.print(record)?;
        }
        match record.fault() {
            Some(_) if record.is_bare_fault() => self.complain(record),
            Some(fault) => self.complain(format_args!("error: {fault}")),
            None => Ok(()),
        }
    }

    pub(super) fn complain(&mut self, complaint: impl Display) -> io::Result<()> {
        self.has_complained = true;
        self.stdout.flush()?;
        writeln!(io::stderr(), "{complaint}")
    }

    /// Prints what is left. Any complaint makes the command a failure.
    pub(super) fn finish(mut self) -> anyhow::Result<ExitCode> {
        self.stdout.flush()?;
        Ok(if self.has_complained { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }
}

/// A reader that has seen enough, as `head` has, is no failure.
pub(super) fn forgive_closed_pipe(outcome: anyhow::Result<ExitCode>) -> anyhow::Result<ExitCode> {
    outcome.or_else(|error| match error.downcast_ref().map(io::Error::kind) {
        Some(io::ErrorKind::BrokenPipe) => Ok(ExitCode::SUCCESS),
        _ => Err(error),
    })
}
