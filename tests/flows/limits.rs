//! Each limit refuses quickly, says why, and costs others nothing.

use std::num::NonZeroU32;
use std::time::Duration;

use runewire_core::packet::chat::OpenChat;
use runewire_core::packet::login::{LoginRefusal, Ping};
use runewire_core::packet::movement::ResyncRequest;
use runewire_core::packet::speech::UnicodeSpeech;
use runewire_core::service::{Peer, Service};
use runewire_core::wire::{Point, Serial};

use crate::client::{DAGGER, GOLD, Host, SHIRT, Visitor};
use crate::items::give;
use crate::login::refusal;
use crate::realm::Realm;
use crate::{boards, chat, gumps};

const SECOND: Duration = Duration::from_secs(1);
const LOCAL: &str = "198.51.100.1:2593";

fn positive(number: u32) -> NonZeroU32 {
    NonZeroU32::new(number).unwrap()
}

#[test]
fn a_socket_has_ten_seconds_to_log_in_however_it_drips() {
    let realm = Realm::new();
    let (mut silent, mut dripping, mut pinging) = (realm.dial(), realm.dial(), realm.dial());
    dripping.write(&[1, 2, 3, 4, 0x80]);
    pinging.write(&[1, 2, 3, 4]);
    for _ in 0..9 {
        realm.pass(SECOND);
        dripping.write(b"a");
        pinging.write(&[0x73, 0]);
    }
    assert_eq!(realm.connections(), 3);
    assert_eq!(silent.read(), []);
    assert_eq!(
        (realm.elapsed(), realm.connections(), realm.refusals("login timeout")),
        (10 * SECOND, 0, 3)
    );
}

#[test]
fn a_ping_a_minute_keeps_a_client_and_silence_ends_it() {
    let realm = Realm::new();
    let (mut lobby, mut playing) = (Visitor::named("Ada").lobby(&realm).0, realm.join("Bram"));
    for _ in 0..10 {
        realm.pass(60 * SECOND);
        lobby.sync();
        playing.sync();
    }
    playing.until_closed();
    assert_eq!(realm.elapsed(), (600 + 180) * SECOND);
    assert_eq!(refusal(lobby), LoginRefusal::COMMUNICATION_PROBLEM);
    assert_eq!((realm.elapsed(), realm.refusals("idle")), ((600 + 300) * SECOND, 2));
}

#[test]
fn connections_are_capped_in_all_and_by_address_but_not_for_loopback() {
    let realm = Realm::configured(|config| {
        (config.connections.total, config.connections.per_address) = (positive(8), positive(2))
    });
    let from = |remote| realm.seen_from(remote, LOCAL).dial();
    let mut first =
        vec![from("203.0.113.9:1"), from("[::ffff:203.0.113.9]:2"), from("203.0.113.9:3")];
    let _one_subscriber = ["[2001:db8::1]:1", "[2001:db8::2]:1", "[2001:db8::3]:1"].map(from);
    realm.pass(3 * SECOND);
    assert_eq!(
        (realm.connections(), realm.refusals("too many connections from one address")),
        (4, 2)
    );

    first.remove(0);
    let (_again, _loopback) = (from("203.0.113.9:4"), [(); 5].map(|()| realm.dial()));
    realm.pass(3 * SECOND);
    assert_eq!((realm.connections(), realm.refusals("too many connections")), (8, 1));
}

#[test]
fn the_address_inside_a_proxy_header_is_the_one_counted() {
    let realm = Realm::configured(|config| config.connections.per_address = positive(1));
    let peer = |remote: &str| Peer::new(remote.parse().unwrap(), LOCAL.parse().unwrap());
    let mut proxy = peer("198.51.100.7:1");
    proxy.awaiting_proxy = true;
    for remote in ["203.0.113.1:1", "203.0.113.2:1", "203.0.113.2:2"] {
        let runtime = &mut *realm.runtime();
        let id = runtime.hub.handle_open(runtime.now, proxy).unwrap();
        runtime.hub.handle_peer(runtime.now, id, peer(remote));
    }
    assert_eq!(realm.refusals("too many connections from one address"), 1);
}

#[test]
fn logins_and_new_accounts_are_rationed_by_address() {
    let realm = Realm::configured(|config| {
        (config.accounts.logins_per_minute, config.accounts.new_accounts_per_hour) =
            (positive(5), positive(2));
    });
    let stranger = realm.seen_from("203.0.113.9:1", LOCAL);
    for name in ["a", "a", "a", "b"] {
        Visitor::named(name).redirect(&stranger);
    }
    assert_eq!(refusal(Visitor::named("c").knock(&stranger)), LoginRefusal::WRONG_PASSWORD);
    assert_eq!(refusal(Visitor::named("a").knock(&stranger)), LoginRefusal::COMMUNICATION_PROBLEM);
    assert_eq!(realm.refusals("too many new accounts from one address"), 1);
    assert_eq!(realm.refusals("too many login attempts from one address"), 1);

    for number in 0..10 {
        Visitor::named(&format!("local{number}")).redirect(&realm);
    }
    realm.pass(12 * SECOND);
    Visitor::named("a").redirect(&stranger);
}

#[test]
fn the_queue_of_passwords_is_bounded() {
    let realm = Realm::configured(|config| config.accounts.queued_hashes = positive(2));
    realm.runtime().is_busy = true;
    let [mut first, mut second, third] =
        ["a", "b", "c"].map(|name| Visitor::named(name).knock(&realm));
    realm.runtime().is_busy = false;
    assert_eq!(refusal(third), LoginRefusal::COMMUNICATION_PROBLEM);
    assert_eq!([first.until(0xA8).opcodes(), second.until(0xA8).opcodes()].concat(), [0xA8; 2]);
    assert_eq!(realm.refusals("too many logins waiting"), 1);
}

#[test]
fn a_client_that_stops_reading_is_closed_when_its_outbox_fills_or_stalls() {
    for (resyncs, reason, seconds) in [(200, "outbox full", 0), (1, "client stopped reading", 30)] {
        let realm = Realm::configured(|config| config.connections.outbox_bytes = positive(4096));
        let mut ada = realm.join("Ada");
        realm.runtime().is_blocked = true;
        (0..resyncs).for_each(|_| ada.send(ResyncRequest::default()));
        ada.until_closed();
        assert_eq!((realm.refusals(reason), realm.elapsed().as_secs()), (1, seconds));
        assert_eq!(realm.act(|cx| cx.online().len()), 0);
    }
}

#[test]
fn a_flood_is_slowed_to_the_rate_and_loses_no_packet() {
    let realm = Realm::configured(|config| config.connections.inbox_bytes = positive(1024));
    let mut ada = realm.join("Ada");
    realm.pass(SECOND);
    let sequences = || (0..5000).map(|number| number as u8);
    ada.wire.write(&sequences().flat_map(|sequence| [0x73, sequence]).collect::<Vec<_>>());
    assert!(sequences().all(|sequence| one!(ada.until(0x73), Pong).sequence == sequence));
    assert_eq!((realm.elapsed() - SECOND).as_secs(), (5000 - 1000) / 200);
    assert!(realm.refusals("packets too fast") > 0);
}

#[test]
fn speech_has_a_rate_of_its_own() {
    let realm = Realm::new();
    let mut ada = realm.join("Ada");
    (0..80)
        .for_each(|_| ada.send(UnicodeSpeech { text: "spam".into(), ..UnicodeSpeech::default() }));
    assert_eq!(ada.sync().messages().len(), 80);
    assert_eq!(realm.elapsed().as_secs(), (80 - 30) / 5);
    assert!(realm.refusals("speech too fast") > 0);
}

#[test]
fn a_packet_longer_than_the_inbox_or_with_no_length_ends_the_connection() {
    let realm = Realm::configured(|config| config.connections.inbox_bytes = positive(1024));
    for (name, frame, reason) in [
        (
            "Ada",
            [[0xAD, 0xFF, 0xFF].as_slice(), &[0; 2000]].concat(),
            "packet longer than the inbox",
        ),
        ("Bram", vec![0xAD, 0, 0], "broken stream"),
    ] {
        let mut client = realm.join(name);
        client.send_frame(&frame);
        client.send(Ping::default());
        assert_eq!((client.until_closed().opcodes(), realm.refusals(reason)), (vec![], 1));
    }
}

#[test]
fn containers_are_capped_in_count_and_depth_through_every_ancestor() {
    let realm = Realm::configured(|config| {
        (config.world.container_items, config.world.container_depth) = (8, 2)
    });
    let mut ada = realm.join("Ada");
    let (outer, inner, dagger) =
        (give(&realm, &ada, "bag", 1), give(&realm, &ada, "bag", 1), ada.find(DAGGER));
    ada.drag_onto(dagger, inner);
    assert_eq!(ada.drag_onto(inner, outer).messages(), ["Containers cannot be nested that deep."]);

    let (gold, into) = (ada.find(GOLD), outer);
    ada.lift(gold, 1);
    let heard =
        ada.ask(runewire_core::packet::item::DropItem { item: gold, into, ..Default::default() });
    assert_eq!(heard.messages(), ["That container cannot hold more items."]);
    assert_eq!(ada.items[&gold].amount, 1000);
    assert_eq!(
        (realm.refusals("containers nested too deep"), realm.refusals("container full")),
        (1, 1)
    );
}

#[test]
fn a_tile_and_its_sector_are_capped() {
    let realm =
        Realm::configured(|config| (config.world.tile_items, config.world.sector_items) = (1, 3));
    let mut ada = realm.join("Ada");
    let (dagger, gold, shirt) = (ada.find(DAGGER), ada.find(GOLD), ada.find(SHIRT));
    let mut drop = |item, east| {
        ada.drag_to_ground(item, Point { x: ada.at().x + east, ..ada.at() }).messages().concat()
    };
    let full = "There is no room for more items there.";
    // The board is the sector's first item.
    assert_eq!(
        [drop(dagger, 0), drop(gold, 0), drop(gold, 1), drop(shirt, 2)],
        ["", full, "", full]
    );
    assert_eq!(
        (ada.items[&shirt].parent, realm.refusals("ground full")),
        (Some(ada.backpack()), 2)
    );
}

#[test]
fn posts_are_capped_by_board_and_by_author() {
    let realm = Realm::configured(|config| {
        (config.world.board_posts, config.world.board_posts_per_author) = (3, 2)
    });
    for (name, accepted, reason) in
        [("Ada", 2, "too many posts by one author"), ("Bram", 1, "board full")]
    {
        let mut author = realm.join(name);
        let posted = (0..=accepted)
            .filter(|_| boards::post(&mut author, Serial::NONE, "Goat").opcodes() == [0x25])
            .count();
        assert_eq!((posted, realm.refusals(reason)), (accepted, 1));
    }
}

#[test]
fn channels_and_gumps_are_capped() {
    let realm = Realm::with(
        |config| (config.world.chat_channels, config.world.gump_bytes) = (1, 300),
        gumps::form,
    );
    let mut ada = realm.join("Ada");
    ada.ask(OpenChat::default());
    assert_eq!(chat::act(&mut ada, chat::create("Second", "")), ["7"]);
    assert_eq!(ada.say(".form small").opcodes(), [0xDD]);
    assert_eq!(
        ada.say(&format!(".form {}", "x".repeat(100))).messages(),
        ["That window is too large to show."]
    );
    assert_eq!(
        (realm.refusals("too many chat channels"), realm.refusals("gump too large")),
        (1, 1)
    );
}
