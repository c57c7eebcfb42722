//! Each limit refuses quickly, says why, and costs others nothing.

use std::num::NonZeroU32;
use std::time::Duration;

use runewire::testing::TestShard;
use runewire::testing::internals::Host;
use runewire_core::packet::chat::OpenChat;
use runewire_core::packet::login::{LoginRefusal, LoginRejected, Ping, Pong, ServerList};
use runewire_core::packet::movement::ResyncRequest;
use runewire_core::packet::speech::UnicodeSpeech;
use runewire_core::service::{Peer, Service};
use runewire_core::wire::{Point, Serial};

use crate::client::{DAGGER, GOLD, NOTHING, SHIRT, Visitor};
use crate::items::give;
use crate::{boards, chat, gumps};

const SECOND: Duration = Duration::from_secs(1);
const LOCAL: &str = "198.51.100.1:2593";

fn positive(number: u32) -> NonZeroU32 {
    NonZeroU32::new(number).unwrap()
}

#[test]
fn a_socket_has_ten_seconds_to_log_in_however_it_drips() {
    let shard = TestShard::standard();
    let (mut silent, mut dripping, mut pinging) = (shard.dial(), shard.dial(), shard.dial());
    dripping.write(&[1, 2, 3, 4, 0x80]);
    pinging.write(&[1, 2, 3, 4]);
    for _ in 0..9 {
        shard.pass(SECOND);
        dripping.write(b"a");
        pinging.write(&[0x73, 0]);
    }
    assert_eq!(shard.loopback().connections(), 3);
    assert_eq!(silent.read(), NOTHING);
    assert_eq!(
        (shard.elapsed(), shard.loopback().connections(), shard.refusals("login timeout")),
        (10 * SECOND, 0, 3)
    );
}

#[test]
fn a_ping_a_minute_keeps_a_client_and_silence_ends_it() {
    let shard = TestShard::configured(|config| config.connections = Default::default());
    let (mut lobby, mut playing) = (Visitor::named("Ada").lobby(&shard), shard.join("Bram"));
    for _ in 0..10 {
        shard.pass(60 * SECOND);
        lobby.sync();
        playing.sync();
    }
    playing.until_closed();
    assert_eq!(shard.elapsed(), (600 + 180) * SECOND);
    assert_eq!(
        lobby.until_closed().one::<LoginRejected>().reason,
        LoginRefusal::COMMUNICATION_PROBLEM
    );
    assert_eq!((shard.elapsed(), shard.refusals("idle")), ((600 + 300) * SECOND, 2));
}

#[test]
fn connections_are_capped_in_all_and_by_address_but_not_for_loopback() {
    let shard = TestShard::configured(|config| {
        (config.connections.total, config.connections.per_address) = (positive(8), positive(2))
    });
    let from = |remote| shard.loopback().seen_from(remote, LOCAL).dial();
    let mut first =
        vec![from("203.0.113.9:1"), from("[::ffff:203.0.113.9]:2"), from("203.0.113.9:3")];
    let _one_subscriber = ["[2001:db8::1]:1", "[2001:db8::2]:1", "[2001:db8::3]:1"].map(from);
    shard.pass(3 * SECOND);
    assert_eq!(
        (shard.loopback().connections(), shard.refusals("too many connections from one address")),
        (4, 2)
    );

    first.remove(0);
    let (_again, _loopback) = (from("203.0.113.9:4"), [(); 5].map(|()| shard.dial()));
    shard.pass(3 * SECOND);
    assert_eq!((shard.loopback().connections(), shard.refusals("too many connections")), (8, 1));
}

#[test]
fn the_address_inside_a_proxy_header_is_the_one_counted() {
    let shard = TestShard::configured(|config| config.connections.per_address = positive(1));
    let peer = |remote: &str| Peer::new(remote.parse().unwrap(), LOCAL.parse().unwrap());
    let mut proxy = peer("198.51.100.7:1");
    proxy.awaiting_proxy = true;
    for remote in ["203.0.113.1:1", "203.0.113.2:1", "203.0.113.2:2"] {
        shard.loopback().with_hub(|hub, now| {
            let id = hub.handle_open(now, proxy).unwrap();
            hub.handle_peer(now, id, peer(remote));
        });
    }
    assert_eq!(shard.refusals("too many connections from one address"), 1);
}

#[test]
fn logins_and_new_accounts_are_rationed_by_address() {
    let shard = TestShard::configured(|config| {
        (config.accounts.logins_per_minute, config.accounts.new_accounts_per_hour) =
            (positive(5), positive(2));
    });
    let stranger = shard.loopback().seen_from("203.0.113.9:1", LOCAL);
    for name in ["a", "a", "a", "b"] {
        Visitor::named(name).redirect(&stranger);
    }
    assert_eq!(Visitor::named("c").knock(&stranger).refusal(), LoginRefusal::WRONG_PASSWORD);
    assert_eq!(Visitor::named("a").knock(&stranger).refusal(), LoginRefusal::COMMUNICATION_PROBLEM);
    assert_eq!(shard.refusals("too many new accounts from one address"), 1);
    assert_eq!(shard.refusals("too many login attempts from one address"), 1);

    for number in 0..10 {
        Visitor::named(&format!("local{number}")).redirect(&shard);
    }
    shard.pass(12 * SECOND);
    Visitor::named("a").redirect(&stranger);
}

#[test]
fn the_queue_of_passwords_is_bounded() {
    let shard = TestShard::configured(|config| config.accounts.queued_hashes = positive(2));
    shard.loopback().set_busy(true);
    let [mut first, mut second, mut third] =
        ["a", "b", "c"].map(|name| Visitor::named(name).knock(&shard));
    shard.loopback().set_busy(false);
    assert_eq!(third.refusal(), LoginRefusal::COMMUNICATION_PROBLEM);
    assert_eq!(
        [first.until::<ServerList>().opcodes(), second.until::<ServerList>().opcodes()].concat(),
        [0xA8; 2]
    );
    assert_eq!(shard.refusals("too many logins waiting"), 1);
}

#[test]
fn a_client_that_stops_reading_is_closed_when_its_outbox_fills_or_stalls() {
    for (resyncs, reason, seconds) in [(200, "outbox full", 0), (1, "client stopped reading", 30)] {
        let shard =
            TestShard::configured(|config| config.connections.outbox_bytes = positive(4096));
        let mut ada = shard.join("Ada");
        shard.loopback().set_blocked(true);
        (0..resyncs).for_each(|_| ada.send(ResyncRequest::default()));
        ada.until_closed();
        assert_eq!((shard.refusals(reason), shard.elapsed().as_secs()), (1, seconds));
        assert_eq!(shard.act(|cx| cx.online().len()), 0);
    }
}

#[test]
fn a_flood_is_slowed_to_the_rate_and_loses_no_packet() {
    let shard = TestShard::configured(|config| config.connections.inbox_bytes = positive(1024));
    let mut ada = shard.join("Ada");
    shard.pass(SECOND);
    let sequences = || (0..5000).map(|number| number as u8);
    sequences().for_each(|sequence| ada.send(Ping { sequence }));
    assert!(sequences().all(|sequence| ada.until::<Pong>().one::<Pong>().sequence == sequence));
    assert_eq!((shard.elapsed() - SECOND).as_secs(), (5000 - 1000) / 200);
    assert!(shard.refusals("packets too fast") > 0);
}

#[test]
fn speech_has_a_rate_of_its_own() {
    let shard = TestShard::standard();
    let mut ada = shard.join("Ada");
    (0..80)
        .for_each(|_| ada.send(UnicodeSpeech { text: "spam".into(), ..UnicodeSpeech::default() }));
    assert_eq!(ada.sync().messages().len(), 80);
    assert_eq!(shard.elapsed().as_secs(), (80 - 30) / 5);
    assert!(shard.refusals("speech too fast") > 0);
}

#[test]
fn a_packet_longer_than_the_inbox_or_with_no_length_ends_the_connection() {
    let shard = TestShard::configured(|config| config.connections.inbox_bytes = positive(1024));
    for (name, frame, reason) in [
        (
            "Ada",
            [[0xAD, 0xFF, 0xFF].as_slice(), &[0; 2000]].concat(),
            "packet longer than the inbox",
        ),
        ("Bram", vec![0xAD, 0, 0], "broken stream"),
    ] {
        let mut client = shard.join(name);
        client.send_bytes(&frame);
        client.send(Ping::default());
        assert_eq!((client.until_closed().opcodes(), shard.refusals(reason)), (vec![], 1));
    }
}

#[test]
fn containers_are_capped_in_count_and_depth_through_every_ancestor() {
    let shard = TestShard::configured(|config| {
        (config.world.container_items, config.world.container_depth) = (8, 2)
    });
    let mut ada = shard.join("Ada");
    let (outer, inner, dagger) =
        (give(&shard, &ada, "bag", 1), give(&shard, &ada, "bag", 1), ada.find(DAGGER));
    ada.drag_onto(dagger, inner);
    assert_eq!(ada.drag_onto(inner, outer).messages(), ["Containers cannot be nested that deep."]);

    let (gold, into) = (ada.find(GOLD), outer);
    ada.lift(gold, 1);
    let heard =
        ada.ask(runewire_core::packet::item::DropItem { item: gold, into, ..Default::default() });
    assert_eq!(heard.messages(), ["That container cannot hold more items."]);
    assert_eq!(ada.item(gold).amount(), 1000);
    assert_eq!(
        (shard.refusals("containers nested too deep"), shard.refusals("container full")),
        (1, 1)
    );
}

#[test]
fn a_tile_and_its_sector_are_capped() {
    let shard = TestShard::configured(|config| {
        (config.world.tile_items, config.world.sector_items) = (1, 3)
    });
    let mut ada = shard.join("Ada");
    let (dagger, gold, shirt) = (ada.find(DAGGER), ada.find(GOLD), ada.find(SHIRT));
    let mut drop = |item, east| {
        ada.drag_to_ground(item, Point { x: ada.position().x + east, ..ada.position() })
            .messages()
            .concat()
    };
    let full = "There is no room for more items there.";
    // The board is the sector's first item.
    assert_eq!(
        [drop(dagger, 0), drop(gold, 0), drop(gold, 1), drop(shirt, 2)],
        ["", full, "", full]
    );
    assert_eq!(
        (ada.item(shirt).place().parent(), shard.refusals("ground full")),
        (ada.backpack(), 2)
    );
}

#[test]
fn posts_are_capped_by_board_and_by_author() {
    let shard = TestShard::configured(|config| {
        (config.world.board_posts, config.world.board_posts_per_author) = (3, 2)
    });
    for (name, accepted, reason) in
        [("Ada", 2, "too many posts by one author"), ("Bram", 1, "board full")]
    {
        let mut author = shard.join(name);
        let posted = (0..=accepted)
            .filter(|_| boards::post(&mut author, Serial::NONE, "Goat").opcodes() == [0x25])
            .count();
        assert_eq!((posted, shard.refusals(reason)), (accepted, 1));
    }
}

#[test]
fn channels_and_gumps_are_capped() {
    let shard = TestShard::builder()
        .configure(|config| (config.world.chat_channels, config.world.gump_bytes) = (1, 300))
        .extend(gumps::form)
        .start();
    let mut ada = shard.join("Ada");
    ada.ask(OpenChat::default());
    assert_eq!(chat::act(&mut ada, chat::create("Second", "")), ["7"]);
    assert_eq!(ada.say(".form small").opcodes(), [0xDD]);
    assert_eq!(
        ada.say(&format!(".form {}", "x".repeat(100))).messages(),
        ["That window is too large to show."]
    );
    assert_eq!(
        (shard.refusals("too many chat channels"), shard.refusals("gump too large")),
        (1, 1)
    );
}
