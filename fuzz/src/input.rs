//! The plain format of a fuzzer's input, in which seeds can be written as easily as read.

use runewire_core::packet::{Length, Opcode, Side, length_of};
use runewire_core::{Capabilities, ClientVersion};
use runewire_samples::VERSIONS;

/// Bytes that never run out: past their end, numbers are 0 and blocks are empty.
pub(crate) struct Input<'a>(pub(crate) &'a [u8]);

impl<'a> Input<'a> {
    pub(crate) fn array<const N: usize>(&mut self) -> [u8; N] {
        std::array::from_fn(|_| self.0.split_off_first().copied().unwrap_or(0))
    }

    /// What [`block`] wrote.
    pub(crate) fn block(&mut self) -> &'a [u8] {
        let length = usize::from(u16::from_be_bytes(self.array()));
        self.0.split_off(..length.min(self.0.len())).unwrap_or_default()
    }

    /// What [`version`] wrote, or any other version.
    pub(crate) fn version(&mut self) -> ClientVersion {
        let [major, minor, revision, patch] = self.array().map(u32::from);
        ClientVersion::new(major, minor, revision, patch)
    }
}

pub(crate) fn block(bytes: &[u8]) -> Vec<u8> {
    let length = u16::try_from(bytes.len()).expect("a seed is short");
    [&length.to_be_bytes(), bytes].concat()
}

pub(crate) fn version(version: ClientVersion) -> [u8; 4] {
    [version.major(), version.minor(), version.revision(), version.patch()].map(|part| part as u8)
}

/// The sample versions, round and round, each with a number to seed a sample with.
pub(crate) fn numbered_versions() -> impl Iterator<Item = (u64, ClientVersion)> {
    (0..).zip(VERSIONS.into_iter().cycle())
}

/// `bytes` with the length that their opcode calls for, so that a mutation reaches the fields.
pub(crate) fn reframed(side: Side, bytes: &[u8], caps: Capabilities) -> Vec<u8> {
    let mut frame = bytes.to_vec();
    match bytes.first().and_then(|&opcode| length_of(side, Opcode(opcode), caps)) {
        Some(Length::Fixed(length)) => frame.resize(length.into(), 0),
        Some(Length::Variable) => {
            let length = u16::try_from(bytes.len().max(3)).unwrap_or(u16::MAX);
            frame.resize(length.into(), 0);
            frame[1..3].copy_from_slice(&length.to_be_bytes());
        }
        None => {}
    }
    frame
}
