//! Keeping passwords and keys out of what is shown, even of a stream that is misframed.

use std::iter::repeat;

use runewire_core::packet::{Length, Opcode, Side, blank_secrets, length_of};

use crate::frame::Frame;

/// What becomes of passwords and keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Secrets {
    /// Their fields read `<redacted>`, and their bytes are zeros.
    #[default]
    Hidden,
    /// They are left in.
    Revealed,
}

impl Secrets {
    /// A sound frame, as it may be shown or kept.
    pub(crate) fn screen(self, from: Side, mut frame: Vec<u8>) -> Vec<u8> {
        if self == Self::Hidden {
            blank_secrets(from, &mut frame);
        }
        frame
    }

    /// The same for a frame that is not sound, which may have swallowed another.
    pub(crate) fn screen_unsound(self, from: Side, frame: &[u8]) -> Vec<u8> {
        let mut frame = self.screen(from, frame.to_vec());
        let first = Stage::Login.suspects(from, &frame).next();
        if let (Self::Hidden, Some(first)) = (self, first) {
            frame[first..].fill(0);
        }
        frame
    }
}

/// How far a connection has come, which decides what secrets may yet be sent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    Login,
    Game,
}

impl Stage {
    fn secret_opcodes(self, from: Side) -> &'static [u8] {
        match (from, self) {
            (Side::Client, Self::Login) => &[0x80, 0x83, 0x8D, 0x91, 0xA4, 0xB3, 0xCF, 0xF1],
            (Side::Client, Self::Game) => &[0x83, 0x8D, 0xA4, 0xB3, 0xF1],
            (Side::Server, Self::Login) => &[0x8C],
            (Side::Server, Self::Game) => &[],
        }
    }

    /// Each place after the first byte of `frame` where a packet with a secret may begin.
    fn suspects(self, from: Side, frame: &[u8]) -> impl DoubleEndedIterator<Item = usize> {
        (1..frame.len()).filter(move |at| self.secret_opcodes(from).contains(&frame[*at]))
    }
}

/// How far after its opcode a packet's secret may lie. A chat password comes after a channel's name.
const REACH: usize = 512;

/// After this many sound packets in a row, the framing is trusted again.
const PROBATION: u8 = 16;

/// How much of a frame may be shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trust {
    Whole,
    /// It may have swallowed a packet with a secret.
    Start,
    /// It may lie inside such a packet.
    Nothing,
}

/// Watches one side's frames. A misframed stream puts a password in fields that are not known to be
/// secret, but only ever a little way after the opcode of the packet that really holds it.
#[derive(Default)]
pub(crate) struct Guard {
    /// How many sound frames it takes to end the doubt.
    doubt: u8,
    /// How many of the next bytes are within reach of a suspect opcode.
    tainted: usize,
}

impl Guard {
    /// One for bytes that are known not to be a run of sound packets.
    pub(crate) fn doubting() -> Self {
        Self { doubt: PROBATION, tainted: 0 }
    }

    /// `is_in_place` says whether its sender has any business sending it at this stage.
    pub(crate) fn judge(&mut self, stage: Stage, frame: Frame<'_>, is_in_place: bool) -> Trust {
        if stage.secret_opcodes(frame.from).is_empty() {
            return Trust::Whole;
        }
        // A login that reads as one shows that the framing is right.
        if frame.is_typed_login() == Some(true) {
            *self = Self::default();
            return Trust::Whole;
        }
        let is_sound = is_in_place && frame.is_sound() && !swallows_login(stage, frame);
        self.doubt = if is_sound { self.doubt.saturating_sub(1) } else { PROBATION };
        let was_tainted = self.tainted > 0;
        let last = stage.suspects(frame.from, frame.bytes).next_back();
        let reach = last.map_or(self.tainted, |at| at + REACH);
        self.tainted = reach.saturating_sub(frame.bytes.len());
        match (self.doubt > 0, was_tainted, last) {
            (true, true, _) => Trust::Nothing,
            (true, false, Some(_)) => Trust::Start,
            _ => Trust::Whole,
        }
    }
}

/// A long packet that takes any bytes, such as a hardware report, is sound whatever it swallows.
fn swallows_login(stage: Stage, frame: Frame<'_>) -> bool {
    stage.suspects(frame.from, frame.bytes).any(|at| {
        let length = length_of(frame.from, Opcode(frame.bytes[at]), frame.caps);
        let Some(Length::Fixed(length)) = length else { return false };
        let padded = frame.bytes[at..].iter().copied().chain(repeat(0));
        let bytes = &Vec::from_iter(padded.take(length.into()));
        Frame { bytes, ..frame }.is_typed_login() == Some(true)
    })
}
