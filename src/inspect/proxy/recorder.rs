//! Writing a recording.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use anyhow::Context;
use serde::Serialize;
use serde_json::json;

use crate::inspect::connection::Event;
use crate::inspect::description::Secrets;
use crate::inspect::recording::{Censor, Read};
use crate::inspect::timeline::Stamp;

pub(super) struct Recorder {
    file: File,
    /// Without one, the bytes are kept as they came.
    censor: Option<Censor>,
}

impl Recorder {
    pub(super) fn create(path: &Path, upstream: &str, secrets: Secrets) -> anyhow::Result<Self> {
        let censor = (secrets == Secrets::Hidden).then(Censor::default);
        let header = json!({
            "client": "unknown",
            "client_version": "unknown",
            "server": upstream,
            "encryption": if censor.is_some() { "none" } else { "as sent" },
            "actions": [],
        });
        let mut options = File::options();
        // It holds private speech at the least.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let file = options.write(true).create(true).truncate(true).open(path);
        file.map(|file| Self { file, censor })
            .and_then(|mut recorder| recorder.write_line(&header).map(|()| recorder))
            .with_context(|| format!("cannot record to {}", path.display()))
    }

    /// Keeps one read: `bytes` as they came, which completed `events`.
    pub(super) fn record(
        &mut self,
        stamp: Stamp,
        bytes: &[u8],
        events: &[Event],
    ) -> io::Result<()> {
        let read = match &self.censor {
            Some(censor) => censor.read_of(stamp, events),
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
