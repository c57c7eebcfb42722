//! Cutting the bytes of one entry into packets.

use runewire_core::packet::{Side, reflect};
use runewire_core::stream::Framer;
use runewire_core::{Capabilities, ClientVersion};

use super::entries::Entry;
use super::heading::Extent;
use crate::description::{Description, decode};
use crate::fault::Fault;
use crate::frame::{Frame, sender_of};
use crate::options::Options;
use crate::record::{Origin, Record};
use crate::secrets::{Guard, Secrets, Stage, Trust};

const SEED: usize = 4;

pub(super) struct Splitter {
    entry: Entry,
    from: Side,
    /// `None` if only the options say who sent it.
    origin: Option<Origin>,
    /// `None` if it is only assumed to be the newest.
    version: Option<ClientVersion>,
    /// How many bytes have been dealt with.
    used: usize,
    /// There is none if every packet in the entry is sound.
    guard: Option<Guard>,
}

impl Splitter {
    pub(super) fn new(
        mut entry: Entry,
        version: Option<ClientVersion>,
        options: &Options,
    ) -> Result<Self, Fault> {
        let named = entry.heading.map(|heading| heading.from);
        let from = match named.or(options.from) {
            Some(from) => from,
            None if is_seeded(&entry.bytes) => Side::Client,
            None => sender_of(&entry.bytes).map_err(|fault| fault.on_line(entry.line))?,
        };
        let origin = (named.is_some() || options.from.is_none()).then_some(Origin::Sender { from });
        let caps = version.unwrap_or_default().capabilities();
        if entry.heading.is_some_and(|heading| heading.extent == Extent::FirstPacket) {
            let first = next_frame(from, &entry.bytes, caps).len();
            entry.bytes.truncate(first);
        }
        let guard = (!is_run_of_packets(from, &entry.bytes, caps)).then(Guard::doubting);
        Ok(Self { entry, from, origin, version, used: 0, guard })
    }

    /// The version that the entry was read for, or that it has stated since.
    pub(super) fn version(&self) -> Option<ClientVersion> {
        self.version
    }

    /// The next record that the filters let through.
    pub(super) fn next(&mut self, options: &Options) -> Option<Record> {
        while self.used < self.entry.bytes.len() {
            if let Some(record) = self.take_packet(options) {
                return Some(record.map_fault(|fault| fault.on_line(self.entry.line)));
            }
        }
        let fault = Fault::new(self.entry.damage.take()?).on_line(self.entry.line);
        Some(Record::of_fault(self.origin, fault))
    }

    fn take_packet(&mut self, options: &Options) -> Option<Record> {
        let (from, rest) = (self.from, &self.entry.bytes[self.used..]);
        if let (Side::Client, 0, true) = (from, self.used, is_seeded(rest)) {
            self.used = SEED;
            let seed = u32::from_be_bytes(*rest.first_chunk()?);
            let seed = Description::of_bare_seed(seed, options.secrets);
            return options.shows(Some(from), None).then(|| Record::of_packet(self.origin, seed));
        }
        let caps = self.version.unwrap_or_default().capabilities();
        // A bare line that is no run of packets was meant as one, and is blamed as one.
        let is_one = self.entry.is_bare && self.guard.is_some();
        let bytes = if is_one { rest } else { next_frame(from, rest, caps) };
        let frame = Frame { from, bytes, caps };
        self.used += bytes.len();
        let is_alone = bytes.len() == self.entry.bytes.len();
        let guard = self.guard.as_mut().filter(|_| !is_alone);
        let trust = guard.map_or(Trust::Whole, |guard| guard.judge(Stage::Login, frame, true));
        if self.entry.heading.is_some() {
            self.version = frame.stated_version().or(self.version);
        }
        if !options.shows(Some(from), bytes.first()) {
            return None;
        }
        let record = Record::of_frame(self.origin, frame, trust, options);
        let damage =
            self.entry.damage.take_if(|_| bytes.len() == rest.len() && record.fault().is_some());
        Some(record.map_fault(|fault| match (damage, self.version) {
            (Some(damage), _) => fault.with_hint(damage),
            (None, None) => suggest_version(frame, fault),
            (None, Some(_)) => fault,
        }))
    }
}

/// The first packet of `bytes`, or all of them if its end cannot be found.
fn next_frame(from: Side, bytes: &[u8], caps: Capabilities) -> &[u8] {
    Framer::new(caps).split(from, &mut { bytes }).ok().flatten().unwrap_or(bytes)
}

/// Whether `bytes` open a connection with a bare seed and a login.
fn is_seeded(bytes: &[u8]) -> bool {
    let (from, caps) = (Side::Client, Capabilities::MODERN);
    let is_login =
        |bytes| Frame { from, bytes: next_frame(from, bytes, caps), caps }.is_typed_login();
    let rest = bytes
        .get(SEED..)
        .filter(|rest| matches!((rest.first(), rest.len()), (Some(0x80), 62) | (Some(0x91), 65)));
    rest.and_then(is_login) == Some(true)
}

pub(super) fn is_run_of_packets(from: Side, bytes: &[u8], caps: Capabilities) -> bool {
    let mut rest = if from == Side::Client && is_seeded(bytes) { &bytes[SEED..] } else { bytes };
    while !rest.is_empty() {
        let bytes = next_frame(from, rest, caps);
        if !(Frame { from, bytes, caps }).is_sound() {
            return false;
        }
        rest = &rest[bytes.len()..];
    }
    true
}

fn suggest_version(frame: Frame<'_>, fault: Fault) -> Fault {
    let fits = |version: &ClientVersion| {
        *version < ClientVersion::MODERN
            && decode(frame.bytes, Some(frame.from), *version, Secrets::Hidden).is_ok()
    };
    // Other faults, such as those in a zlib block, have nothing to do with the version.
    let is_of_layout = !frame.is_sound() || fault.field() == Some("items");
    match reflect::landmarks().rev().filter(|_| is_of_layout).find(fits) {
        Some(version) => fault.with_hint(format!("it is sound with --client-version {version}")),
        None => fault,
    }
}
