use runewire_core::packet::extended::{ClientCommand, ServerCommand};
use runewire_core::packet::party::{PartyRequest, PartyUpdate};
use runewire_core::wire::Serial;

use crate::link::*;

const BRAM: Serial = Serial(8);

fn party(request: PartyRequest<'_>) -> ClientCommand<'_> {
    ClientCommand::Party { request }
}

#[test]
fn a_command_names_a_player_or_asks_for_a_cursor() {
    let mut link = Link::in_world();
    for (serial, named) in [(BRAM, Some(BRAM)), (Serial::NONE, None)] {
        assert_eq!(
            asks!(link, party(PartyRequest::Invite { serial }) => InviteToParty).mobile,
            named
        );
        assert_eq!(
            asks!(link, party(PartyRequest::Remove { serial }) => RemoveFromParty).member,
            named
        );
    }
    assert!(asks!(link, party(PartyRequest::CanLoot { allowed: true }) => SetPartyLoot).is_allowed);
}

#[test]
fn an_invitation_is_answered_once() {
    let mut link = Link::in_world();
    for (answer, is_accepted) in [
        (PartyRequest::Accept { leader: BRAM }, true),
        (PartyRequest::Accept { leader: Serial::NONE }, true),
        (PartyRequest::Decline { leader: BRAM }, false),
    ] {
        assert!(link.ignores(party(answer)));
        link.tell(ServerCommand::Party { update: PartyUpdate::Invited { leader: BRAM } });
        assert!(link.ignores(party(PartyRequest::Accept { leader: PLAYER })));
        let answer = asks!(link, party(answer) => AnswerInvitation);
        assert_eq!((answer.leader, answer.is_accepted), (BRAM, is_accepted));
    }
}

#[test]
fn a_message_is_neither_blank_nor_too_long() {
    let (mut link, long) = (Link::in_world(), "\u{e9}".repeat(129));
    let say = |text| party(PartyRequest::Say { text });
    let told =
        asks!(link, party(PartyRequest::Tell { serial: BRAM, text: "psst".into() }) => TellParty);
    assert!(told.to == Some(BRAM) && told.text == "psst");
    assert_eq!(asks!(link, say(long[2..].into()) => TellParty).to, None);
    assert_eq!(asks!(link, say(long[..].into()) => OverlongText).limit, 128);
    assert!(link.ignores(say(" ".into())));
}
