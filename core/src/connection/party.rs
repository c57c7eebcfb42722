//! Party commands, and the one invitation that a client remembers.

use super::speech::MOST_CHARACTERS;
use super::{Verdict, accept, accept_text};
use crate::intent::{AnswerInvitation, InviteToParty, RemoveFromParty, SetPartyLoot, TellParty};
use crate::packet::extended::ClientExtended;
use crate::packet::party::PartyRequest;
use crate::wire::{Serial, Text};

#[derive(Clone, Debug, Default)]
pub(super) struct Party {
    pub(super) invited_by: Option<Serial>,
}

impl Party {
    pub(super) fn receive<'b>(&mut self, request: PartyRequest<'b>) -> Verdict<'b> {
        match request {
            PartyRequest::Invite { serial } => accept(InviteToParty { mobile: named(serial) }),
            PartyRequest::Remove { serial } => accept(RemoveFromParty { member: named(serial) }),
            PartyRequest::Tell { serial, text } => tell(Some(serial), text),
            PartyRequest::Say { text } => tell(None, text),
            PartyRequest::CanLoot { allowed } => accept(SetPartyLoot { is_allowed: allowed }),
            PartyRequest::Accept { leader } => self.answer(leader, true),
            PartyRequest::Decline { leader } => self.answer(leader, false),
            PartyRequest::Unknown { .. } => Ok(None),
        }
    }

    fn answer<'b>(&mut self, leader: Serial, is_accepted: bool) -> Verdict<'b> {
        match self.invited_by.take_if(|inviter| named(leader).is_none_or(|it| it == *inviter)) {
            Some(leader) => accept(AnswerInvitation { leader, is_accepted }),
            None => Ok(None),
        }
    }
}

fn named(serial: Serial) -> Option<Serial> {
    (serial != Serial::NONE).then_some(serial)
}

fn tell(to: Option<Serial>, text: Text<'_>) -> Verdict<'_> {
    if text.chars().all(char::is_whitespace) {
        return Ok(None);
    }
    accept_text(ClientExtended::OPCODE, text, MOST_CHARACTERS, TellParty { to, text })
}
