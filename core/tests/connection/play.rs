use runewire_core::connection::{Connection, Refusal};
use runewire_core::intent::Intent;
use runewire_core::packet::chat::{ChatCode, ChatMessage, ChatText};
use runewire_core::packet::extended::{ClientCommand, ServerCommand};
use runewire_core::packet::gump::{Gump, GumpId, GumpReply};
use runewire_core::packet::item::{DropItem, LiftRejected, PickUpItem, WearItem};
use runewire_core::packet::menu::{ContextMenu, Menu, MenuReply};
use runewire_core::packet::speech::{SpeechKind, UnicodeSpeech};
use runewire_core::packet::target::*;
use runewire_core::packet::{ClientPacket, ServerPacket};
use runewire_core::wire::Serial;

use crate::link::*;

const SWORD: Serial = Serial(0x4000_0001);
const SHIELD: Serial = Serial(0x4000_0002);

/// Not button 0, which a client also sends unasked when it closes any window.
fn pressed() -> GumpReply<'static> {
    GumpReply { button: 1, ..GumpReply::default() }
}

fn lift(item: Serial) -> PickUpItem {
    PickUpItem { item, amount: 1 }
}

#[test]
fn a_player_holds_one_item_and_lets_go_of_only_that_one() {
    let mut link = Link::in_world();
    let (put_down, wear) = (DropItem::default(), WearItem::default());
    link.ask(lift(SWORD)).unwrap();
    assert!(matches!(link.ask(lift(SHIELD)), Err(Refusal::HandFull { item: SHIELD, .. })));
    assert!(matches!(
        link.ask(DropItem { item: SHIELD, ..put_down }),
        Err(Refusal::NotHeld { .. })
    ));
    assert!(matches!(link.ask(WearItem { item: SHIELD, ..wear }), Err(Refusal::NotHeld { .. })));
    assert_eq!(link.server.held(), Some(SWORD));

    assert!(matches!(link.ask(DropItem { item: SWORD, ..put_down }), Ok(Intent::PutDown(_))));
    assert!(matches!(link.ask(WearItem { item: SWORD, ..wear }), Err(Refusal::NotHeld { .. })));
    link.ask(lift(SHIELD)).unwrap();
    assert!(matches!(link.ask(WearItem { item: SHIELD, ..wear }), Ok(Intent::Equip(_))));
    link.ask(lift(SWORD)).unwrap();
    link.tell(LiftRejected::default());
    assert_eq!(link.server.held(), None);
}

/// Every kind of question about `serial`, with its reply.
fn questions(serial: Serial) -> [(ServerPacket<'static>, ClientPacket<'static>); 6] {
    let (cursor, menu) = (CursorId(serial.0), ContextMenu { serial, ..Default::default() });
    [
        (TargetRequest { cursor, ..Default::default() }.into(), TargetReply::cancel(cursor).into()),
        (
            MultiTargetRequest { cursor, ..Default::default() }.into(),
            TargetReply::cancel(cursor).into(),
        ),
        (Gump { serial, ..Default::default() }.into(), GumpReply { serial, ..pressed() }.into()),
        (
            DyeWindow { serial, ..Default::default() }.into(),
            DyeReply { serial, ..Default::default() }.into(),
        ),
        (
            Menu { serial, ..Default::default() }.into(),
            MenuReply { serial, ..Default::default() }.into(),
        ),
        (
            ServerCommand::ContextMenu { menu }.into(),
            ClientCommand::ContextMenuReply { serial, index: 0 }.into(),
        ),
    ]
}

#[test]
fn a_reply_must_match_a_question_and_counts_once() {
    for ((question, reply), (_, other_reply)) in questions(SWORD).into_iter().zip(questions(SHIELD))
    {
        let (mut link, unasked) = (Link::in_world(), Err(Refusal::Unasked(reply.opcode())));
        assert_eq!(link.ask(reply), unasked);
        link.tell(question);
        assert_eq!(link.ask(other_reply), unasked);
        link.ask(reply).unwrap();
        assert_eq!(link.ask(reply), unasked);
    }
}

#[test]
fn a_question_that_was_withdrawn_takes_no_reply() {
    let mut link = Link::in_world();
    link.tell(TargetRequest::default());
    link.tell(TargetRequest { purpose: CursorPurpose::CANCEL, ..Default::default() });
    assert!(matches!(link.ask(TargetReply::default()), Err(Refusal::Unasked(_))));
    link.tell(Gump::default());
    link.tell(ServerCommand::CloseGump { gump: GumpId::default(), button: 0 });
    assert!(matches!(link.ask(pressed()), Err(Refusal::Unasked(_))));
}

#[test]
fn one_gump_too_many_forgets_only_the_oldest() {
    let mut link = Link::in_world();
    let gumps = (0..=Connection::OPEN_GUMPS as u32).map(GumpId);
    gumps.clone().for_each(|gump| link.tell(Gump { gump, ..Default::default() }));
    for gump in gumps {
        assert_eq!(link.ask(GumpReply { gump, ..pressed() }).is_ok(), gump != GumpId(0));
    }
}

#[test]
fn speech_is_limited_and_never_passes_for_the_servers() {
    let (mut link, longest) = (Link::in_world(), "я".repeat(128));
    let speech =
        UnicodeSpeech { kind: SpeechKind::SYSTEM, text: (*longest).into(), ..Default::default() };
    let Ok(Intent::Speak(said)) = link.ask(speech) else { panic!("it was refused") };
    assert_eq!((said.kind, said.text), (SpeechKind::SAY, speech.text));
    let refused = link.ask(UnicodeSpeech { text: (*format!("{longest}!")).into(), ..speech });
    assert_eq!(refused, Err(Refusal::TooLong(UnicodeSpeech::OPCODE)));
}

#[test]
fn chat_needs_an_open_window() {
    let mut link = Link::in_world();
    link.tell(ChatMessage { code: ChatCode::OPEN, ..Default::default() });
    assert!(matches!(link.ask(ChatText::default()), Ok(Intent::Chat(_))));
    link.tell(ChatMessage { code: ChatCode::CLOSE, ..Default::default() });
    assert_eq!(link.ask(ChatText::default()), Err(Refusal::ChatClosed));
}

#[test]
fn a_malformed_packet_is_refused_and_the_next_is_read() {
    let mut link = Link::in_world();
    link.post_frame(&[0xAD, 0, 4, 0]);
    assert!(matches!(link.verdict(), Err(Refusal::Malformed(_))));
    assert!(matches!(link.ask(lift(SWORD)), Ok(Intent::Lift(_))));
}

#[test]
fn an_attack_names_its_target() {
    let mut link = Link::in_world();
    let attack = link.ask(runewire_core::packet::combat::AttackRequest { target: Serial(9) });
    assert!(matches!(attack, Ok(Intent::Attack(attack)) if attack.target == Serial(9)));
}
