use runewire_core::connection::{ClientConnection, Config, Connection, Event};
use runewire_core::intent::Intent;
use runewire_core::packet::login::{LoginRejected, Pong};
use runewire_core::packet::movement::MoveRequest;
use runewire_core::packet::target::{TargetReply, TargetRequest};
use runewire_core::packet::{ServerPacket, gump::Gump};

use crate::link::*;

#[test]
fn a_send_that_fails_changes_nothing_at_the_server() {
    let unwritable = Gump { layout: "\0".into(), ..Gump::default() };
    // Room for nothing, for the packet but not its compression, and for anything.
    let failures: [(ServerPacket<'_>, _); 4] = [
        (LoginRejected::default().into(), 0),
        (LoginRejected::default().into(), 2),
        (TargetRequest::default().into(), 19),
        (unwritable.into(), ROOM),
    ];
    let mut link = Link::in_world();
    let before = format!("{:?}", link.server);
    for (packet, room) in failures {
        assert!(link.server.send(link.now, packet, &mut vec![0; room]).is_err());
        assert_eq!(format!("{:?}", link.server), before);
        // The cipher's place is not shown, but a packet would be garbled if it had moved.
        link.tell(Pong::default());
    }
}

#[test]
fn a_send_that_fails_changes_nothing_at_the_client() {
    let mut link = Link::game(Config::default());
    for room in [0, 4, 68] {
        assert!(link.client.send(game_login(KEY), &mut vec![0; room]).is_err());
    }
    let mut link = link.at_character_list().entered();
    assert!(link.client.send(MoveRequest::default(), &mut [0; 6]).is_err());
    assert_eq!(link.client.unanswered_steps(), 0);
    assert!(matches!(link.ask(MoveRequest::default()), Ok(Intent::Step(_))));
}

#[test]
fn a_packet_encoded_once_is_forwarded_as_if_sent() {
    let mut link = Link::in_world();
    let (packet, mut out) = (TargetRequest::default().into(), [0; ROOM]);
    let sent = link.server.clone().send(link.now, packet, &mut out).unwrap().to_vec();
    let encoded = link.server.layout().encode(&packet, &mut out).unwrap();
    let mut copy = encoded.wire().to_vec();
    link.server.forward(link.now, &encoded, &mut copy);
    assert_eq!(copy, sent);
    assert!(matches!(link.ask(TargetReply::default()), Ok(Intent::Target(_))));
}

#[test]
fn events_and_connections_stay_small() {
    let sizes = [size_of::<Event<'_>>(), size_of::<Connection>(), size_of::<ClientConnection>()];
    assert!(sizes[0] <= 256 && sizes[1] <= 704 && sizes[2] <= 512, "{sizes:?}");
}
