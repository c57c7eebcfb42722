//! The timed steps that the character list's `NEW_MOVEMENT` flag switches on.
//!
//! Free shards had taken both opcodes for other things, so these are told apart by their bytes.
//! The server's answer about the time is [`TimeSync`](super::legacy::TimeSync).

use super::prelude::*;

packets! {
    Client 0xF0 variable "Asks to take steps, and says when each began and ended."
    pub struct TimedSteps<'a> {
        /// The steps; at least one.
        pub steps: List<'a, TimedStep> as AtLeastOne,
    }

    Client 0xF1 fixed "Asks for the server's clock."
    pub struct TimeSyncRequest {
        /// The client's own, in milliseconds; below 2 to the 48th.
        pub ticks: u64 as Clock,
    }
}

records! {
    /// One step of [`TimedSteps`].
    pub struct TimedStep {
        /// When it began, in milliseconds.
        pub start: u64,
        /// When it ended.
        pub end: u64,
        /// Its number, as for an ordinary step.
        pub sequence: u8,
        /// Which way it goes.
        pub direction: Direction,
        /// 1 to walk, 2 to run.
        pub mode: u32,
        /// Where the player is, in tiles from the west edge.
        pub x: i32,
        /// Tiles from the north edge.
        pub y: i32,
        /// Height.
        pub z: i32,
    }
}

elements!(TimedStep);

impl TimedSteps<'_> {
    /// An assistant's request has a code where this has a count that its length bears out.
    pub(super) fn is_form_of(bytes: &[u8]) -> bool {
        let step = <TimedStep as Wire>::SIZE.of(Capabilities::NONE).unwrap_or_default();
        matches!(bytes, [_, _, _, count @ 1..=u8::MAX, steps @ ..]
            if steps.len() == step * usize::from(*count))
    }
}

impl TimeSyncRequest {
    /// A status poll has its length where this has the top of a clock.
    pub(super) fn is_form_of(bytes: &[u8]) -> bool {
        matches!(bytes, [_, 0, 0, ..])
    }
}

/// Follows its count, which is not 0.
pub(super) struct AtLeastOne;

impl<'a> Wire<'a, AtLeastOne> for List<'a, TimedStep> {
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        let invalid = reader.error(ErrorKind::Invalid);
        let steps = <Self as Wire<Counted<u8>>>::read(reader)?;
        if steps.is_empty() { Err(invalid) } else { Ok(steps) }
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        writer.require(!self.is_empty(), ErrorKind::Invalid)?;
        <Self as Wire<Counted<u8>>>::write(self, writer)
    }
}

/// Eight bytes, of which the first two are 0.
pub(super) struct Clock;

impl Wire<'_, Clock> for u64 {
    const SIZE: Size = <Self as Wire>::SIZE;

    fn read(reader: &mut Reader<'_, impl Tracer>) -> Result<Self, Error> {
        <Self as Wire>::read(reader).map(|ticks| ticks % (1 << 48))
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        writer.require(*self < 1 << 48, ErrorKind::Invalid)?;
        <Self as Wire>::write(self, writer)
    }
}
