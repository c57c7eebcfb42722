//! A server that sends junk, or too much.

use std::io::Write;
use std::time::Duration;

use flate2::{Compression, write::ZlibEncoder};
use runewire_client::packet::gump::{CompressedGump, Deflated, Gump, GumpId};
use runewire_client::packet::login::{Pong, VersionRequest};
use runewire_client::packet::movement::MoveReject;
use runewire_client::packet::speech::UnicodeMessage;
use runewire_client::packet::trade::{Trade, TradeUpdate};
use runewire_client::packet::world::RemoveEntity;
use runewire_client::packet::{ClientPacket, Side, descriptors};
use runewire_client::world::Cap;
use runewire_client::{Action, Event, Failure, FaultKind, GameFiles, Point, Serial};
use runewire_core::Capabilities;
use runewire_core::wire::{Bytes, Text};

use crate::script::{BACKPACK, HOME, ME, Script, ada, frame, item};

fn victim() -> Script {
    Script::passive(GameFiles::default())
}

#[test]
fn junk_is_a_typed_fault_at_every_stage() {
    let stages: [fn() -> Script; 3] = [
        || Script::connected(ada()),
        || {
            let mut script = Script::redirected(ada(), [0; 4]).0;
            script.session.handle_connected(script.now);
            script
        },
        victim,
    ];
    for (seed, stage) in (0..90).zip(stages.iter().cycle()) {
        let (mut script, mut random) = (stage(), fastrand::Rng::with_seed(seed));
        let mut junk = (0..1000).map(|_| std::array::from_fn::<_, 4096, _>(|_| random.u8(..)));
        let fault = junk.find_map(|it| script.session.handle_input(script.now, &it).err()).unwrap();
        assert_eq!(script.session.handle_closed(), Err(fault));
    }
}

#[test]
fn any_valid_packets_in_any_order_leave_a_world_that_holds_together() {
    let mut random = fastrand::Rng::with_seed(1);
    let kinds = Vec::from_iter(descriptors().filter(|it| it.side() == Side::Server));
    let (mut script, mut most_items) = (Script::playing(ada()), 0);
    for seed in 0..20_000 {
        let mut packet =
            runewire_samples::bytes(random.choice(&kinds).unwrap(), Capabilities::MODERN, seed);
        // Samples rarely name the same thing twice, so a few serials are written over them.
        for _ in 0..3 {
            let serial = random.choice([ME, Serial(2), item(0), item(1), item(2)]).unwrap();
            let offset = random.choice([3, 4, 9, 15]).unwrap();
            if let Some(field) = packet.get_mut(offset..offset + 4) {
                field.copy_from_slice(&serial.0.to_be_bytes());
            }
        }
        script.put(item(random.u32(..3)), 1, random.choice([ME, item(0), item(1)]).unwrap());
        script.feed(&packet).unwrap();
        script.session.consume_output(usize::MAX);
        let world = script.world();
        assert!(world.items().all(|item| world.locate(item.serial()).is_some()), "{packet:02X?}");
        most_items = world.items().count().max(most_items);
    }
    assert!(most_items >= 3);
}

#[test]
fn endless_things_and_words_stop_at_their_caps() {
    let mut script = victim();
    let mut flood = |count, cap: Option<Cap>, show: &dyn Fn(&mut Script, u32)| {
        (1..=count).for_each(|number| show(&mut script, number));
        let events = script.events();
        assert!(events.len() <= 1024 && cap.is_none_or(|cap| events.contains(&Event::Capped(cap))));
    };
    flood(300, Some(Cap::Items), &|it, number| it.put(item(90_000 + number), 1, ME));
    flood(5000, Some(Cap::Mobiles), &|it, number| it.meet(Serial(1 + number), HOME));
    flood(21_000, Some(Cap::Items), &|it, number| it.lay(item(number), HOME));
    flood(20, Some(Cap::Gumps), &|it, id| it.show(Gump { gump: GumpId(id), ..Gump::default() }));
    flood(20, Some(Cap::Trades), &|it, number| {
        let (partner, container, name) = (Serial(number), item(number), Text::default());
        let update = TradeUpdate::Open {
            partner,
            container,
            partner_container: container,
            has_name: false,
            name,
        };
        it.show(Trade { update });
    });
    let text = "é".repeat(2000);
    flood(120, None, &|it, _| {
        it.show(UnicodeMessage { text: text.as_str().into(), ..Default::default() })
    });
    let world = script.world();
    assert_eq!(
        (world.mobiles().count(), world.items().count(), world.contents(ME).count()),
        (4096, 20_000, 256)
    );
    assert_eq!((world.gumps().len(), world.trades().len()), (16, 16));
    assert_eq!(world.journal().map(|message| message.text.len()).sum::<usize>(), 100 * 1024);
}

#[test]
fn containers_nested_without_end_or_in_a_ring_are_walked_and_removed() {
    let mut script = victim();
    (1..15_000).for_each(|number| script.put(item(number), 1, item(number - 1)));
    assert_eq!(
        (script.world().carried().count(), script.world().locate(item(14_999))),
        (14_999, Some(HOME))
    );
    script.put(item(5), 1, item(9000));
    assert_eq!(script.world().carried().count(), 4);
    script.show(RemoveEntity { serial: BACKPACK });
    assert_eq!(script.world().items().count(), 0);
}

#[test]
fn a_zlib_bomb_or_a_huge_gump_is_truncated_in_bounded_memory_and_can_be_closed() {
    let deflated = |plain: &[u8]| {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(plain).and_then(|()| encoder.finish()).unwrap()
    };
    let long_line = [&[0x75, 0x30][..], &b"\0a".repeat(30_000)].concat();
    for (layout, lines, line_count) in [
        (deflated(&vec![b' '; 8 << 20]), vec![], 0),
        (b"no zlib".into(), vec![], 0),
        (deflated(b"{ page 0 }"), deflated(&vec![0; 1 << 20]), u32::MAX),
        (deflated(&b"{button 0 0 0 0 1 0 1}".repeat(40_000)), vec![], 0),
        (deflated(&b"{text 0 0 0 0}".repeat(4000)), deflated(&long_line), 1),
    ] {
        let [layout, lines] =
            [&layout, &lines].map(|zlib| Deflated { plain_length: 1, zlib: Bytes(zlib) });
        let (mut script, packet) =
            (victim(), frame(CompressedGump { layout, lines, line_count, ..Default::default() }));
        let memory = allocation_counter::measure(|| script.feed(&packet).unwrap());
        let gump = script.world().gumps()[0].clone();
        assert!(
            gump.is_truncated && memory.bytes_max < 6 << 20 && memory.bytes_current < 512 << 10,
            "{memory:?}"
        );
        script.perform(Action::Answer(gump.press(0)), |_, _| {}).unwrap();
    }
}

#[test]
fn a_server_that_asks_and_never_reads_is_deaf() {
    let (mut script, requests) = (victim(), frame(VersionRequest {}).repeat(20_000));
    let fault = (0..10).find_map(|_| script.feed(&requests).err()).unwrap();
    assert_eq!(fault.kind, FaultKind::Deaf);
    assert!(script.session.output().len() < (1 << 20) + 100);
}

#[test]
fn an_action_ends_if_the_server_ignores_it_or_keeps_sending_the_player_back() {
    let mut script = victim();
    assert_eq!(script.perform(Action::WalkTo(0, 0), |_, _| {}), Err(Failure::NoAnswer));

    let (mut script, mut y) = (victim(), 0);
    let outcome = script.perform(Action::WalkTo(HOME.x + 9, HOME.y), |server, packet| {
        let ClientPacket::MoveRequest(step) = packet else { panic!("{packet:?}") };
        y ^= 4;
        server.show(MoveReject {
            sequence: 0,
            at: Point { y: HOME.y + y, ..HOME },
            direction: step.facing(),
        });
    });
    assert_eq!(outcome, Err(Failure::NoWay));

    script.session.start(script.now, Action::Sync);
    for _ in 0..3 {
        script.show(Pong { sequence: 0 });
        script.pass(Duration::from_secs(10)).unwrap();
    }
    assert_eq!(script.session.poll_outcome(), Some(Err(Failure::NoAnswer)));
}
