//! Writing a recording.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;
use serde_json::json;

use crate::follow::event::Event;
use crate::record::Stamp;
use crate::recording::{Read, Redactor};
use crate::secrets::Secrets;

pub(super) struct Recorder {
    file: File,
    /// Without one, the bytes are kept as they came.
    redactor: Option<Redactor>,
}

impl Recorder {
    pub(super) fn create(path: &Path, upstream: &str, secrets: Secrets) -> io::Result<Self> {
        let redactor = (secrets == Secrets::Hidden).then(Redactor::default);
        let header = json!({
            "client": "unknown",
            "client_version": "unknown",
            "server": upstream,
            "encryption": if redactor.is_some() { "none" } else { "as sent" },
            "actions": [],
        });
        let mut options = File::options();
        // It holds private speech at the least.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let file = options.write(true).create(true).truncate(true).open(path)?;
        let mut recorder = Self { file, redactor };
        recorder.write_line(&header).map(|()| recorder)
    }

    /// Keeps one read: `bytes` as they came, which completed `events`.
    pub(super) fn record(
        &mut self,
        stamp: Stamp,
        bytes: &[u8],
        events: &[Event],
    ) -> io::Result<()> {
        let read = match &self.redactor {
            Some(redactor) => redactor.read_of(stamp, events),
            None => Read::new(stamp, bytes.to_vec()),
        };
        if read.is_empty() { Ok(()) } else { self.write_line(&read) }
    }

    /// One write for each line, so that the file is whole however the process ends.
    fn write_line(&mut self, line: &impl Serialize) -> io::Result<()> {
        let mut bytes = serde_json::to_vec(line)?;
        bytes.push(b'\n');
        self.file.write_all(&bytes)
    }
}
