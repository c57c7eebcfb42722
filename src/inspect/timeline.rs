//! Printing a conversation, a line for each packet.

use std::{fmt, io};

use encoding_rs::WINDOWS_1252;
use runewire_core::Capabilities;
use runewire_core::packet::Side;
use runewire_core::stream::Seed;
use runewire_core::wire::REDACTED;
use serde::Serialize;
use serde_json::json;

use super::connection::Event;
use super::description::{Description, Fault, Secrets};
use super::output::{Output, as_text};
use super::view::View;

/// When something was sent, on which connection, and by whom.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Stamp {
    pub(crate) t_ms: u64,
    pub(crate) conn: u64,
    #[serde(serialize_with = "as_text")]
    pub(crate) from: Side,
}

pub(crate) struct Timeline {
    view: View,
    output: Output,
    is_flawless: bool,
}

#[derive(Serialize)]
struct Entry<T> {
    #[serde(flatten)]
    stamp: Stamp,
    #[serde(flatten)]
    body: T,
}

/// A packet whose end is known, but not its meaning.
#[derive(Serialize)]
struct Unparsed {
    #[serde(flatten)]
    fault: Fault,
    bytes: String,
}

#[derive(Serialize)]
struct Loss {
    error: String,
}

impl Timeline {
    pub(crate) fn new(view: View, live: bool) -> Self {
        Self { output: Output::new(view.json, live), view, is_flawless: true }
    }

    pub(crate) fn show(
        &mut self,
        stamp: Stamp,
        events: impl IntoIterator<Item = Event>,
    ) -> io::Result<()> {
        events.into_iter().try_for_each(|event| match event {
            Event::Frame { bytes, caps, .. } => self.show_frame(stamp, bytes, caps),
            Event::Seed { bytes, seed, is_key } => self.show_seed(stamp, bytes, seed, is_key),
            Event::Status(bytes) => {
                let text = WINDOWS_1252.decode_without_bom_handling(&bytes).0;
                let fields = json!({ "text": text.trim_end_matches('\0') });
                self.show_unframed(stamp, Description::unframed("StatusText", fields, &bytes))
            }
            Event::Lost(error) => self.warn(&Entry { stamp, body: Loss { error } }),
        })
    }

    /// Tells of damage to the input as a whole.
    pub(crate) fn report(&mut self, error: String) -> io::Result<()> {
        self.warn(&Loss { error })
    }

    /// Prints what is left, and says whether everything was understood.
    pub(crate) fn finish(mut self) -> io::Result<bool> {
        self.output.flush().map(|()| self.is_flawless)
    }

    fn show_frame(&mut self, stamp: Stamp, frame: Vec<u8>, caps: Capabilities) -> io::Result<()> {
        if !self.view.shows(stamp.from, frame.first()) {
            return Ok(());
        }
        let secrets = self.view.secrets();
        match Description::of(stamp.from, &frame, caps, secrets) {
            Ok(body) => self.output.print(&Entry { stamp, body }),
            Err(fault) => {
                self.is_flawless = false;
                let bytes = hex::encode(secrets.screen(stamp.from, frame));
                self.output.print(&Entry { stamp, body: Unparsed { fault, bytes } })
            }
        }
    }

    fn show_seed(
        &mut self,
        stamp: Stamp,
        mut bytes: Vec<u8>,
        seed: Seed,
        is_key: bool,
    ) -> io::Result<()> {
        let is_hidden = self.view.secrets() == Secrets::Hidden && may_be_key(seed, is_key);
        if is_hidden {
            replace_seed(&mut bytes, seed, 0);
        }
        if let Some(version) = seed.version() {
            return self.show_frame(stamp, bytes, version.capabilities());
        }
        let value = if is_hidden { json!(REDACTED) } else { json!(seed.value()) };
        self.show_unframed(stamp, Description::unframed("Seed", json!({ "seed": value }), &bytes))
    }

    fn show_unframed(&mut self, stamp: Stamp, body: Description) -> io::Result<()> {
        match self.view.shows(stamp.from, None) {
            true => self.output.print(&Entry { stamp, body }),
            false => Ok(()),
        }
    }

    /// No filter hides a loss, since what is missing may have matched.
    fn warn(&mut self, loss: &(impl Serialize + fmt::Display)) -> io::Result<()> {
        self.is_flawless = false;
        self.output.print_error(loss)
    }
}

/// A bare seed may be the key of a redirect that was not seen.
pub(super) fn may_be_key(seed: Seed, is_key: bool) -> bool {
    is_key || seed.version().is_none()
}

/// Puts another value in the bytes of a seed, bare or in its packet.
pub(super) fn replace_seed(bytes: &mut [u8], seed: Seed, value: u32) {
    let start = usize::from(seed.version().is_some());
    bytes[start..][..size_of::<u32>()].copy_from_slice(&value.to_be_bytes());
}

impl<T: fmt::Display> fmt::Display for Entry<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Stamp { t_ms, conn, from } = self.stamp;
        write!(f, "{:>4}.{:03} #{conn} {from} {}", t_ms / 1000, t_ms % 1000, self.body)
    }
}

impl fmt::Display for Unparsed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "error: {}: {}", self.fault, self.bytes)
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "error: {}", self.error)
    }
}
