//! A character's profile, which anybody reads and only its player writes.

use super::{Verdict, accept, accept_text};
use crate::intent::{ReadProfile, WriteProfile};
use crate::packet::help::{ProfileAction, ProfileRequest};
use crate::wire::Serial;

const LONGEST: usize = 511;

pub(super) fn receive(player: Serial, action: ProfileAction<'_>) -> Verdict<'_> {
    match action {
        ProfileAction::Read { serial } => accept(ReadProfile { mobile: serial }),
        ProfileAction::Save { serial, text } if serial == player => {
            accept_text(ProfileRequest::OPCODE, text, LONGEST, WriteProfile { text })
        }
        _ => Ok(None),
    }
}
